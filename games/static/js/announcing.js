// "No more sets": the risk beforehand, and the reckoning if it was wrong.

import { byId, element, setAttributes, setText } from "./dom.js";
import { gettext, ngettext } from "./i18n.js";
import { confirmForSeat } from "./seats.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function startAnnouncing(session) {
  confirmForSeat(session, "announce", (player) => Boolean(player.may_announce));

  session.watch((_events, previous) => {
    const { view, me, isKeeper } = session;
    const { announcements, rules } = view;
    const button = byId("ask-announce");
    button.hidden =
      !announcements || Boolean(view.ended_at) || !(isKeeper || me?.resigned === false);
    if (!announcements) return;
    const may = view.players.some(
      (each) => session.movesFor(each.seat) && each.may_announce && !each.resigned,
    );
    setAttributes(button, { disabled: may && session.canPlay ? null : "" });

    const [gain, risk] = stakes(rules, view.table.filter(Boolean).length);
    setText(byId("announce-gain"), gain);
    setText(byId("announce-risk"), risk);

    const fresh = announcements.slice(previous.announcements?.length ?? 0);
    const own = fresh.find(({ seat, sets }) => sets && session.movesFor(seat));
    if (own && !view.ended_at) showReckoning(view, own);
  });
}

/**
 * @param {Rules} rules
 * @param {number} left Cards on the table.
 */
function stakes({ purity, set_size: size }, left) {
  if (purity === "pure")
    return [
      ngettext(
        "If no pure set is left, you take %(count)s card and the game ends.",
        "If no pure set is left, you take all %(count)s cards and the game ends.",
        left,
      ),
      ngettext(
        "If you are wrong, your pile loses %(count)s card, plus %(size)s for every pure set still there (as far as it goes), and you cannot announce again.",
        "If you are wrong, your pile loses %(count)s cards, plus %(size)s for every pure set still there (as far as it goes), and you cannot announce again.",
        left,
        { size },
      ),
    ];
  if (purity === "impure")
    return [
      ngettext(
        "If no impure set is left, you take %(count)s card and the game ends.",
        "If no impure set is left, you take all %(count)s cards and the game ends.",
        left,
      ),
      ngettext(
        "If you are wrong, your pile loses %(count)s card, plus %(size)s for every impure set still there (as far as it goes), and you cannot announce again.",
        "If you are wrong, your pile loses %(count)s cards, plus %(size)s for every impure set still there (as far as it goes), and you cannot announce again.",
        left,
        { size },
      ),
    ];
  return [
    ngettext(
      "If no set is left, you take %(count)s card and the game ends.",
      "If no set is left, you take all %(count)s cards and the game ends.",
      left,
    ),
    ngettext(
      "If you are wrong, your pile loses %(count)s card, plus %(size)s for every set still there (as far as it goes), and you cannot announce again.",
      "If you are wrong, your pile loses %(count)s cards, plus %(size)s for every set still there (as far as it goes), and you cannot announce again.",
      left,
      { size },
    ),
  ];
}

/**
 * @param {View} view
 * @param {Announcement} announcement
 */
function showReckoning({ rules, players }, { seat, sets, cards, penalty, lost }) {
  const { score } = players[seat];
  /** @type {[string, number][]} */
  const lines = [
    [
      ngettext(
        // Translators: A line of the sum that gives the penalty for a wrong “No more sets”.
        "%(count)s set left, overlapping ones too, × %(size)s",
        "%(count)s sets left, overlapping ones too, × %(size)s",
        sets,
        { size: rules.set_size },
      ),
      sets * rules.set_size,
    ],
    [
      ngettext("%(count)s card on the table, × 1", "%(count)s cards on the table, × 1", cards),
      cards,
    ],
    [gettext("The penalty, in cards"), penalty],
    [lost < penalty ? gettext("Paid: all that the pile had") : gettext("Paid from the pile"), lost],
    [gettext("The pile now"), score],
  ];
  const rows = lines.map(([label, value]) =>
    element("tr", {}, element("th", { scope: "row" }, label), element("td", {}, String(value))),
  );
  byId("reckoning-lines").replaceChildren(...rows);
  /** @type {HTMLDialogElement} */ (byId("reckoning")).showModal();
}
