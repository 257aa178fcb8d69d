// Fits a number of cards into a box, as large as they can be.

import { ART } from "./cards.js";

/**
 * @typedef {object} Layout
 * @property {number} lanes Rows in a wide box, columns in a tall one. Extra cards lengthen them.
 * @property {boolean} byColumns Whether slots are counted down the columns.
 * @property {boolean} upright
 * @property {boolean} scrolls
 * @property {number} columns
 * @property {number} rows
 * @property {number} gap
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {number} art The length in pixels of the symbols' box.
 *
 * @typedef {{width: number, height: number}} Box
 */

const USUAL_LANES = 3;
/** Players hold the table in their head, so it is rearranged only for this much more size. */
const WORTH_REARRANGING = 1.22;
const SMALLEST_ART = 52;
const LARGEST_ART = 330;
const MARGIN = 0.94;

/**
 * @param {Box} box
 * @param {number} slots How many the table has now.
 * @param {number} usualSlots How many it has without extra cards.
 * @returns {Layout}
 */
export function fitCards(box, slots, usualSlots) {
  const plain = arrange(box, usualSlots, USUAL_LANES, false);
  const turned = arrange(box, usualSlots, USUAL_LANES, true);
  const usual = improve(box, usualSlots, turned.art > plain.art * 1.05 ? turned : plain);
  const layout = improve(box, slots, arrange(box, slots, usual.lanes, usual.upright));
  return layout.art < SMALLEST_ART && slots > 27 ? scrolling(box, slots) : layout;
}

/**
 * @param {Box} box
 * @param {number} slots
 * @param {Layout} current
 */
function improve(box, slots, current) {
  let best = current;
  let toBeat = current.art * WORTH_REARRANGING;
  for (let lanes = 1; lanes <= Math.min(slots, 12); lanes++) {
    for (const upright of [false, true]) {
      const other = arrange(box, slots, lanes, upright);
      // Turning the cards leaves each in its place, which other lanes do not.
      const worth = lanes === current.lanes ? other.art : other.art / 1.1;
      if (worth > toBeat) [best, toBeat] = [other, worth];
    }
  }
  return best;
}

/**
 * @param {Box} box
 * @param {number} slots
 * @param {number} lanes
 * @param {boolean} upright
 * @returns {Layout}
 */
function arrange({ width, height }, slots, lanes, upright) {
  const byColumns = width >= height;
  const length = Math.max(1, Math.ceil(slots / lanes));
  const [columns, rows] = byColumns ? [length, lanes] : [lanes, length];
  const gap = Math.round(Math.min(14, Math.max(6, Math.sqrt((width * height) / slots) / 15)));
  const across = (width - gap * (columns - 1)) / columns;
  const down = (height - gap * (rows - 1)) / rows;
  const [long, short] = upright ? [down, across] : [across, down];
  const size = Math.min(long, (short * ART.width) / ART.height, LARGEST_ART);
  // A card may be squarer or longer than its symbols, but must still look like a card.
  const cardLong = Math.floor(Math.min(long, size * 1.2));
  const cardShort = Math.floor(Math.min(short, size * 0.94));
  const [cardWidth, cardHeight] = upright ? [cardShort, cardLong] : [cardLong, cardShort];
  const art = size * MARGIN;
  return {
    lanes,
    byColumns,
    upright,
    scrolls: false,
    columns,
    rows,
    gap,
    cardWidth,
    cardHeight,
    art,
  };
}

/**
 * @param {Box} box
 * @param {number} slots
 * @returns {Layout}
 */
function scrolling({ width }, slots) {
  const lanes = Math.max(1, Math.floor(width / (SMALLEST_ART * 1.5)));
  const tall = {
    width: width - 16,
    height: Math.max(width, Math.ceil(slots / lanes) * SMALLEST_ART * 1.1),
  };
  return { ...arrange(tall, slots, lanes, false), scrolls: true };
}
