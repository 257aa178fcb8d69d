// Handicaps at the table: a ring runs down beside each player who is resting.

import { all, byId, setAttributes, setText } from "./dom.js";
import { gettext, ngettext, numeral } from "./i18n.js";
import { announce, report } from "./status.js";

/** @import { Session } from "./session.js" */

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Session} session */
export function startRests(session) {
  let wasResting = false;

  function show() {
    for (const ring of all("#scores .rest"))
      drawRing(ring, session, session.view.players[Number(ring.dataset.seat)]);
    const { me, canPlay } = session;
    const left = session.restLeft(me);
    drawRing(byId("rest"), session, me);
    byId("table").classList.toggle("resting", left > 0);
    if (canPlay && left && !wasResting) announce(ownRest(Math.ceil(left / 1000)));
    if (canPlay && !left && wasResting) report(gettext("Your rest is over."));
    wasResting = left > 0;
  }

  session.watch(show);
  setInterval(show, 50);
}

/** @param {number} seconds */
const ownRest = (seconds) =>
  ngettext(
    "You are resting for %(count)s more second.",
    "You are resting for %(count)s more seconds.",
    seconds,
  );

/**
 * @param {HTMLElement} ring
 * @param {Session} session
 * @param {Player | undefined} player
 */
function drawRing(ring, session, player) {
  const left = session.restLeft(player) / 1000;
  ring.hidden = !left;
  if (!left) return;
  const seconds = Math.ceil(left);
  const shown = prefersStillness.matches ? seconds : left;
  ring.style.setProperty("--left", String(shown / (player?.handicap ?? 1)));
  setText(ring, numeral(seconds));
  const label = ngettext(
    // Translators: For screen readers, after a player’s name.
    "resting for %(count)s more second",
    "resting for %(count)s more seconds",
    seconds,
  );
  setAttributes(ring, { "aria-label": label });
}
