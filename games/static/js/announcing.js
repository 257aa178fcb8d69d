// "No more sets": the risk beforehand, and the reckoning if it was wrong.

import { byId, element, setAttributes, setText } from "./dom.js";
import { confirmForSeat } from "./seats.js";
import { counted } from "./words.js";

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

    const left = view.table.filter(Boolean).length;
    const kind = rules.purity === "any" ? "set" : `${rules.purity} set`;
    setText(
      byId("announce-gain"),
      `If no ${kind} is left, you take all ${counted(left, "card")} and the game ends.`,
    );
    setText(
      byId("announce-risk"),
      `If you are wrong, your pile loses ${counted(left, "card")}, plus ${rules.set_size} for every ${kind} still there (as far as it goes), and you cannot announce again.`,
    );

    const fresh = announcements.slice(previous.announcements?.length ?? 0);
    const own = fresh.find(({ seat, sets }) => sets && session.movesFor(seat));
    if (own && !view.ended_at) showReckoning(view, own);
  });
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
      `${counted(sets, "set")} left, overlapping ones too, × ${rules.set_size}`,
      sets * rules.set_size,
    ],
    [`${counted(cards, "card")} on the table, × 1`, cards],
    ["The penalty, in cards", penalty],
    [lost < penalty ? "Paid: all that the pile had" : "Paid from the pile", lost],
    ["The pile now", score],
  ];
  const rows = lines.map(([label, value]) =>
    element("tr", {}, element("th", { scope: "row" }, label), element("td", {}, String(value))),
  );
  byId("reckoning-lines").replaceChildren(...rows);
  /** @type {HTMLDialogElement} */ (byId("reckoning")).showModal();
}
