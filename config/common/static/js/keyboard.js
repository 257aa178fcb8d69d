// What is printed on each key. It starts as a guess, which key presses and the browser correct.

import { language } from "./i18n.js";

/** The signs of the same keys on each layout. All have their digits in the same places. */
const QWERTY = "QWERTYUIOPASDFGHJKL;ZXCVBNM,./[]'-";
const QWERTZ = "QWERTZUIOPASDFGHJKLÖYXCVBNM,.-Ü+Äß";
const AZERTY = "AZERTYUIOPQSDFGHJKLMWXCVBN,;:!^$Ù)";
const BELGIAN = "AZERTYUIOPQSDFGHJKLMWXCVBN,;:=^$Ù)";
const SPANISH = "QWERTYUIOPASDFGHJKLÑZXCVBNM,.-`+´'";

/** @type {Record<string, string>} By locale, or else by language. */
const USUAL = {
  de: QWERTZ,
  es: SPANISH,
  fr: AZERTY,
  "fr-BE": BELGIAN,
  "fr-CA": QWERTY,
  "fr-CH": QWERTZ,
  "nl-BE": BELGIAN,
};

/** @type {Record<string, string>} */
const PUNCTUATION = {
  ",": "Comma",
  ".": "Period",
  ";": "Semicolon",
  "/": "Slash",
  "[": "BracketLeft",
  "]": "BracketRight",
  "'": "Quote",
  "-": "Minus",
};

/** @param {string} sign On a QWERTY keyboard. */
export const codeOf = (sign) => PUNCTUATION[sign] ?? (/\d/.test(sign) ? "Digit" : "Key") + sign;

const CODES = [...QWERTY].map(codeOf);

/** The keys of the places that a player can give their own, down the table's columns. */
export const STANDARD_KEYS = [..."QAZWSXEDCRFVTGBYHNUJM"].map(codeOf);

/** @type {Record<string, string>} */
const NUMBER_PAD = { Divide: "/", Multiply: "*", Subtract: "-", Decimal: "." };

export class Keyboard {
  /** @type {Map<string, string>} */
  #seen = new Map();
  #usual;
  #layout;
  /** A Hebrew keyboard has Latin letters printed on it too, and the hints keep to those. */
  #typesLatin;

  /**
   * @param {string} language The page's.
   * @param {readonly string[]} locales The browser's, which also tell the country.
   */
  constructor(language, locales) {
    // English is also read by those whose own language the site does not speak.
    const locale =
      locales.find((each) => language === "en" || each.startsWith(language)) ?? language;
    const [spoken] = locale.split("-");
    this.#layout = this.#usual = USUAL[locale] ?? USUAL[spoken] ?? QWERTY;
    this.#typesLatin = spoken !== "he";
  }

  /** @param {string} code */
  signOn(code) {
    const name = code.replace(/Digit|Numpad/, "");
    return this.#seen.get(code) ?? this.#layout[CODES.indexOf(code)] ?? NUMBER_PAD[name] ?? name;
  }

  /**
   * @param {string} code
   * @param {string} typed Without Shift.
   */
  learn(code, typed) {
    if (!CODES.includes(code) || typed.length !== 1) return;
    const before = this.#signs;
    if (/\p{L}/u.test(typed)) this.#typesLatin = /\p{sc=Latin}/u.test(typed);
    if (this.#typesLatin) this.#seen.set(code, typed === "ß" ? typed : typed.toUpperCase());
    else this.#seen.clear();
    // One key that gives the guess away corrects the others too.
    const fit = (/** @type {string} */ layout) =>
      CODES.filter((each, index) => this.#seen.get(each) === layout[index]).length;
    [this.#layout] = [this.#usual, QWERTY, QWERTZ, AZERTY, SPANISH].sort((a, b) => fit(b) - fit(a));
    if (this.#signs !== before) document.dispatchEvent(new Event("keyschange"));
  }

  get #signs() {
    return CODES.map((code) => this.signOn(code)).join("");
  }
}

export const keyboard = new Keyboard(language, navigator.languages);

// Only some browsers tell, and only on a secure address.
/** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator).keyboard
  ?.getLayoutMap()
  .then((map) => {
    for (const [code, sign] of map) keyboard.learn(code, sign);
  })
  .catch(() => {});
