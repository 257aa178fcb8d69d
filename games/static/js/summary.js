// What a game that is over has meant. In a tournament, it also leads on to what comes next.

import { takeTo } from "./calls.js";
import { throwConfetti } from "./confetti.js";
import { byId } from "./dom.js";
import { returnToEvent } from "./following.js";
import { DEAF_MS } from "./sitting.js";
import { showTimes } from "./times.js";

const RETRY_MS = 2000;

let shown = "";

/**
 * @param {View} view
 * @param {boolean} hasJustPlayed Rather than come back to look at an old game.
 * @param {number} [since] When the result appeared.
 */
export async function showSummary(view, hasJustPlayed, since = performance.now()) {
  const response = await fetch(`/games/${view.id}/summary/`).catch(() => null);
  const html = response?.ok ? (await response.text()).trim() : shown;
  if (html !== shown) draw(html, performance.now() - since > DEAF_MS);
  shown = html;
  if (hasJustPlayed && byId("highlights").querySelector(".new-best")) throwConfetti(byId("result"));
  if (!response) setTimeout(() => showSummary(view, hasJustPlayed, since), RETRY_MS);
  else if (hasJustPlayed) leadOn(view);
}

/** @param {View} view */
function leadOn({ tournament }) {
  const summary = byId("summary");
  const next = summary.querySelector("[data-go]")?.getAttribute("href");
  if (next) takeTo(location.origin + next);
  if (tournament && !summary.querySelector("[data-stay]")) returnToEvent(tournament);
}

/**
 * @param {string} html Rendered and escaped by the server's templates.
 * @param {boolean} isLate Whether a finger may already be on its way to Play again.
 */
function draw(html, isLate) {
  const [summary, highlights] = [byId("summary"), byId("highlights")];
  summary.innerHTML = html;
  // These go above Play again, unless they would push it away, and the rest below it.
  const latest = [...summary.querySelectorAll(".highlight")];
  for (const each of latest) each.remove();
  // The summary may be fetched again, while its highlights stay.
  if (!highlights.firstChild) {
    if (isLate) byId("again").after(highlights);
    highlights.append(...latest);
  }
  showTimes();
}
