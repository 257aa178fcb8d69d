export const PACK = {
  color: ["red", "green", "purple"],
  shape: ["oval", "diamond", "squiggle"],
  shading: ["solid", "shaded", "open"],
  number: ["one", "two", "three"],
};

/** The classic pack, in code order. */
export const CARDS = Array.from({ length: 81 }, (_, index) => index.toString(3).padStart(4, "0"));

export const TWELVE = CARDS.slice(0, 12);
