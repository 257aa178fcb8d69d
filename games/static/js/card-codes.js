// A card's code has one digit each for colour, shape, shading and number, and in some packs one
// for orientation.

export const FACE_DOWN = "?";

export const COLORS = ["red", "green", "purple", "brown"];
export const SHAPES = ["oval", "diamond", "squiggle", "bowtie"];
export const SHADINGS = ["solid", "shaded", "open", "checkered"];
export const NUMBERS = ["one", "two", "three", "four"];
export const ORIENTATIONS = ["vertical", "horizontal", "diagonal"];

/** @param {string} code */
export const digits = (code) =>
  /** @type {[number, number, number, number, number?]} */ ([...code].map(Number));
