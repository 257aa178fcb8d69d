// The end of a game, and the way on to the next.

import { byId, element, setAttributes, setText } from "./dom.js";
import { showStandings } from "./scores.js";
import { play } from "./sounds.js";
import { returnToEvent, showSummary } from "./summary.js";
import { clockTime, counted, listed, seconds } from "./words.js";

/** @import { Session } from "./session.js" */

/** No longer than a countdown, or a quick host would start without the others. */
const FOLLOW_AFTER_SECONDS = 3;

/** @param {Session} session */
export function startResult(session) {
  session.watch((events, previous) => {
    const { view, isSeated } = session;
    byId("result").hidden = !view.ended_at;
    if (!view.ended_at) return;
    setText(byId("result-title"), headline(session));
    setText(byId("result-detail"), howItEnded(session));
    showStandings(session);
    byId("go-home").hidden ||= isSeated && view.arranged;
    byId("play-again").hidden = !isSeated || view.sealed || view.arranged;
    setText(
      byId("play-again"),
      view.next_game && view.players.length > 1 && !session.isKeeper
        ? "Join the next game"
        : "Play again",
    );
    byId("review").hidden = byId("replay").hidden = view.sealed || !view.started_at;
    const hasJustPlayed = isSeated && !previous.ended_at;
    if (view === previous || !previous.ended_at) showSummary(view, hasJustPlayed);
    if (hasJustPlayed && view.tournament) returnToEvent(view.tournament);
    byId("watch-next").hidden = isSeated || !view.next_game;
    if (view.next_game) setAttributes(byId("watch-next"), { href: `/games/${view.next_game}/` });

    if (!previous.ended_at) {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      byId("result-title").focus();
      play("end");
    }
    const asker = events.find(({ type }) => type === "again")?.seat ?? -1;
    if (view.next_game && !previous.next_game && !session.movesFor(asker)) follow(session, asker);
  });
}

/** @param {Session} session */
function headline({ view, me }) {
  if (view.called_off) return "This game was called off";
  if (!view.started_at) return "This room has closed";
  if (view.status === "abandoned") return "The game was abandoned";
  if (view.players.length === 1) {
    const [{ sets, resigned, turns }] = view.players;
    if (turns && !resigned && view.ending !== "time_up")
      return `Finished in ${counted(turns, "turn")}`;
    if (view.daily && view.ending === "time_up") return "The day has closed";
    return resigned ? "Game over" : `${counted(sets, "set")} in ${clockTime(duration(view))}`;
  }
  const winners = view.players.filter(({ rank }) => rank === 1);
  const names = winners.map((player) => (player === me ? "you" : player.name));
  if (winners.length > 3) return `A tie between ${winners.length} players`;
  if (winners.length > 1) return `A tie: ${listed(names)}`;
  return winners[0] === me ? "You win!" : `${names[0]} wins`;
}

/** @param {View} view */
const duration = (view) =>
  Date.parse(view.ended_at ?? "") - Date.parse(view.started_at ?? "") + (view.penalty_ms ?? 0);

/** @param {Session} session */
function howItEnded({ view, me }) {
  if (view.called_off) return "The tournament has gone on without it, or has ended.";
  if (!view.started_at) return "Everybody left, or nobody started the game in time.";
  const left = view.table.filter(Boolean).length;
  const alone = view.players.length === 1;
  /** @type {Record<string, string>} */
  const reasons = {
    announced: `${view.players[view.announcements?.at(-1)?.seat ?? 0].name} rightly announced that no set was left, and took the last ${counted(left, "card")}.`,
    played_out:
      left && view.announcements
        ? "No set is left, and nobody could announce it."
        : view.found
          ? "Every set was found."
          : left
            ? `The deck is empty, and the last ${counted(left, "card")} hold no set${view.rules.chain ? " that continues the chain" : ""}.`
            : "Every card was taken.",
    table_full: "The table is full, and holds no set.",
    target: `The target of ${view.rules.target} was reached.`,
    time_up: "Time ran out.",
    resigned: whoResigned(view, me),
    abandoned: "Nobody made a move for too long.",
  };
  const { sets, resigned } = view.players[0];
  const pace =
    alone && sets && !resigned && !view.announcements && view.ending !== "time_up"
      ? ` That is ${seconds(duration(view) / sets)} a set.`
      : "";
  const penalty = view.penalty_ms
    ? ` The time includes ${view.penalty_ms / 1000} s for wrong claims.`
    : "";
  const erred =
    alone && view.announcements?.some(({ sets }) => sets) ? " One announcement was wrong." : "";
  const hints = view.players.reduce((sum, player) => sum + player.hints, 0);
  return `${reasons[view.ending ?? ""] ?? ""}${pace}${penalty}${erred}${hints ? ` Played with ${counted(hints, "hint")}.` : ""}`;
}

/**
 * A player who is still marked as away never came to the table, and was resigned by the clock.
 * @param {View} view
 * @param {Player | undefined} me
 */
function whoResigned({ players }, me) {
  const last = players.find(({ resigned }) => !resigned);
  const gone = players.filter(({ resigned }) => resigned);
  if (!last || !gone.length) return "It was not played to the end.";
  if (me?.resigned) return me.away ? "You did not come in time." : "You resigned.";
  if (gone.length === 1)
    return gone[0].away ? `${gone[0].name} did not come in time.` : `${gone[0].name} resigned.`;
  if (gone.some(({ away }) => away)) return "The other players resigned or did not come in time.";
  return last === me ? "Everybody else resigned." : `Everybody but ${last.name} resigned.`;
}

/**
 * Takes this page along to the game that somebody else has opened.
 * @param {Session} session
 * @param {number} asker
 */
function follow(session, asker) {
  const [notice, stay, home] = [byId("following"), byId("stay"), byId("go-home")];
  // Hidden from screen readers, which would otherwise read the notice out every second.
  const count = element("span", { "aria-hidden": "true" });
  const action = session.me ? "You join them" : "You follow them";
  notice.replaceChildren(
    element("strong", {}, `${session.nameOf(asker)} wants to play again.`),
    ` ${action} in a moment.`,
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
    byId(session.me ? "play-again" : "watch-next").click();
  };
  const timer = setInterval(tick, 1000);
  stay.onclick = () => show(false);
  show(true);
  notice.scrollIntoView({ block: "nearest" });
  tick();
  play("joined");
}
