// What a game that is over has meant. In a tournament, it also leads on to what comes next.

import { throwConfetti } from "./confetti.js";
import { byId } from "./dom.js";
import { showTimes } from "./times.js";

const RETRY_MS = 2000;

let shown = "";

/**
 * @param {View} view
 * @param {boolean} hasJustPlayed Rather than come back to look at an old game.
 */
export async function showSummary(view, hasJustPlayed) {
  const response = await fetch(`/games/${view.id}/summary/`).catch(() => null);
  const html = response?.ok ? (await response.text()).trim() : shown;
  if (html !== shown) draw(html);
  shown = html;
  if (hasJustPlayed && byId("highlights").querySelector(".new-best")) throwConfetti(byId("result"));
  const next = byId("summary").querySelector("[data-go]")?.getAttribute("href");
  if (next && hasJustPlayed) location.assign(next);
  else if (!response || byId("summary").querySelector("[data-more-to-come]"))
    setTimeout(() => showSummary(view, hasJustPlayed), RETRY_MS);
}

/** @param {string} html Rendered and escaped by the server's templates. */
function draw(html) {
  const [summary, highlights] = [byId("summary"), byId("highlights")];
  summary.innerHTML = html;
  // These go above Play again, and the rest below it.
  const latest = [...summary.querySelectorAll(".highlight")];
  for (const each of latest) each.remove();
  // A tournament's summary changes again and again, while its highlights do not.
  if (!highlights.firstChild) highlights.append(...latest);
  showTimes();
}
