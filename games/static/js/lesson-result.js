// The result of a lesson's game blames nobody, and names no winner if the scores are hidden.

import { gettext, ngettext } from "./i18n.js";

/** @import { Session } from "./session.js" */

/**
 * Undefined where the usual words serve.
 * @param {Session} session
 * @returns {{headline: string, detail: string} | undefined}
 */
export function lessonResult({ view, me }) {
  if (!view.lesson) return;
  const wasCutShort = ["stopped", "abandoned", "resigned"].includes(view.ending ?? "");
  if (!wasCutShort && !view.scores_hidden) return;
  const total = view.players.reduce((sum, { sets }) => sum + sets, 0);
  const together =
    // Translators: The sets of everybody at one table.
    ngettext("This table found %(count)s set.", "This table found %(count)s sets.", total);
  if (!me || !view.started_at)
    return { headline: gettext("The game is over."), detail: total ? together : "" };
  const count = view.rules.cooperative ? total : me.sets;
  if (!count)
    return {
      headline: gettext("Good try!"),
      detail: gettext("Sets get easier to see with every game."),
    };
  const own = ngettext("You found %(count)s set.", "You found %(count)s sets.", count);
  return { headline: gettext("Well played!"), detail: view.rules.cooperative ? together : own };
}
