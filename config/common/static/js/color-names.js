// Words and letters for a player's own colours, so that what is said still matches what is seen.

/** Each word's letter, and a few shades that go by it. */
const WORDS = {
  red: ["R", "#e01b1b", "#a01010"],
  orange: ["O", "#ff8000", "#ff6b2c"],
  yellow: ["Y", "#f0d000", "#ffff40"],
  green: ["G", "#18a030", "#40f040", "#106020", "#009988", "#7cf5c4"],
  cyan: ["C", "#20d8f0"],
  blue: ["Bl", "#1040f0", "#0070c0", "#102070", "#70b0ff"],
  purple: ["P", "#5a1d91", "#9a7bff", "#9020c0"],
  pink: ["Pi", "#ff70c0", "#e020b0"],
  brown: ["Br", "#7a4a1a", "#3b2200", "#8a7560"],
  black: ["K", "#080808"],
  grey: ["Gy", "#909090"],
  white: ["W", "#ffffff"],
};

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

/**
 * @param {string} one
 * @param {string} other
 */
const distance = (one, other) =>
  Math.hypot(...channels(one).map((value, index) => value - channels(other)[index]));

/**
 * The closest fits choose first, and no word is given twice.
 * @param {string[]} hexes
 */
export function nameColors(hexes) {
  const fits = hexes.flatMap((hex, index) =>
    Object.entries(WORDS).map(([word, [letter, ...shades]]) => ({
      index,
      color: { hex, word, letter },
      gap: Math.min(...shades.map((shade) => distance(hex, shade))),
    })),
  );
  /** @type {OwnColor[]} */
  const named = [];
  for (const { index, color } of fits.sort((a, b) => a.gap - b.gap)) {
    if (!named.some(({ word }) => word === color.word)) named[index] ??= color;
  }
  return named;
}
