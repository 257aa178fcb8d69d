// What a game that is over has meant. In a tournament, it also leads on to what comes next.

import { byId } from "./dom.js";
import { gettext } from "./i18n.js";
import { showTimes } from "./times.js";

const RETRY_MS = 2000;
const BACK_AFTER_MS = 6000;

let shown = "";

/**
 * @param {View} view
 * @param {boolean} hasJustPlayed Rather than come back to look at an old game.
 */
export async function showSummary(view, hasJustPlayed) {
  const response = await fetch(`/games/${view.id}/summary/`).catch(() => null);
  const html = response?.ok ? (await response.text()).trim() : shown;
  // Rendered and escaped by the server's templates.
  if (html !== shown) byId("summary").innerHTML = html;
  shown = html;
  showTimes();
  const next = byId("summary").querySelector("[data-go]")?.getAttribute("href");
  if (next && hasJustPlayed) location.assign(next);
  else if (!response || byId("summary").querySelector("[data-more-to-come]"))
    setTimeout(() => showSummary(view, hasJustPlayed), RETRY_MS);
}

/** @param {string} event */
export function returnToEvent(event) {
  const [notice, stay] = [byId("following"), byId("stay")];
  const timer = setTimeout(() => location.assign(`/tournaments/${event}/`), BACK_AFTER_MS);
  notice.replaceChildren(gettext("You go back to the tournament in a moment."));
  notice.hidden = stay.hidden = false;
  stay.onclick = () => {
    clearTimeout(timer);
    notice.hidden = stay.hidden = true;
  };
}
