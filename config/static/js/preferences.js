// The visitor's settings, kept in this browser.

/** @typedef {{theme: string, letters: boolean, keys: boolean, sound: boolean}} Preferences */

const STORAGE_KEY = "preferences";

/** @type {Preferences} */
export const preferences = { theme: "auto", letters: false, keys: true, sound: true };

/** @type {(() => void)[]} */
const listeners = [];

/**
 * Calls `listener` now, and after every change.
 * @param {() => void} listener
 */
export function watchPreferences(listener) {
  listeners.push(listener);
  listener();
}

/** @param {Partial<Preferences>} changes */
export function setPreferences(changes) {
  adopt(changes);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(preferences));
  } catch {
    // Storage is blocked, so the choice lasts for this page.
  }
}

/** @param {Partial<Preferences>} changes */
function adopt(changes) {
  Object.assign(preferences, changes);
  for (const listener of listeners) listener();
}

function load() {
  try {
    adopt(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}"));
  } catch {
    // Storage is blocked or damaged, so the defaults stand.
  }
}

load();
addEventListener("storage", load);
