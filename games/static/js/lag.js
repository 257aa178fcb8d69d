// Shows each seat's round trip under its name. The style sheet draws it, outside the layout.

import { byId, setAttributes } from "./dom.js";
import { gettext } from "./i18n.js";

/** @param {import("./session.js").Session} session */
export function showLag(session) {
  function show() {
    for (const { seat, lag_ms: count } of session.view.players) {
      const isKnown = count !== undefined;
      setAttributes(byId(`score-${seat}`), {
        // Translators: Milliseconds.
        "data-lag": isKnown ? gettext("%(count)s ms", { count }) : null,
        // Translators: The delay of a player’s connection. “ms” is for milliseconds.
        title: isKnown ? gettext("Lag: %(count)s ms to the server and back", { count }) : null,
      });
    }
  }
  session.onLag = show;
  // The scores are drawn anew whenever a player changes.
  new MutationObserver(show).observe(byId("scores"), { childList: true });
  show();
}
