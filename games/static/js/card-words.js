// Names cards, and puts the theme's words for the colours into the server's sentences.
//
// The messages and their grammatical forms are those of games/sentences/cards.py, so a card has
// the same name here as there.

import {
  COLORS,
  digits,
  FACE_DOWN,
  NUMBERS,
  ORIENTATIONS,
  SHADINGS,
  SHAPES,
} from "./card-codes.js";
import { COLOR_WORDS } from "./color-words.js";
import { gettext, ngettext, npgettext, pgettext } from "./i18n.js";

/** @type {Record<string, (count: number) => string>} */
const NOUNS = {
  oval: (count) => npgettext("card noun", "oval", "ovals", count),
  diamond: (count) => npgettext("card noun", "diamond", "diamonds", count),
  squiggle: (count) => npgettext("card noun", "squiggle", "squiggles", count),
  bowtie: (count) => npgettext("card noun", "bowtie", "bowties", count),
};

/** @type {Record<string, string>} */
const ADJECTIVES = {
  ...COLOR_WORDS,
  solid: pgettext("card adjective", "solid"),
  shaded: pgettext("card adjective", "shaded"),
  open: pgettext("card adjective", "open"),
  checkered: pgettext("card adjective", "checkered"),
  one: pgettext("card adjective", "one"),
  two: pgettext("card adjective", "two"),
  three: pgettext("card adjective", "three"),
  four: pgettext("card adjective", "four"),
  vertical: pgettext("card adjective", "vertical"),
  horizontal: pgettext("card adjective", "horizontal"),
  diagonal: pgettext("card adjective", "diagonal"),
};

/**
 * @param {string} value
 * @param {number} form
 */
function adjective(value, form) {
  const forms = (ADJECTIVES[value] ?? value).split("|");
  return forms[Math.min(form, forms.length - 1)];
}

/** @type {string[] | undefined} Kept, since reading a style makes the browser work them all out. */
let themeWords;

export function forgetThemeWords() {
  themeWords = undefined;
}

/**
 * What the theme in use calls a colour.
 * @param {number} color
 * @param {number} [form]
 */
function colorWord(color, form = 0) {
  themeWords ??= COLORS.map(
    (usual, index) =>
      getComputedStyle(document.documentElement).getPropertyValue(`--color-${index}-word`).trim() ||
      usual,
  );
  return adjective(themeWords[color], form);
}

/**
 * @param {string} value A property's value as a ruleset spells it, such as "red" or "oval".
 * @param {number} [count] Of a shape.
 */
export function valueWord(value, count = 1) {
  if (COLORS.includes(value)) return colorWord(COLORS.indexOf(value));
  return value in NOUNS ? NOUNS[value](count).split("|")[0] : adjective(value, 0);
}

/** @param {string} code Such as "two shaded red squiggles". */
export function cardName(code) {
  if (code === FACE_DOWN) return gettext("face-down card");
  const [color, shape, shading, number, orientation] = digits(code);
  const count = number + 1;
  const [noun, form = 0] = NOUNS[SHAPES[shape]](count).split("|");
  const words = {
    shape: noun,
    number: adjective(NUMBERS[number], Number(form)),
    shading: adjective(SHADINGS[shading], Number(form)),
    color: colorWord(color, Number(form)),
  };
  if (orientation === undefined)
    return ngettext(
      "%(number)s %(shading)s %(color)s %(shape)s",
      "%(number)s %(shading)s %(color)s %(shape)s",
      count,
      words,
    );
  return ngettext(
    "%(number)s %(shading)s %(color)s %(orientation)s %(shape)s",
    "%(number)s %(shading)s %(color)s %(orientation)s %(shape)s",
    count,
    { ...words, orientation: adjective(ORIENTATIONS[orientation], Number(form)) },
  );
}

/**
 * The sentences of a text from the server, with this theme's words for the colours.
 * @param {string} text
 * @param {Parts | null} [parts] The server sends none for a single sentence with no colour.
 */
export const sentencesOf = (text, parts) =>
  (parts ?? [[text]]).map((sentence) =>
    sentence
      .map((part) => (typeof part === "string" ? part : colorWord(part.color, part.form)))
      .join(""),
  );

/**
 * As `sentencesOf`, in one string.
 * @param {string} text
 * @param {Parts | null} [parts]
 */
export const inThemeWords = (text, parts) => sentencesOf(text, parts).join("");

/**
 * What marks each colour on a card: the initial of its word. Where two words share that, each also
 * has its first letter that the other lacks there.
 */
export function colorLetters() {
  const words = COLORS.map((_, color) => colorWord(color));
  return words.map((word) => {
    const [initial] = word;
    const rivals = words.filter((other) => other !== word && other[0] === initial);
    const own = [...word].find((letter, at) => rivals.every((other) => other[at] !== letter));
    return initial.toUpperCase() + (rivals.length ? (own ?? "") : "");
  });
}
