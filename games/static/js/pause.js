// What the table shows during a pause: who made it, and the way back into the game.

import { byId, setText } from "./dom.js";
import { gettext, locale } from "./i18n.js";
import { answer, explainRefusal, forget } from "./status.js";

/** @import { Session } from "./session.js" */

const WEEKDAY_AND_TIME = /** @type {const} */ ({
  weekday: "long",
  hour: "numeric",
  minute: "2-digit",
});

/** @param {Session} session */
export function startPause(session) {
  const panel = byId("paused");
  /** @type {Element | null} */
  let focusedBefore = null;
  byId("resume").addEventListener("click", () => session.send("resume").then(explainRefusal));

  session.watch(() => {
    const { paused, pause_ends_at } = session.view;
    const hasChanged = panel.hidden === paused;
    const hadFocus = panel.contains(document.activeElement);
    panel.hidden = !paused;
    byId("table").classList.toggle("is-paused", paused);
    if (!paused) {
      if (hadFocus && focusedBefore instanceof HTMLElement) focusedBefore.focus();
      return;
    }
    byId("resume").hidden = !session.isInPlay || session.view.paused_by === null;
    setText(byId("paused-title"), whoPaused(session));
    byId("paused-until").hidden = Boolean(session.view.lesson);
    const time = new Date(pause_ends_at ?? "").toLocaleString(locale, WEEKDAY_AND_TIME);
    // Translators: The time is such as “Monday 14:05”.
    setText(byId("paused-until"), gettext("The game is kept until %(time)s.", { time }));
    if (!hasChanged) return;
    // What was last said may name cards.
    answer(gettext("The game is paused."));
    forget();
    focusedBefore = document.activeElement;
    // Not the button, or a Space that was meant as a call would end somebody else's pause.
    if (!document.querySelector("#chat :focus")) byId("paused-title").focus();
  });
}

/** @param {Session} session */
function whoPaused(session) {
  const seat = session.view.paused_by;
  if (session.view.lesson) return gettext("Your teacher has paused the game.");
  if (typeof seat !== "number") return gettext("The game is paused.");
  return session.movesFor(seat)
    ? gettext("You paused the game.")
    : gettext("%(name)s paused the game.", { name: session.nameOf(seat) });
}
