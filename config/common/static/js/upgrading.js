// Reloads a page that is older than the server, as soon as that loses nothing.
//
// An older version's `socket.js` imports this file, so it keeps its name and imports nothing.

const LOOK_EVERY_MS = 250;
/** Somebody who has just pressed something may be about to press again. */
const CALM_MS = 1000;
/** While a site's servers are upgraded one by one, a reload may bring the old page again. */
const BETWEEN_RELOADS_MS = 60_000;
const STORAGE_KEY = "upgraded";

/** An open dialog, cards that are picked or claimed, and the answer to a form. */
const UNFINISHED = "dialog[open], .card[aria-pressed=true], [aria-invalid=true], .logging-out";

let pressedAt = performance.now();
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, notePress, { capture: true });
}

function notePress() {
  pressedAt = performance.now();
}

/** @param {Element} field */
function holdsUnsentInput(field) {
  if (field.closest("dialog")) return false;
  // Outside a form, a switch or a choice takes effect at once.
  const isInForm = field.closest("form") !== null;
  if (field instanceof HTMLSelectElement) {
    const given = [...field.options].findIndex((option) => option.defaultSelected);
    return isInForm && Math.max(field.selectedIndex, 0) !== Math.max(given, 0);
  }
  const input = /** @type {HTMLInputElement} */ (field);
  if (["checkbox", "radio"].includes(input.type))
    return isInForm && input.checked !== input.defaultChecked;
  return !input.readOnly && input.value !== input.defaultValue;
}

const isHarmless = () =>
  performance.now() - pressedAt > CALM_MS &&
  !document.querySelector(UNFINISHED) &&
  ![...document.querySelectorAll("input, textarea, select")].some(holdsUnsentInput);

/** Whether this tab may reload for this version, which it then remembers. */
function takeTurn() {
  try {
    const [version, at] = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]");
    if (version === import.meta.url && Date.now() - at < BETWEEN_RELOADS_MS) return false;
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([import.meta.url, Date.now()]));
  } catch {
    // Storage is blocked, and one reload too many is better than none.
  }
  return true;
}

const looking = setInterval(() => {
  if (!isHarmless() || !takeTurn()) return;
  clearInterval(looking);
  location.reload();
}, LOOK_EVERY_MS);
