// The result of a gentle game tells what a player found, and keeps quiet about mistakes and hints.

import { inARow } from "./formats.js";
import { gettext, ngettext } from "./i18n.js";

/** @import { Session } from "./session.js" */

/**
 * Undefined where the usual words serve.
 * @param {Session} session
 * @returns {{headline: string, detail: string} | undefined}
 */
export function gentleResult({ view, me }) {
  if (!view.rules.free_mistakes || view.rules.cooperative) return;
  if (!me || view.status !== "finished" || !view.started_at) return;
  const detail = me.sets
    ? ngettext("You found %(count)s set.", "You found %(count)s sets.", me.sets)
    : gettext("Sets get easier to see with every game.");
  if (view.players.length === 1)
    return { headline: me.sets ? gettext("Well done!") : gettext("Good try!"), detail };
  // A winner has the usual headline.
  if (me.rank === 1) return;
  const winners = view.players.filter(({ rank }) => rank === 1);
  return {
    headline: me.sets ? gettext("Well played!") : gettext("Good try!"),
    detail: inARow(
      winners.length === 1 && gettext("%(name)s won this time.", { name: winners[0].name }),
      detail,
    ),
  };
}
