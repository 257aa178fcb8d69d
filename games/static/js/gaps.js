// Where the table's cards lie on this screen, once gaps have been closed. The server never knows.

/** @typedef {(number | null)[]} Order For each place on the screen, its slot of the table. */

/**
 * Cards that stay keep their places, and new ones fill the first gaps.
 * @param {Order} order
 * @param {(string | null)[]} table
 * @returns {Order}
 */
export function followTable(order, table) {
  const next = order.map((slot) => (table[slot ?? -1] ? slot : null));
  for (const [slot, card] of table.entries()) {
    if (card && !next.includes(slot)) next[[...next, null].indexOf(null)] = slot;
  }
  return trimmed(next);
}

/**
 * Moves the last cards into the gaps, which disturbs the fewest.
 * @param {Order} order
 * @param {number} [held] The place that a finger or the mouse is on. A card there stays put.
 * @returns {Order}
 */
export function closeGaps(order, held = -1) {
  const next = [...order];
  const cards = order.filter((slot) => slot !== null).length;
  for (let place = next.length - 1; place >= cards; place--) {
    if (next[place] === null || place === held) continue;
    next[next.indexOf(null)] = next[place];
    next[place] = null;
  }
  // A smaller table is laid out afresh, which would move that card too.
  return typeof order[held] === "number" ? next : trimmed(next);
}

/** @param {Order} order */
function trimmed(order) {
  while (order.at(-1) === null) order.pop();
  return order;
}
