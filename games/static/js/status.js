// What the table says: a line for everybody, and more for screen readers.

import { sentencesOf } from "./card-words.js";
import { cardRow } from "./cards.js";
import { byId, element } from "./dom.js";
import { SENTENCE_GAP } from "./formats.js";
import { gettext } from "./i18n.js";
import { play, vibrate } from "./sounds.js";

/** An answer to the player's own move stays this long before others' news replaces it. */
const HOLD_MS = 2500;
const LOG_LENGTH = 6;

/** @typedef {string | string[]} Detail One sentence or several. Empty ones are left out. */

let heldUntil = 0;
let waitingNews = 0;

/**
 * @param {string} headline
 * @param {Detail} detail
 * @param {string} tone
 * @param {string[]} cards
 */
function show(headline, detail, tone, cards) {
  clearTimeout(waitingNews);
  const status = byId("status");
  const lead = headline && element("strong", { class: tone }, headline);
  const sentences = [detail]
    .flat()
    .filter(Boolean)
    .map((text, index) => element("span", {}, index ? SENTENCE_GAP : "", text.trim()));
  const line = element("span", {}, lead, " ", ...sentences);
  const pictures = element(
    "span",
    { class: "status-cards", "aria-hidden": "true" },
    cardRow(cards),
  );
  status.replaceChildren(line, ...(cards.length ? [pictures] : []));
  // The box cannot grow without moving the cards, so later reasons give way to the first.
  while (sentences.length > (cards.length ? 0 : 1) && line.offsetHeight > status.clientHeight) {
    sentences.pop()?.classList.add("visually-hidden");
  }
}

/**
 * Answers the player's own move.
 * @param {string} headline
 * @param {Detail} [detail]
 * @param {"good" | "bad" | "late" | ""} [tone]
 * @param {string[]} [cards]
 */
export function answer(headline, detail = "", tone = "", cards = []) {
  heldUntil = tone === "good" ? 0 : performance.now() + HOLD_MS;
  show(headline, detail, tone, cards);
}

/** @param {Result} result Says nothing if the command went through. */
export function explainRefusal({ outcome, detail, parts }) {
  if (outcome === "ok") return;
  const reason = sentencesOf(detail, parts);
  if (outcome === "late") {
    answer(gettext("Too late."), [...reason, gettext("It cost you nothing.")], "late");
    play("late");
    vibrate("late");
  } else if (outcome === "refused") answer("", reason);
}

/**
 * Reports what somebody else did.
 * @param {string} headline
 * @param {Detail} [detail]
 * @param {string[]} [cards]
 */
export function report(headline, detail = "", cards = []) {
  const wait = heldUntil - performance.now();
  clearTimeout(waitingNews);
  if (wait > 0) waitingNews = setTimeout(() => show(headline, detail, "", cards), wait);
  else show(headline, detail, "", cards);
}

/** Leaves no word of cards that are face down again. */
export function forget() {
  heldUntil = 0;
  clearTimeout(waitingNews);
  byId("announcer").replaceChildren();
}

/** @param {string} text Said by screen readers only. */
export function announce(text) {
  const log = byId("announcer");
  log.append(element("p", {}, text));
  if (log.children.length > LOG_LENGTH) log.firstElementChild?.remove();
}
