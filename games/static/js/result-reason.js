// Why a game ended, as one sentence.

import { gettext, ngettext } from "./i18n.js";

/**
 * @param {View} view
 * @param {Player | undefined} me
 */
export function whyItEnded(view, me) {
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
