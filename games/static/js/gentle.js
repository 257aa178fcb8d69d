// A gentle game: its hints come in steps, and one is offered to a player who is stuck.

import { FACE_DOWN } from "./card-codes.js";
import { byId, setAttributes, setText } from "./dom.js";
import { stepsFor } from "./hint-steps.js";
import { gettext } from "./i18n.js";
import { answer, report } from "./status.js";

/** @import { Actions } from "./actions.js" */
/** @import { Session } from "./session.js" */

const STALL_MS = 30_000;
const WRONG_PICKS_IN_A_STALL = 3;

/**
 * @param {Session} session
 * @param {Pick<Actions, "hintInWords">} actions
 */
export function startGentle(session, actions) {
  /** How many of the steps for the marked cards this player has been told. */
  let told = 0;
  let wrongPicks = 0;
  let stall = 0;

  /** @param {boolean} isOffered */
  const offer = (isOffered) => byId("hint").classList.toggle("offered", isOffered);

  function lookAfresh() {
    wrongPicks = 0;
    offer(false);
    clearTimeout(stall);
    stall = setTimeout(() => {
      const { hinted, rules } = session.view;
      if (!isHelped(session) || hinted?.length === rules.set_size) return;
      offer(true);
      // The player may still be working from the last hint's words.
      if (hinted?.length) return;
      report(gettext("Take your time."), gettext("Press “Hint” if you would like some help."));
    }, STALL_MS);
  }

  function tellNextStep() {
    const steps = stepsFor(session.view);
    const { headline, detail, cards } = steps[Math.min(told++, steps.length - 1)];
    answer(headline, detail, "", cards);
    lookAfresh();
  }

  actions.hintInWords = () => {
    const { view } = session;
    const isAllMarked = view.hinted?.length === view.rules.set_size;
    if (!isHelped(session) || (told >= stepsFor(view).length && !isAllMarked)) return false;
    tellNextStep();
    return true;
  };

  session.watch((events, previous) => {
    const { view } = session;
    byId("table").classList.toggle("gentle", Boolean(view.rules.free_mistakes));
    // A clock that decides nothing would only hurry the player.
    const isUnhurried = view.rules.free_mistakes && !view.ended_at && !needsClock(view);
    byId("table").classList.toggle("unhurried", Boolean(isUnhurried));
    // The rules can no longer change once the cards are dealt.
    if (view.rules.free_mistakes && view.started_at) wordResigningKindly();
    const hasMoved = (/** @type {"table" | "hinted" | "status"} */ part) =>
      String(view[part]) !== String(previous[part]);
    if (hasMoved("hinted")) told = 0;
    const isNewSearch = events.some(({ type }) => type === "set") || hasMoved("table");
    if (view === previous || isNewSearch || hasMoved("status")) lookAfresh();
    if (!isHelped(session)) return;
    for (const { type, seat } of events) {
      if (type === "hint" && view.hinted?.length) tellNextStep();
      if (type === "wrong" && session.isMine(seat)) wrongPicks += 1;
    }
    if (wrongPicks >= WRONG_PICKS_IN_A_STALL) offer(true);
  });
}

function wordResigningKindly() {
  // Translators: A button with which a beginner leaves a game before its end.
  const stop = gettext("Stop playing");
  setAttributes(byId("ask-resign"), { "aria-label": stop, title: stop });
  setText(byId("confirm-resign"), stop);
  setText(byId("resign-title"), gettext("Enough for now?"));
}

/**
 * Not while the cards are hidden, as in a pause.
 * @param {Session} session
 */
const isHelped = ({ view: { rules, table }, canPlay }) =>
  Boolean(canPlay && rules.hints && rules.free_mistakes && !table.includes(FACE_DOWN));

/** @param {View} view */
const needsClock = ({ rules }) => Boolean(rules.time_limit || rules.cooperative);
