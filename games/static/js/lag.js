// Shows each seat's round trip under its name. The style sheet draws it, outside the layout.

import { byId, setAttributes } from "./dom.js";
import { gettext } from "./i18n.js";

/** @param {import("./session.js").Session} session */
export function showLag(session) {
  function show() {
    for (const { seat, lag_ms: count } of session.view.players) {
      if (count === undefined) continue;
      setAttributes(byId(`score-${seat}`), {
        // Translators: Milliseconds.
        "data-lag": gettext("%(count)s ms", { count }),
        // Translators: The delay of a player’s connection. “ms” is for milliseconds.
        title: gettext("Lag: %(count)s ms to the server and back", { count }),
      });
    }
  }
  // The scores are drawn anew whenever a player changes, as with a new figure.
  new MutationObserver(show).observe(byId("scores"), { childList: true });
  show();
}
