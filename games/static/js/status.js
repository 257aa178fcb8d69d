// What the table says: a line for everybody, and more for screen readers.

import { byId, element } from "./dom.js";

/** An answer to the player's own move stays at least this long before others' news replaces it. */
const HOLD_MS = 3000;
const LOG_LENGTH = 6;

let heldUntil = 0;

/**
 * @param {string} headline
 * @param {string} detail
 * @param {string} tone
 */
function show(headline, detail, tone) {
  const lead = headline && element("strong", { class: tone }, headline);
  byId("status").replaceChildren(element("span", {}, lead, " ", detail));
}

/**
 * Answers the player's own move.
 * @param {string} headline
 * @param {string} [detail]
 * @param {"good" | "bad" | ""} [tone]
 */
export function answer(headline, detail = "", tone = "") {
  heldUntil = tone === "good" ? 0 : performance.now() + HOLD_MS;
  show(headline, detail, tone);
}

/**
 * Reports what somebody else did.
 * @param {string} headline
 * @param {string} [detail]
 */
export function report(headline, detail = "") {
  if (performance.now() >= heldUntil) show(headline, detail, "");
  else announce(`${headline} ${detail}`);
}

/** @param {string} text Said by screen readers only. */
export function announce(text) {
  const log = byId("announcer");
  log.append(element("p", {}, text));
  if (log.children.length > LOG_LENGTH) log.firstElementChild?.remove();
}
