// What the result says: a headline, a kind word for a loser, and the facts.

import { clockTime, inARow, listOfNames, preciseSeconds, seconds } from "./formats.js";
import { gentleResult } from "./gentle-result.js";
import { gettext, ngettext } from "./i18n.js";
import { lessonResult } from "./lesson-result.js";
import { isPraised, isTeam, moodOf, setsWon, wasCalledOff } from "./result-mood.js";
import { whyItEnded } from "./result-reason.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @returns {{headline: string, comfort?: string, detail: string}}
 */
export const resultWords = (session) =>
  lessonResult(session) ??
  gentleResult(session) ?? {
    headline: headline(session),
    comfort: comfort(session),
    detail: howItEnded(session),
  };

/** @param {Session} session */
function comfort(session) {
  const { view, me } = session;
  if (moodOf(session).name !== "lost" || !me?.sets || me.resigned) return "";
  const lead = Math.max(...view.players.map(({ score }) => score)) - me.score;
  // A memory game's score counts cards.
  const oneSet = view.rules.play === "memory" ? view.rules.set_size : 1;
  return inARow(
    // Translators: To a player who has lost by one set.
    lead <= oneSet ? gettext("So close!") : gettext("Well played!"),
    ngettext("You found %(count)s set.", "You found %(count)s sets.", me.sets),
  );
}

/** @param {Session} session */
function headline({ view, me }) {
  if (wasCalledOff(view)) return gettext("This game was called off");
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
export const duration = (view) =>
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
