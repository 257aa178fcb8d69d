// The running score, who has agreed to play again, and the key that agrees.

import { byId, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { isForGame } from "./keys.js";

/** Who sits down in the next room is no news of this game, so no socket brings it. */
const LOOK_EVERY_MS = 1500;
/** A key or a tap that was meant for the last card must not start another game. */
export const DEAF_MS = 700;

let timer = 0;
let asked = 0;
let shown = "";

/**
 * @param {string} game
 * @param {HTMLElement} box Gets the event `change` when it shows something new.
 * @param {boolean} [keepLooking] For as long as a room is open.
 */
export async function showSitting(game, box, keepLooking = true) {
  clearTimeout(timer);
  const turn = ++asked;
  const html = await fetch(`/games/${game}/sitting/`)
    .then((response) => (response.ok ? response.text() : shown))
    .catch(() => null);
  if (turn !== asked) return;
  if (html !== null && (html !== shown || !box.firstChild)) {
    // Rendered and escaped by the server's templates.
    box.innerHTML = shown = html.trim();
    const isOpen = box.querySelector("[data-open]");
    setText(byId("play-again"), isOpen ? gettext("Join the next game") : gettext("Play again"));
    box.dispatchEvent(new Event("change"));
  }
  if (html === null || (keepLooking && box.querySelector("[data-open]")))
    timer = setTimeout(showSitting, LOOK_EVERY_MS, game, box, keepLooking);
}

export function playAgainOnEnter() {
  const since = performance.now();
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.repeat || !isForGame(event)) return;
    const control = /** @type {Element} */ (event.target).closest("a, button, summary, textarea");
    const button = byId("play-again");
    if (!control && button.offsetParent && event.timeStamp - since > DEAF_MS) button.click();
  });
}
