// What comes of giving a key to a place of the table.

import { gettext } from "./i18n.js";
import { keyboard } from "./keyboard.js";

export const ROWS = 3;
/** The other columns are for extra cards. */
export const USUAL_COLUMNS = 4;

/** `accounts/card_keys.py` has the same pattern. */
const CARD_KEY =
  /^(Key[A-Z]|(Digit|Numpad)[1-9]|Numpad(Divide|Multiply|Subtract|Decimal)|Comma|Period|Semicolon|Slash|Bracket(Left|Right)|Quote|Minus)$/;

/**
 * A key that another place has is swapped with it, so that every place always has one.
 * @param {string[]} keys
 * @param {number} place
 * @param {{code: string, key: string}} press
 * @returns {{keys?: string[], note: string}} No keys if it is refused.
 */
export function giveKey(keys, place, press) {
  const refusal = whyNot(press);
  if (refusal) return { note: refusal };
  const { code } = press;
  const given = keys.map((each) => (each === code ? keys[place] : each));
  given[place] = code;
  const signs = { key: keyboard.signOn(code), other: keyboard.signOn(keys[place]) };
  if (keys.includes(code) && keys[place] !== code) {
    // Translators: Both are keys of the keyboard. A place is where a card lies on the table.
    const note = gettext("%(key)s was another place’s key. That place now has %(other)s.", signs);
    return { keys: given, note };
  }
  if (code !== "KeyP") return { keys: given, note: "" };
  return { keys: given, note: gettext("%(key)s will pick this card instead of pausing.", signs) };
}

/** @param {{code: string, key: string}} press */
function whyNot({ code, key }) {
  const sign = { key: key.toUpperCase() };
  if (key === "+" || code === "Equal")
    // Translators: The placeholder is a key of the keyboard.
    return gettext("%(key)s asks for more cards. Press another key.", sign);
  if (key === "0" || code === "Digit0")
    // Translators: The placeholder is a key of the keyboard.
    return gettext("%(key)s asks for a hint. Press another key.", { key: "0" });
  if (code === "Space") return gettext("Space calls a set. Press another key.");
  if (code === "Backspace") return gettext("Backspace clears your picks. Press another key.");
  if (key === "Enter") return gettext("Enter starts the next game. Press another key.");
  if (!CARD_KEY.test(code)) return gettext("That key cannot pick a card. Try a letter or a digit.");
}

/**
 * Along each row of the usual cards, or of the extra ones. Undefined after the last of them.
 * @param {number} place Counted down the columns.
 * @param {number} places
 */
export function placeAfter(place, places) {
  const usual = ROWS * USUAL_COLUMNS;
  const [first, end] = place < usual ? [0, usual] : [usual, places];
  if (place + ROWS < end) return place + ROWS;
  const nextRow = (place % ROWS) + 1;
  return nextRow < ROWS ? first + nextRow : undefined;
}
