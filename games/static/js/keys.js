// Which key picks which slot. Keys go by their place on the keyboard, not by their letter.

import { codeOf, keyboard, STANDARD_KEYS } from "./keyboard.js";
import { preferences } from "./preferences.js";

/** @typedef {{code: string, shift: boolean}} Key */

/**
 * @param {string} signs
 * @param {boolean} shift
 * @returns {Key[]}
 */
const keysFor = (signs, shift) => [...signs].map((sign) => ({ code: codeOf(sign), shift }));

const ROWS = ["123456789", "QWERTYUIOP", "ASDFGHJKL;", "ZXCVBNM,./"];
const OTHERS = "[]'-";

export const LAST_SET_KEYS = keysFor("123456", false);

/**
 * A key for each slot of the largest table. Where the table's rows fit the keyboard's, each key is
 * where its card is.
 * @param {number} lanes
 * @param {boolean} besideLastSet Whether some digits are taken.
 */
export function tableKeys(lanes, besideLastSet) {
  const rows = lanes === 4 && !besideLastSet ? ROWS : ROWS.slice(1, 1 + lanes);
  const inPlace = [...rows[0]].flatMap((_, column) => rows.map((row) => row[column])).join("");
  const spare = [...ROWS.slice(1).join(""), ..."789", ...OTHERS].filter(
    (sign) => !inPlace.includes(sign),
  );
  return [
    ...keysFor(inPlace + spare.join(""), false),
    ...keysFor([...new Set([...inPlace, ...ROWS.join(""), "0", ...OTHERS])].join(""), true),
  ];
}

/**
 * The player's key in place of a standard one. Where they have taken a key from elsewhere, such as
 * the last set, that place gets one that they have given up. So no two places ever share a key.
 * @param {string} code
 */
function ownKey(code) {
  const own = preferences.card_keys;
  if (STANDARD_KEYS.includes(code)) return own[STANDARD_KEYS.indexOf(code)] ?? code;
  let free = code;
  while (own.includes(free)) free = STANDARD_KEYS[own.indexOf(free)];
  return free;
}

/**
 * @param {Key | undefined} key
 * @param {string} shift How to write the Shift key.
 */
export const keyLabel = (key, shift) =>
  key ? (key.shift ? shift : "") + keyboard.signOn(ownKey(key.code)) : "";

/**
 * Whether a key press is the game's, and not the browser's or a dialog's.
 * @param {KeyboardEvent} event
 */
export function isForGame(event) {
  const typing = event.target instanceof Element && event.target.closest("dialog, input, select");
  return preferences.keys && !(event.ctrlKey || event.altKey || event.metaKey || typing);
}

/**
 * @param {() => Key[]} keys
 * @param {(slot: number) => boolean} pick Returns whether the key was of use.
 */
export function listenForKeys(keys, pick) {
  document.addEventListener("keydown", (event) => {
    const slot = keys().findIndex(
      ({ code, shift }) => ownKey(code) === event.code && shift === event.shiftKey,
    );
    if (slot < 0 || !isForGame(event)) return;
    if (!event.shiftKey) keyboard.learn(event.code, event.key);
    if (event.repeat || pick(slot)) event.preventDefault();
  });
}

/**
 * Goes by the sign as well as the place, since layouts have + and 0 in different places.
 * @param {KeyboardEvent} event
 */
export function shortcutOf({ code, key, shiftKey, defaultPrevented }) {
  // On a large table, a card may have taken the key.
  if (defaultPrevented) return;
  if (key === "+" || code === "Equal") return "more";
  if (key === "0" || (code === "Digit0" && !shiftKey)) return "hint";
  if (code === "Pause" || (code === "KeyP" && !shiftKey)) return "pause";
}
