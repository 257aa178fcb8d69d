// Says that another player has lost their connection, what that means, and that they are back.

import { listOfNames } from "./formats.js";
import { gettext, ngettext } from "./i18n.js";
import { showScores } from "./scores.js";
import { report } from "./status.js";

/** @import { Session } from "./session.js" */

/** @type {(number | null)[]} The users whom the table was last said to be without. */
let told = [];

/** @param {Session} session */
export function tellOfConnections(session) {
  const { view, lost } = session;
  if (view.status !== "playing") return;
  const others = view.players.filter(({ seat, resigned }) => !resigned && !session.isMine(seat));
  const gone = others.filter(({ user_id }) => lost.includes(user_id));
  const back = others.filter((each) => told.includes(each.user_id) && !gone.includes(each));
  const isNews = gone.some(({ user_id }) => !told.includes(user_id));
  told = gone.map(({ user_id }) => user_id);
  if (isNews) {
    report(
      ngettext(
        // Translators: One name, or a list of names.
        "%(names)s has lost the connection.",
        "%(names)s have lost the connection.",
        gone.length,
        namesOf(gone),
      ),
      whatHappensNext(view, gone.length),
    );
  } else if (back.length)
    report(ngettext("%(names)s is back.", "%(names)s are back.", back.length, namesOf(back)));
  if (isNews || back.length) showScores(session, view);
}

/** @param {Player[]} players */
const namesOf = (players) => ({ names: listOfNames(players.map(({ name }) => name)) });

/**
 * No rule knows of connections: nobody forfeits, and no clock stops.
 * @param {View} view
 * @param {number} gone How many players.
 */
function whatHappensNext({ rules }, gone) {
  if (rules.play === "memory")
    return ngettext(
      // Translators: About the players who have lost the connection. “s” is for seconds.
      "Their turn passes after %(seconds)s s.",
      "Their turns pass after %(seconds)s s.",
      gone,
      { seconds: rules.turn_seconds ?? 0 },
    );
  return [
    gettext("The game goes on."),
    rules.extra_cards === "agreed"
      ? gettext("If no set is left, ask for cards: they come after a wait.")
      : "",
    // Translators: About one player who has lost the connection, or several.
    ngettext("They can come back.", "They can come back.", gone),
  ];
}
