// Draws cards.

import {
  COLORS,
  digits,
  FACE_DOWN,
  NUMBERS,
  ORIENTATIONS,
  SHADINGS,
  SHAPES,
} from "./card-codes.js";
import { cardName, colorLetters, forgetThemeWords, inThemeWords } from "./card-words.js";
import { element, setAttributes } from "./dom.js";
import { language } from "./i18n.js";

/**
 * The box that a card is drawn in. It is square where the symbols may point any way.
 * @param {boolean} hasOrientation
 */
const artBox = (hasOrientation) =>
  hasOrientation ? { width: 164, height: 164 } : { width: 176, height: 104 };

/**
 * How much of that box a pack's cards need. With fewer symbols, each can be larger.
 * @param {Record<string, string[]>} pack
 */
export function roomFor(pack) {
  const box = artBox("orientation" in pack);
  const most = Math.max(...pack.number.map((name) => NUMBERS.indexOf(name)));
  const width = [104, 128][most] ?? box.width;
  return { width, height: "orientation" in pack ? width : box.height, drawnWidth: box.width };
}

/** @param {Rules} rules Every card that they play with, in code order. */
export function packOf({ pack, pack_size }) {
  const names = {
    color: COLORS,
    shape: SHAPES,
    shading: SHADINGS,
    number: NUMBERS,
    orientation: ORIENTATIONS,
  };
  let codes = [""];
  for (const [property, values] of Object.entries(names)) {
    const present = pack[property]?.map((value) => values.indexOf(value));
    if (present) codes = codes.flatMap((code) => present.map((digit) => code + digit));
  }
  return codes.slice(0, pack_size);
}

const OUTLINES = [
  "M0-42A19 19 0 0 1 19-23V23A19 19 0 0 1-19 23V-23A19 19 0 0 1 0-42Z",
  "M0-44 21 0 0 44-21 0Z",
  "M-8-42C8-43 20-31 18-16 17-6 11 0 11 10 11 21 21 27 21 34 21 40 14 42 8 42-8 43-20 31-18 16-17 6-11 0-11-10-11-21-21-27-21-34-21-40-14-42-8-42Z",
  "M-19-41H19L5 0 19 41H-19L-5 0Z",
];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Element} children
 */
function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** @param {string} code */
export function drawCard(code) {
  const [color, shape, shading, number, orientation] = digits(code);
  const art = artBox(orientation !== undefined);
  const angle = [0, 90, 45][orientation ?? 0];
  const fill = ["var(--ink)", `url(#shaded-${color})`, "none", `url(#checkered-${color})`][shading];
  const scale = (number < 3 ? 1 : 0.8) * (orientation === undefined ? 1 : 0.94);
  const symbols = Array.from({ length: number + 1 }, (_, index) =>
    svg("path", {
      d: OUTLINES[shape],
      transform: `rotate(${angle}) scale(${scale}) translate(${(index - number / 2) * 54})`,
    }),
  );
  const viewBox = `${-art.width / 2} ${-art.height / 2} ${art.width} ${art.height}`;
  return svg("svg", { class: "art", viewBox, fill, "aria-hidden": "true" }, ...symbols);
}

/** @param {string} code The class that gives a card its colour and its colour letter. */
export const cardClass = (code) => (code === FACE_DOWN ? "face-down" : `ink-${code[0]}`);

/** @param {string[]} codes */
export function cardRow(codes) {
  const cards = codes.map((code) => element("tercet-card", { code }));
  return element("div", { class: "card-row" }, ...cards);
}

/** A picture of a card: `<tercet-card code="0120">`. */
class CardPicture extends HTMLElement {
  connectedCallback() {
    const code = this.getAttribute("code") ?? FACE_DOWN;
    setAttributes(this, { class: cardClass(code), role: "img", "aria-label": cardName(code) });
    this.classList.toggle("square", code.length > 4);
    this.replaceChildren(code === FACE_DOWN ? "" : drawCard(code));
  }
}

/** Text that names colours, as the template filter `themed` writes it. */
class ColorWords extends HTMLElement {
  connectedCallback() {
    const parts = JSON.parse(this.dataset.parts ?? "null");
    this.textContent = inThemeWords(this.textContent ?? "", parts);
  }
}

/**
 * @param {string} id
 * @param {number} size
 * @param {string} d
 */
const tile = (id, size, d) =>
  COLORS.map((_, color) =>
    svg(
      "pattern",
      { id: `${id}-${color}`, width: size, height: size, patternUnits: "userSpaceOnUse" },
      svg("path", { class: `ink-${color}`, d }),
    ),
  );

/** The themes themselves have the English ones. */
function translateColorLetters() {
  if (language === "en") return;
  for (const [color, letters] of colorLetters().entries())
    document.documentElement.style.setProperty(`--color-${color}-letter`, JSON.stringify(letters));
}

translateColorLetters();
document
  .querySelector(".sprite")
  ?.append(...tile("shaded", 7, "M0 0h7v2.3H0z"), ...tile("checkered", 16, "M0 0h8v16h8V8H0z"));
customElements.define("tercet-card", CardPicture);
customElements.define("tercet-words", ColorWords);
document.addEventListener("palettechange", () => {
  forgetThemeWords();
  translateColorLetters();
  for (const card of document.querySelectorAll("tercet-card, tercet-words")) {
    /** @type {CardPicture} */ (card).connectedCallback();
  }
});
