// The end of a game, and the way on to the next.

import { throwConfetti } from "./confetti.js";
import { byId, setAttributes, setText } from "./dom.js";
import { follow } from "./following.js";
import { isTeam, moodOf } from "./result-mood.js";
import { showPicture } from "./result-picture.js";
import { resultWords } from "./result-words.js";
import { DEAF_MS, playAgainOnEnter, showSitting } from "./sitting.js";
import { play } from "./sounds.js";
import { showStandings } from "./standings.js";
import { showSummary } from "./summary.js";

/** @import { Mood } from "./result-mood.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {View} since The last view before the end, unless the page was opened after it.
 */
export function startResult(session, since) {
  if (session.isSeated) playAgainOnEnter();
  session.watch((events, previous) => {
    const { view, isSeated } = session;
    showBanner(session);
    showStandings(session);
    byId("standings").hidden ||= isTeam(view);
    offerWaysOn(session);

    const hasJustPlayed = isSeated && !previous.ended_at;
    if (!previous.ended_at) markTheMoment(moodOf(session));
    // Somebody who looks up an old lesson's game has nothing to wait for.
    if (hasJustPlayed) byId("wait-for-teacher").hidden = !view.lesson;
    if (view === previous || !previous.ended_at) showSummary(view, hasJustPlayed);

    const asker = events.find(({ type }) => type === "again")?.seat ?? -1;
    if (view.next_game && !previous.next_game && !session.movesFor(asker)) {
      play("joined");
      // A player is never taken along: to sit down is to agree, and may start the game.
      if (!isSeated) follow(session, asker);
    }
    if (isSeated && view.rematch) showSitting(view.id, byId("sitting"));
  }, since);
}

/** @param {Session} session */
export function showBanner(session) {
  const { headline, comfort = "", detail } = resultWords(session);
  document.body.classList.add("game-over");
  byId("result").hidden = false;
  showPicture(moodOf(session));
  setText(byId("result-title"), headline);
  setText(byId("result-comfort"), comfort);
  setText(byId("result-detail"), detail);
}

/** @param {Session} session */
function offerWaysOn({ view, isSeated }) {
  byId("go-home").hidden ||= isSeated && view.arranged && !view.lesson;
  byId("play-again").hidden = !isSeated || !view.rematch;
  byId("review").hidden = byId("replay").hidden = view.sealed || !view.started_at;
  byId("watch-next").hidden = isSeated || !view.next_game;
  if (view.next_game) setAttributes(byId("watch-next"), { href: `/games/${view.next_game}/` });
}

/** @param {Mood} mood Only for those who saw the game end, and so not after a reload. */
export function markTheMoment({ name, isFestive }) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (!document.querySelector("#chat :focus")) byId("result-title").focus();
  byId("result").classList.add("arriving");
  // A finger may still be on its way to a card, where there are buttons now.
  document.body.classList.add("deaf");
  setTimeout(() => document.body.classList.remove("deaf"), DEAF_MS);
  if (isFestive) throwConfetti(byId("result"));
  play(isFestive ? "won" : ["lost", "quiet"].includes(name) ? "over" : "end");
}
