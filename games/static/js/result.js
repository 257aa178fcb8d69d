// The end of a game, and the way on to the next.

import { byId, element, setAttributes, setText } from "./dom.js";
import {
  clockTime,
  inARow,
  listOfNames,
  preciseSeconds,
  SENTENCE_GAP,
  seconds,
} from "./formats.js";
import { gentleResult } from "./gentle-result.js";
import { gettext, ngettext } from "./i18n.js";
import { lessonResult } from "./lesson-result.js";
import { showStandings } from "./scores.js";
import { play } from "./sounds.js";
import { returnToEvent, showSummary } from "./summary.js";

/** @import { Session } from "./session.js" */

/** No longer than a countdown, so that a watcher sees the deal. */
const FOLLOW_AFTER_SECONDS = 3;

/**
 * @param {Session} session
 * @param {View} since The last view before the end, unless the page was opened after it.
 */
export function startResult(session, since) {
  session.watch((events, previous) => {
    const { view, isSeated } = session;
    byId("result").hidden = !view.ended_at;
    if (!view.ended_at) return;
    const kindly = lessonResult(session) ?? gentleResult(session);
    setText(byId("result-title"), kindly?.headline ?? headline(session));
    setText(byId("result-detail"), kindly?.detail ?? howItEnded(session));
    showStandings(session);
    byId("standings").hidden ||= isTeam(view);
    byId("go-home").hidden ||= isSeated && view.arranged && !view.lesson;
    byId("play-again").hidden = !isSeated || !view.rematch;
    byId("review").hidden = byId("replay").hidden = view.sealed || !view.started_at;
    const hasJustPlayed = isSeated && !previous.ended_at;
    // Somebody who looks up an old lesson's game has nothing to wait for.
    if (hasJustPlayed) byId("wait-for-teacher").hidden = !view.lesson;
    if (view === previous || !previous.ended_at) showSummary(view, hasJustPlayed);
    if (hasJustPlayed && view.tournament) returnToEvent(view.tournament);
    byId("watch-next").hidden = isSeated || !view.next_game;
    if (view.next_game) setAttributes(byId("watch-next"), { href: `/games/${view.next_game}/` });

    if (!previous.ended_at) {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      if (!document.querySelector("#chat :focus")) byId("result-title").focus();
      play("end");
    }
    const asker = events.find(({ type }) => type === "again")?.seat ?? -1;
    if (view.next_game && !previous.next_game && !session.movesFor(asker)) {
      play("joined");
      // A player is never taken along: to sit down is to agree, and may start the game.
      if (!isSeated) follow(session, asker);
    }
    if (isSeated && view.rematch) {
      import("./sitting.js").then(({ playAgainOnEnter, showSitting }) => {
        if (view === previous || !previous.ended_at) playAgainOnEnter();
        showSitting(view.id, byId("sitting"));
      });
    }
  }, since);
}

/** @param {Session} session */
function headline({ view, me }) {
  const isNoShow = view.started_at && !view.arranged && view.players.some(({ away }) => away);
  if (view.called_off || isNoShow) return gettext("This game was called off");
  if (!view.started_at) return gettext("This room has closed");
  if (view.status === "abandoned") return gettext("The game was abandoned");
  if (view.players.length === 1) {
    const [{ sets, resigned, turns }] = view.players;
    if (turns && !resigned && view.ending !== "time_up")
      return ngettext("Finished in %(count)s turn", "Finished in %(count)s turns", turns);
    if (view.daily && view.ending === "time_up") return gettext("The day has closed");
    return resigned
      ? gettext("Game over")
      : ngettext("%(count)s set in %(time)s", "%(count)s sets in %(time)s", sets, {
          time: clockTime(duration(view)),
        });
  }
  if (isTeam(view)) return isPraised(view) ? gettext("Well played, team!") : gettext("Game over");
  const winners = view.players.filter(({ rank }) => rank === 1);
  if (winners.length > 3)
    return ngettext(
      "A tie between %(count)s player",
      "A tie between %(count)s players",
      winners.length,
    );
  const names = listOfNames(winners.filter((each) => each !== me).map(({ name }) => name));
  const iWon = winners.some((each) => each === me);
  if (winners.length === 1)
    return iWon ? gettext("You win!") : gettext("%(name)s wins", { name: winners[0].name });
  // Translators: One or two names of players who share the first place with the reader.
  if (iWon) return gettext("You tie with %(names)s", { names });
  return gettext("A tie: %(names)s", { names });
}

/** @param {View} view */
const isTeam = ({ rules, players }) => Boolean(rules.cooperative) && players.length > 1;

/** @param {View} view */
const setsWon = ({ players }) => players.reduce((sum, { sets }) => sum + sets, 0);

