// The game's rules in words, for the room and for “How to play”.

import { all, same } from "./dom.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export async function fetchRulesInWords(session) {
  const asked = session.view.rules;
  const response = await fetch(`/games/${session.view.id}/rules/`).catch(() => null);
  const html = response?.ok && (await response.text());
  if (!same(asked, session.view.rules)) return;
  if (!html) {
    setTimeout(() => fetchRulesInWords(session), 2000);
    return;
  }
  // Rendered and escaped by the server's templates.
  const parts = new DOMParser().parseFromString(html, "text/html");
  for (const place of all("[data-rules]")) {
    place.innerHTML = parts.querySelector(`[data-rules=${place.dataset.rules}]`)?.innerHTML ?? "";
  }
}
