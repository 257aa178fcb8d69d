// Fits a number of cards into a box, as large as they can be.

/**
 * @typedef {{width: number, height: number}} Box
 *
 * @typedef {object} Layout
 * @property {number} lanes Rows in a wide box, columns in a tall one. Extra cards lengthen them.
 * @property {boolean} byColumns Whether slots are counted down the columns.
 * @property {boolean} upright
 * @property {boolean} scrolls
 * @property {boolean} [crowded] Whether a face is too small to read where it lies.
 * @property {number} columns
 * @property {number} rows
 * @property {number} gap
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {number} scale Pixels for each unit of the symbols' box.
 */

/** Three lanes match the three rows of keys, so they count as this much larger. */
const THREE_LANES_BONUS = 1.35;
const FULL_RECTANGLE_BONUS = 1.15;
/** Players hold the table in their head, so it is disturbed only for this much more size. */
const WORTH_TURNING = 1.12;
const WORTH_REARRANGING = 1.2;
/** Above this, cards are never moved to other lanes in mid-game. */
const COMFORTABLE_SCALE = 0.4;
/** Below this, the table scrolls instead. */
const SMALLEST_SCALE = 0.29;
/** Backs need only be large enough to tap, in pixels. */
const SMALLEST_BACK = 24;
const LARGEST_SCALE = 1.9;
const MARGIN = 0.94;

/**
 * @param {Box} box
 * @param {Box} art The symbols' box. A square one is never turned: it gains nothing, or its direction counts.
 * @param {number} slots How many the table has now.
 * @param {number} usualSlots How many it has without extra cards.
 * @param {number} [keptLanes] Where cards must keep their neighbours, even as the screen turns.
 * @param {string} [orientation] The cards' own: "upright", "sideways", or whichever is larger.
 * @returns {Layout}
 */
export function fitCards(box, art, slots, usualSlots, keptLanes, orientation = "auto") {
  const ways = waysUp(art, orientation);
  const tall = box.height > box.width;
  if (keptLanes) {
    const kept = best(
      ways.map((upright) => arrange(box, art, slots, keptLanes, upright)),
      () => 1,
    );
    if (kept.scale >= SMALLEST_SCALE) return kept;
  }
  /** @param {number} count */
  const options = (count) =>
    Array.from({ length: Math.min(count, 12) }, (_, index) =>
      ways.map((upright) => arrange(box, art, count, index + 1, upright)),
    ).flat();

  const usual = best(options(usualSlots), ({ lanes, upright }) => {
    const tidy = usualSlots % lanes === 0;
    const familiar =
      lanes === 3 && usualSlots % 3 !== 1 && usualSlots <= (tall ? 21 : 30) ? THREE_LANES_BONUS : 1;
    return (tidy ? FULL_RECTANGLE_BONUS : 1) * familiar * (upright === tall ? 1.05 : 1);
  });
  const turned = (/** @type {Layout} */ { upright }) =>
    upright === usual.upright ? WORTH_TURNING : 1;
  let layout = best(
    ways.map((upright) => arrange(box, art, slots, usual.lanes, upright)),
    turned,
  );
  if (layout.scale < COMFORTABLE_SCALE) {
    const kept = slots === usualSlots ? 1.05 : WORTH_REARRANGING;
    layout = best(options(slots), ({ lanes }) => (lanes === usual.lanes ? kept : 1));
  }
  return layout.scale < SMALLEST_SCALE && slots > 30 ? scrolling(box, art, slots, ways[0]) : layout;
}

/**
 * For face-down cards that would have to scroll: a square of small ones, if they can be tapped.
 * It has the same lanes on every screen, so each card keeps its neighbours.
 * @param {Box} box
 * @param {Box} art
 * @param {number} slots
 * @param {string} [orientation]
 * @returns {Layout | undefined}
 */
export function fitBacks(box, art, slots, orientation = "auto") {
  const ways = waysUp(art, orientation);
  const upright = ways[box.height > box.width ? ways.length - 1 : 0];
  const layout = arrange(box, art, slots, Math.ceil(Math.sqrt(slots)), upright);
  if (Math.min(layout.cardWidth, layout.cardHeight) >= SMALLEST_BACK)
    return { ...layout, crowded: true };
}

/**
 * Hands a layout to `board.css`.
 * @param {HTMLElement} board
 * @param {Layout} layout
 * @param {number} artWidth Of the symbols' box as it is drawn.
 */
export function applyLayout({ style, classList }, layout, artWidth) {
  style.setProperty("--columns", String(layout.columns));
  style.setProperty("--rows", String(layout.rows));
  style.setProperty("--gap", `${layout.gap}px`);
  style.setProperty("--card-width", `${layout.cardWidth}px`);
  style.setProperty("--card-height", `${layout.cardHeight}px`);
  style.setProperty("--art", `${layout.scale * artWidth}px`);
  classList.toggle("by-columns", layout.byColumns);
  classList.toggle("upright", layout.upright);
  classList.toggle("scrolls", layout.scrolls);
  classList.toggle("crowded", Boolean(layout.crowded));
}

/**
 * @param {Box} art
 * @param {string} orientation
 * @returns {boolean[]} The values that `upright` may have.
 */
function waysUp(art, orientation) {
  if (art.width === art.height || orientation === "sideways") return [false];
  return orientation === "upright" ? [true] : [false, true];
}

/**
 * @param {Layout[]} layouts
 * @param {(layout: Layout) => number} bonus
 */
function best(layouts, bonus) {
  const worth = (/** @type {Layout} */ layout) => layout.scale * bonus(layout);
  return layouts.reduce((leader, layout) => (worth(layout) > worth(leader) ? layout : leader));
}

/**
 * @param {Box} box
 * @param {Box} art
 * @param {number} slots
 * @param {number} lanes
 * @param {boolean} upright
 * @returns {Layout}
 */
function arrange({ width, height }, art, slots, lanes, upright) {
  const byColumns = width >= height;
  const length = Math.ceil(slots / lanes);
  const [columns, rows] = byColumns ? [length, lanes] : [lanes, length];
  const gap = Math.round(Math.min(14, Math.max(4, Math.sqrt((width * height) / slots) / 15)));
  const across = (width - gap * (columns - 1)) / columns;
  const down = (height - gap * (rows - 1)) / rows;
  const [long, short] = upright ? [down, across] : [across, down];
  const scale = Math.min(long / art.width, short / art.height, LARGEST_SCALE);
  // A card may be squarer or longer than its symbols, but must still look like a card.
  const cardLong = Math.floor(Math.min(long, scale * art.width * 1.25));
  const cardShort = Math.floor(
    Math.min(short, scale * Math.max(art.width * 0.94, art.height * 1.25)),
  );
  const [cardWidth, cardHeight] = upright ? [cardShort, cardLong] : [cardLong, cardShort];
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
    scale: scale * MARGIN,
  };
}

/**
 * @param {Box} box
 * @param {Box} art
 * @param {number} slots
 * @param {boolean} upright
 * @returns {Layout}
 */
function scrolling({ width }, art, slots, upright) {
  const [across, down] = upright ? [art.height, art.width] : [art.width, art.height];
  const lanes = Math.max(1, Math.floor(width / (across * COMFORTABLE_SCALE)));
  const rowHeight = (width / lanes) * (down / across) + 10;
  const page = { width: width - 16, height: Math.max(width, Math.ceil(slots / lanes) * rowHeight) };
  return { ...arrange(page, art, slots, lanes, upright), scrolls: true };
}
