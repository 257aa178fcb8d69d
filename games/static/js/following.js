// Takes people on from a result to what comes next, unless they choose to stay.

import { isOnTheWay } from "./calls.js";
import { byId, element, setText } from "./dom.js";
import { SENTENCE_GAP } from "./formats.js";
import { gettext } from "./i18n.js";

/** @import { Session } from "./session.js" */

/** No longer than a countdown, so that a watcher sees the deal. */
const FOLLOW_AFTER_SECONDS = 3;
const BACK_AFTER_MS = 6000;

/**
 * Takes a watcher along to the game that somebody else has opened.
 * @param {Session} session
 * @param {number} asker
 */
export function follow(session, asker) {
  const [notice, stay, home] = [byId("following"), byId("stay"), byId("go-home")];
  // Hidden from screen readers, which would otherwise read the notice out every second.
  const count = element("span", { "aria-hidden": "true" });
  notice.replaceChildren(
    element(
      "strong",
      {},
      gettext("%(name)s wants to play again.", { name: session.nameOf(asker) }),
    ),
    SENTENCE_GAP,
    // Translators: For somebody who is watching. The page then goes to the next game.
    gettext("You follow them in a moment."),
    count,
  );
  let left = FOLLOW_AFTER_SECONDS;
  /** @param {boolean} shown */
  const show = (shown) => {
    notice.hidden = stay.hidden = !shown;
    home.hidden = shown;
    if (!shown) clearInterval(timer);
  };
  const tick = () => {
    setText(count, ` (${left})`);
    if (left-- > 0) return;
    show(false);
    byId("watch-next").click();
  };
  const timer = setInterval(tick, 1000);
  stay.onclick = () => show(false);
  show(true);
  notice.scrollIntoView({ block: "nearest" });
  tick();
}

/** @param {string} event */
export function returnToEvent(event) {
  const [notice, stay] = [byId("following"), byId("stay")];
  const timer = setTimeout(() => {
    // An arena calls people to their next table at about this time.
    if (!isOnTheWay()) location.assign(`/tournaments/${event}/`);
  }, BACK_AFTER_MS);
  notice.replaceChildren(gettext("You go back to the tournament in a moment."));
  notice.hidden = stay.hidden = false;
  stay.onclick = () => {
    clearTimeout(timer);
    notice.hidden = stay.hidden = true;
  };
}
