// The visitor's settings. `theme.js` has read them; this keeps changes in the browser and the account.

const STORAGE_KEY = "preferences";

/** Only a registered player's page has one. */
const csrfToken = document.documentElement.dataset.accountToken;

/** @type {Preferences} */
export const preferences = {
  theme: "auto",
  palette: "standard",
  letters: false,
  keys: true,
  sound: true,
  time_zone: "",
  ...window.chosen.preferences,
};

/** @type {(() => void)[]} */
const listeners = [];
/** Changes go out one after another, so that the last one stands. */
let saving = Promise.resolve();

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
  if (csrfToken) saving = saving.then(() => save(changes, csrfToken));
}

/** @param {Partial<Preferences>} changes */
function adopt(changes) {
  Object.assign(preferences, changes);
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
  if (note) note.textContent = response?.ok ? "Saved to your account." : "That was not saved.";
}

// A new account starts with what its owner chose as a guest.
if (csrfToken && window.chosen.inBrowserOnly) setPreferences(window.chosen.preferences);

addEventListener("storage", ({ key, newValue }) => {
  if (key === STORAGE_KEY && newValue) adopt(JSON.parse(newValue));
});
