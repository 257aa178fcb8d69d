// Turns the game's events into words and sounds.

import { FACE_DOWN } from "./card-codes.js";
import { cardName } from "./card-words.js";
import { wrongCost } from "./costs.js";
import { preciseSeconds, withCommas } from "./formats.js";
import { gettext, ngettext } from "./i18n.js";
import { preferences } from "./preferences.js";
import { play } from "./sounds.js";
import { announce, answer, report } from "./status.js";

/** @import { Session } from "./session.js" */

const SCORES_ANNOUNCED = 5;

/** @param {Session} session */
export function startCommentary(session) {
  session.watch((events, previous) => {
    const { view } = session;
    if (view.rules.play === "memory" || view.status === "waiting" || view.paused) return;
    const turned =
      view === previous || view.status !== previous.status || view.starts_at !== previous.starts_at;
    // No events come with the view after a break, and what was said before it may no longer hold.
    if (
      turned ||
      previous.paused ||
      (!events.length && String(view.table) !== String(previous.table))
    )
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
  // An event's organiser sees the cards of a sealed game.
  if (!me && view.sealed && view.table.every((card) => !card || card === FACE_DOWN))
    return [
      gettext("You are watching."),
      gettext("The cards are hidden until everybody has played."),
    ];
  if (!me)
    return [
      gettext("You are watching."),
      watcherCanJoinNext(view) ? gettext("If they play again, you can join.") : "",
    ];
  if (me.resigned) return [gettext("You have resigned."), gettext("The others play on.")];
  if (view.rules.sets)
    return [
      ngettext("Find %(count)s set.", "Find all %(count)s sets.", view.rules.sets),
      gettext("A card may be in several."),
    ];
  const { target, set_size, cooperative } = view.rules;
  // Translators: The count is a score.
  const race = target ? gettext("First to %(count)s wins.", { count: target }) : "";
  const goal = cooperative ? gettext("You play as one team.") : race;
  if (view.rules.call_seconds)
    return [gettext("See a set?"), [gettext("Press “Set!”, then pick its cards."), goal]];
  const how = view.rules.face_down
    ? ngettext("Turn up %(count)s card.", "Turn up %(count)s cards.", set_size)
    : ngettext("Pick its %(count)s card.", "Pick its %(count)s cards.", set_size);
  return [gettext("Find a set."), [how, goal]];
}

/**
 * Only several people get a waiting room from Play again, and it needs a seat to spare.
 * @param {View} view
 */
function watcherCanJoinNext(view) {
  const { players, rules } = view;
  if (!view.rematch || view.keeper_id !== null || rules.late_join) return false;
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
  const extra = events.flatMap((each) =>
    each.type === "dealt" && each.extra ? each.cards : [],
  ).length;
  const dealt = ngettext("%(count)s more card dealt.", "%(count)s more cards dealt.", extra);
  const stuck = extra
    ? ngettext(
        "No set was left: %(count)s more card dealt.",
        "No set was left: %(count)s more cards dealt.",
        extra,
      )
    : "";
  const after = [stuck, ...events.map((each) => whatMoved(each, session.view))];
  switch (event.type) {
    case "started":
      return play("start");
    case "set":
      if (mine) answer(gettext("Set!"), [...aboutOwnSet(session.view, event), ...after], "good");
      else if (session.view.found)
        report(gettext("%(name)s found a set.", { name }), after, event.cards);
      else report(gettext("%(name)s took a set.", { name }), after, event.cards);
      return play(mine ? "set" : "theirs");
    case "wrong":
      if (mine || session.view.rules.free_mistakes) return;
      // Translators: The cost is in points or seconds, such as “−1” or “+5 s”.
      if (cost) return report(gettext("%(name)s claimed wrongly (%(cost)s).", { name, cost }));
      return report(gettext("%(name)s claimed wrongly.", { name }));
    case "called":
      // Translators: The player has called “Set!”, and may now pick.
      if (mine) answer(gettext("Your call."), gettext("Pick the cards."), "good");
      else
        report(
          gettext("%(name)s called.", { name }),
          // Translators: “They” is the one player who has called.
          gettext("They are picking."),
        );
      return play("call");
    case "timeout":
      if (!mine)
        return report(
          cost
            ? gettext("%(name)s ran out of time (%(cost)s).", { name, cost })
            : gettext("%(name)s ran out of time.", { name }),
        );
      answer(
        cost ? gettext("Out of time (%(cost)s).", { cost }) : gettext("Out of time."),
        gettext("Call when you have already seen the set."),
        "bad",
      );
      return play("wrong");
    case "asked":
      if (extra) return report(whoAsked(mine, name, event.points), dealt);
      return report(
        whoAsked(mine, name, 0),
        gettext("They come when everybody asks, or in 20 s if there is no set."),
      );
    case "dealt":
      return event.extra && event === events[0] && report(gettext("There was no set."), dealt);
    case "hint": {
      // `gentle.js` has more to say.
      if (session.view.rules.free_mistakes && session.canPlay) return;
      // Translators: The card is such as “two solid red ovals”, in the nominative.
      const hint = gettext("A set has %(card)s in it.", { card: cardName(event.cards[0]) });
      if (mine) return answer(gettext("You asked for a hint."), hint);
      return report(gettext("%(name)s asked for a hint.", { name }), hint);
    }
    case "joined":
      if (session.view.status !== "playing") return;
      return report(mine ? gettext("You joined.") : gettext("%(name)s joined.", { name }));
    case "resigned":
      return report(mine ? gettext("You resigned.") : gettext("%(name)s resigned.", { name }));
  }
}

/**
 * @param {GameEvent} event
 * @param {View} view
 */
function whatMoved({ type }, { table_number: number = 1, rules: { tables: total = 1 } }) {
  if (type === "next_table") return gettext("Table %(number)s of %(total)s.", { number, total });
  return type === "shuffled" ? gettext("The cards changed places.") : "";
}

/**
 * @param {View} view
 * @param {GameEvent} event
 */
const aboutOwnSet = ({ rules }, { took_ms, completed_by }) => [
  rules.free_mistakes || preferences.focus_mode
    ? gettext("Well done!")
    : // Translators: The set was found in a time such as “2.5 s”.
      gettext("Found in %(time)s.", { time: preciseSeconds(took_ms) }),
  // Translators: The card is such as “two solid red ovals”, in the nominative.
  completed_by ? gettext("Both pairs need %(card)s.", { card: cardName(completed_by) }) : "",
];

/**
 * @param {boolean} mine
 * @param {string} name
 * @param {number} cost
 */
function whoAsked(mine, name, cost) {
  if (mine)
    return cost
      ? gettext("You asked for more cards (%(cost)s).", { cost })
      : gettext("You asked for more cards.");
  return cost
    ? gettext("%(name)s asked for more cards (%(cost)s).", { name, cost })
    : gettext("%(name)s asked for more cards.", { name });
}

/**
 * From the views and not the events, so that it is right after a break too.
 * @param {Session} session
 * @param {View} previous
 */
function announceChanges(session, previous) {
  const { view } = session;
  if (view.status !== "playing") return;
  if (!(preferences.focus_mode && session.isSeated)) announceScores(session, previous);
  const old = view.table_number === previous.table_number ? previous.table : [];
  const fresh = view.table.filter((code) => code !== null && !old.includes(code));
  const cards = withCommas(fresh.map((code) => cardName(code ?? "")));
  if (cards && !view.rules.face_down) announce(gettext("New cards: %(cards)s.", { cards }));
}

/**
 * @param {Session} session
 * @param {View} previous
 */
function announceScores(session, previous) {
  const { view } = session;
  const { team_score: team } = view;
  if (team !== previous.team_score && team !== undefined)
    announce(ngettext("Team: %(count)s point.", "Team: %(count)s points.", team));
  const shown = view.players.filter(({ seat }) => !view.scores_hidden || session.isMine(seat));
  const scored = shown.filter(
    ({ seat, score }) => team === undefined && score !== (previous.players[seat]?.score ?? 0),
  );
  for (const { seat, name, score } of scored.slice(0, SCORES_ANNOUNCED)) {
    announce(
      session.isMine(seat)
        ? ngettext("You: %(count)s point.", "You: %(count)s points.", score)
        : ngettext("%(name)s: %(count)s point.", "%(name)s: %(count)s points.", score, { name }),
    );
  }
}
