// The visitor's settings. `theme.js` has read them. Changes go to the account, or for a guest to
// the browser.

import { gettext } from "./i18n.js";

/** Only a registered player's page has one. */
const csrfToken = document.documentElement.dataset.accountToken;

/** @type {Preferences} */
export const preferences = {
  theme: "auto",
  palette: "standard",
  letters: false,
  card_orientation: "auto",
  close_gaps: false,
  focus_mode: false,
  keys: true,
  card_keys: [],
  sound: true,
  volume: 70,
  time_zone: "",
  ...window.chosen.preferences,
};

/** @type {(() => void)[]} */
const listeners = [];
/** Changes go out one after another, so that the last one stands. */
let saving = Promise.resolve();
/** Without the defaults, which are not stored. */
const chosen = { ...window.chosen.preferences };
const otherTabs = new BroadcastChannel(csrfToken ? "account-preferences" : "guest-preferences");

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
  otherTabs.postMessage(changes);
  if (csrfToken) saving = saving.then(() => save(changes, csrfToken));
  try {
    localStorage.setItem(window.chosen.storageKey, JSON.stringify(chosen));
  } catch {
    // Storage is blocked, so the choice lasts for this page.
  }
}

/** @param {Partial<Preferences>} changes */
function adopt(changes) {
  Object.assign(preferences, changes);
  Object.assign(chosen, changes);
  for (const listener of listeners) listener();
}

/**
 * @param {Partial<Preferences>} changes
 * @param {string} token
 */
async function save(changes, token) {
  const response = await fetch("/api/v1/me/preferences/", {
    method: "PATCH",
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: JSON.stringify(changes),
    keepalive: true,
  }).catch(() => null);
  const note = document.getElementById("settings-note");
  if (note)
    note.textContent = response?.ok
      ? gettext("Saved to your account.")
      : gettext("That was not saved.");
}

// A guest who signs up takes their choices along.
const signUpField = document.querySelector("input[name=preferences]");
if (signUpField) watchPreferences(() => signUpField.setAttribute("value", JSON.stringify(chosen)));

otherTabs.addEventListener("message", ({ data }) => adopt(data));
