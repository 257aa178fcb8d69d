// Which key picks which slot. Keys go by their place on the keyboard, not by their letter.

import { preferences } from "./preferences.js";

/** Slots run down the columns of the three letter rows, as they do on a wide screen. */
const SLOT_KEYS = [..."QAZWSXEDCRFVTGBYHNUJMIK,OL.P;/"];

/** @type {Record<string, string>} */
const PUNCTUATION = { ",": "Comma", ".": "Period", ";": "Semicolon", "/": "Slash" };
const CODES = SLOT_KEYS.map((letter) => PUNCTUATION[letter] ?? `Key${letter}`);

/** What is printed on each key: QWERTY's letter until the browser or a press says otherwise. */
const labels = [...SLOT_KEYS];

/** @param {number} slot */
export const keyLabel = (slot) => labels[slot] ?? "";

/**
 * Whether a key press is the game's, and not the browser's or a dialog's.
 * @param {KeyboardEvent} event
 */
export function isForGame(event) {
  const typing = event.target instanceof Element && event.target.closest("dialog, input, select");
  return preferences.keys && !(event.ctrlKey || event.altKey || event.metaKey || typing);
}

/**
 * @param {(slot: number) => boolean} pick Returns whether the key was of use.
 * @param {() => void} relabel
 */
export function listenForSlotKeys(pick, relabel) {
  /**
   * @param {string} code
   * @param {string} printed
   */
  const learn = (code, printed) => {
    const slot = CODES.indexOf(code);
    if (slot < 0 || printed.length !== 1 || labels[slot] === printed.toUpperCase()) return;
    labels[slot] = printed.toUpperCase();
    relabel();
  };

  // Only some browsers tell, and only on a secure address.
  /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator).keyboard
    ?.getLayoutMap()
    .then((map) => {
      for (const [code, printed] of map) learn(code, printed);
    })
    .catch(() => {});

  document.addEventListener("keydown", (event) => {
    const slot = CODES.indexOf(event.code);
    if (slot < 0 || !isForGame(event)) return;
    if (!event.shiftKey) learn(event.code, event.key);
    if (event.repeat || pick(slot)) event.preventDefault();
  });
}