/** @param {View} view */
const isPraised = (view) => setsWon(view) > 0 && view.ending !== "resigned";

/** @param {View} view */
const duration = (view) =>
  Date.parse(view.ended_at ?? "") - Date.parse(view.started_at ?? "") + (view.penalty_ms ?? 0);

/** @param {Session} session */
function howItEnded({ view, me }) {
  if (view.called_off) return gettext("The tournament has gone on without it, or has ended.");
  if (!view.started_at) return gettext("Everybody left, or nobody started the game in time.");
  const alone = view.players.length === 1;
  const sets = setsWon(view);
  const isComplete = !["resigned", "time_up", "abandoned"].includes(view.ending ?? "");
  const hasPace = (alone || isTeam(view)) && sets && isComplete && !view.announcements;
  const hints = view.players.reduce((sum, player) => sum + player.hints, 0);
  return inARow(
    isTeam(view) &&
      ngettext(
        "Together: %(count)s set in %(time)s.",
        "Together: %(count)s sets in %(time)s.",
        sets,
        { time: clockTime(duration(view)) },
      ),
    isTeam(view) &&
      !me &&
      gettext("The team: %(names)s.", { names: listOfNames(view.players.map(({ name }) => name)) }),
    whyItEnded(view, me),
    // Translators: The average time for each set, such as “12.5 s”.
    hasPace && gettext("That is %(time)s a set.", { time: preciseSeconds(duration(view) / sets) }),
    view.penalty_ms &&
      gettext("The time includes %(time)s for wrong claims.", {
        time: seconds(view.penalty_ms / 1000),
      }),
    // Translators: The player had announced “No more sets”.
    alone && view.announcements?.some(({ sets }) => sets) && gettext("One announcement was wrong."),
    (alone || isTeam(view)) &&
      view.paused_ms !== undefined &&
      gettext("A game that was paused sets no best."),
    hints &&
      !view.rules.free_mistakes &&
      ngettext("Played with %(count)s hint.", "Played with %(count)s hints.", hints),
  );
}

/**
 * @param {View} view
 * @param {Player | undefined} me
 */
function whyItEnded(view, me) {
  const left = view.table.filter(Boolean).length;
  switch (view.ending) {
    case "announced":
      return ngettext(
        "%(name)s rightly announced that no set was left, and took the last %(count)s card.",
        "%(name)s rightly announced that no set was left, and took the last %(count)s cards.",
        left,
        { name: view.players[view.announcements?.at(-1)?.seat ?? 0].name },
      );
    case "played_out":
      return whatWasLeft(view, left);
    case "table_full":
      return gettext("The table is full, and holds no set.");
    case "target":
      // Translators: The count is the score that wins.
      return gettext("The target of %(count)s was reached.", { count: view.rules.target ?? 0 });
    case "time_up":
      return gettext("Time ran out.");
    case "resigned":
      return whoResigned(view, me);
    case "stopped":
      return gettext("The teacher ended the game.");
    case "abandoned":
      return gettext("Nobody made a move for too long.");
  }
}

/**
 * @param {View} view
 * @param {number} left Cards on the table.
 */
function whatWasLeft({ announcements, found, rules }, left) {
  if (left && announcements) return gettext("No set is left, and nobody could announce it.");
  if (found) return gettext("Every set was found.");
  if (!left) return gettext("Every card was taken.");
  if (rules.chain)
    return ngettext(
      "The deck is empty, and the last %(count)s card holds no set that continues the chain.",
      "The deck is empty, and the last %(count)s cards hold no set that continues the chain.",
      left,
    );
  return ngettext(
    "The deck is empty, and the last %(count)s card holds no set.",
    "The deck is empty, and the last %(count)s cards hold no set.",
    left,
  );
}

/**
 * A player who is still marked as away never came to the table, and was resigned by the clock.
 * @param {View} view
 * @param {Player | undefined} me
 */
function whoResigned({ players, rules }, me) {
  const last = players.find(({ resigned }) => !resigned);
  const gone = players.filter(({ resigned }) => resigned);
  if (!last || !gone.length || rules.cooperative) return gettext("It was not played to the end.");
  if (me?.resigned)
    return me.away ? gettext("You did not come in time.") : gettext("You resigned.");
  const [{ name, away }] = gone;
  if (gone.length === 1)
    return away
      ? gettext("%(name)s did not come in time.", { name })
      : gettext("%(name)s resigned.", { name });
  if (gone.some(({ away }) => away))
    return gettext("The other players resigned or did not come in time.");
  return last === me
    ? gettext("Everybody else resigned.")
    : gettext("Everybody but %(name)s resigned.", { name: last.name });
}

/**
 * Takes a watcher along to the game that somebody else has opened.
 * @param {Session} session
 * @param {number} asker
 */
function follow(session, asker) {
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
