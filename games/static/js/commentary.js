// Turns the game's events into words and sounds.

import { cardName } from "./card-words.js";
import { wrongCost } from "./costs.js";
import { play } from "./sounds.js";
import { announce, answer, report } from "./status.js";
import { counted, seconds, signed } from "./words.js";

/** @import { Session } from "./session.js" */

const SCORES_ANNOUNCED = 5;

/** @param {Session} session */
export function startCommentary(session) {
  session.watch((events, previous) => {
    const { view } = session;
    if (view.rules.play === "memory" && view.status !== "waiting") return;
    const turned =
      view === previous || view.status !== previous.status || view.starts_at !== previous.starts_at;
    // No events come with the view after a break, and what was said before it may no longer hold.
    if (turned || (!events.length && String(view.table) !== String(previous.table)))
      report(...prompt(session));
    for (const event of events) comment(session, event, events);
    announceChanges(session, previous);
  });
}

/**
 * @param {Session} session
 * @returns {[string, string | string[]]}
 */
function prompt({ view, me }) {
  if (view.ended_at) return ["", ""];
  if (view.status === "waiting") return ["Get ready.", "The cards are about to be dealt."];
  if (!me && view.sealed)
    return ["You are watching.", "The cards are hidden until everybody has played."];
  if (!me)
    return [
      "You are watching.",
      watcherCanJoinNext(view) ? "If they play again, you can join." : "",
    ];
  if (me.resigned) return ["You have resigned.", "The others play on."];
  if (view.rules.sets)
    return [`Find all ${counted(view.rules.sets, "set")}.`, "A card may be in several."];
  const goal = view.rules.target ? `First to ${view.rules.target} wins.` : "";
  if (view.rules.call_seconds) return ["See a set?", ["Press “Set!”, then pick its cards.", goal]];
  return ["Find a set.", [`Pick its ${view.rules.set_size} cards.`, goal]];
}

/**
 * Only several people get a waiting room from Play again, and it needs a seat to spare.
 * @param {View} view
 */
function watcherCanJoinNext(view) {
  const { players, rules } = view;
  if (view.arranged || view.keeper_id !== null || rules.late_join) return false;
  const people = players.filter(({ kind }) => kind !== "bot").length;
  return people > 1 && players.length < rules.max_players;
}

/**
 * @param {Session} session
 * @param {GameEvent} event
 * @param {GameEvent[]} events All those of the same update.
 */
function comment(session, event, events) {
  const name = session.nameOf(event.seat);
  const mine = session.isMine(event.seat);
  const cost = wrongCost(session.view);
  const price = event.points ? ` (${signed(event.points)})` : "";
  const extra = events.flatMap((each) => (each.type === "dealt" && each.extra ? each.cards : []));
  const dealt = `${counted(extra.length, "more card")} dealt.`;
  const stuck = extra.length ? `No set was left: ${dealt}` : "";
  const completed = event.completed_by ? `Both pairs need ${cardName(event.completed_by)}.` : "";
  switch (event.type) {
    case "started":
      return play("start");
    case "set":
      if (mine) answer("Set!", [`Found in ${seconds(event.took_ms)}.`, completed, stuck], "good");
      else report(`${name} ${session.view.found ? "found" : "took"} a set.`, stuck, event.cards);
      return play(mine ? "set" : "theirs");
    case "wrong":
      return mine || report(`${name} claimed wrongly${cost}.`);
    case "called":
      if (mine) answer("Your call.", "Pick the cards.", "good");
      else report(`${name} called.`, "They are picking.");
      return play("call");
    case "timeout":
      if (!mine) return report(`${name} ran out of time${cost}.`);
      answer(`Out of time${cost}.`, "Call when you have already seen the set.", "bad");
      return play("wrong");
    case "asked":
      if (extra.length) return report(`${name} asked for more cards${price}.`, dealt);
      return report(
        `${name} asked for more cards.`,
        "They come when everybody asks, or in 20 s if there is no set.",
      );
    case "dealt":
      return event.extra && event === events[0] && report("There was no set.", dealt);
    case "hint":
      return (mine ? answer : report)(
        `${name} asked for a hint.`,
        `A set has ${cardName(event.cards[0])} in it.`,
      );
    case "joined":
      return session.view.status === "playing" && report(`${name} joined.`);
    case "resigned":
      return report(`${name} resigned.`);
  }
}

/**
 * From the views and not the events, so that it is right after a break too.
 * @param {Session} session
 * @param {View} previous
 */
function announceChanges(session, previous) {
  const { view } = session;
  if (view.status !== "playing") return;
  const scored = view.players.filter(
    ({ seat, score }) => score !== (previous.players[seat]?.score ?? 0),
  );
  for (const { seat, score } of scored.slice(0, SCORES_ANNOUNCED)) {
    announce(`${session.nameOf(seat)}: ${signed(counted(score, "point"))}.`);
  }
  const fresh = view.table.filter((code) => code !== null && !previous.table.includes(code));
  if (fresh.length) announce(`New cards: ${fresh.map((code) => cardName(code ?? "")).join(", ")}.`);
}
