// What stands round the board: clock, deck, scores and the sets found.

import { cardRow, FACE_DOWN } from "./cards.js";
import { byId, element, redraw, setAttributes, setText } from "./dom.js";
import { preferences, setPreferences, watchPreferences } from "./preferences.js";
import { play } from "./sounds.js";
import { clockTime, seconds, signed } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

const RUNNING_OUT_MS = 10_000;

/**
 * @param {Session} session
 * @param {Board} board
 */
export function startTable(session, board) {
  byId("confirm-resign").addEventListener("click", () => session.send("resign"));
  byId("mute").addEventListener("click", () => setPreferences({ sound: !preferences.sound }));
  watchPreferences(() => setAttributes(byId("mute"), { "aria-pressed": !preferences.sound }));
  setInterval(() => showClocks(session), 100);

  session.watch((_events, previous) => {
    const { view } = session;
    const size = view.rules.table;
    if (view.ended_at) board.show(view.table.filter(Boolean), 0);
    else board.show(view.starts_at ? Array(size).fill(FACE_DOWN) : view.table, size);
    byId("ask-resign").hidden = !session.canPlay;
    byId("deck").replaceChildren(
      `${view.deck_left} `,
      element("span", { class: "long" }, "cards "),
      "left",
      element("span", { class: "long" }, " in the deck"),
    );
    showClocks(session);
    showScores(session, previous);
    showFound(session);
  });
}

/** @param {Session} session */
function showClocks(session) {
  const { starts_at, started_at, ends_at, ended_at } = session.view;
  const countdown = byId("countdown");
  countdown.hidden = !starts_at;
  const count = starts_at ? String(Math.max(1, Math.ceil(session.msUntil(starts_at) / 1000))) : "";
  if (count && count !== countdown.textContent) play("tick");
  setText(countdown, count);

  const left = ends_at && !ended_at ? session.msUntil(ends_at) : null;
  let shown = 0;
  if (started_at && ended_at) shown = Date.parse(ended_at) - Date.parse(started_at);
  else if (left !== null) shown = left + 999;
  else if (started_at) shown = -session.msUntil(started_at);
  setText(byId("clock"), clockTime(shown));
  byId("clock").classList.toggle("running-out", left !== null && left < RUNNING_OUT_MS);
}

/**
 * @param {Session} session
 * @param {View} previous
 */
function showScores(session, previous) {
  const { players } = session.view;
  // Leaders first, but the player's own score never scrolls out of a long list.
  const pinned = (/** @type {Player} */ player) =>
    Number(players.length > 3 && session.isMine(player.seat));
  const order = [...players].sort(
    (a, b) => pinned(b) - pinned(a) || Number(a.resigned) - Number(b.resigned) || b.score - a.score,
  );
  redraw(byId("scores"), order, () =>
    order.map(({ seat, name, score, resigned }) => {
      const mine = session.isMine(seat);
      const changed = score !== (previous.players[seat]?.score ?? 0);
      return element(
        "li",
        { class: resigned ? "resigned" : "" },
        element("bdi", { class: mine ? "long" : "" }, name),
        mine &&
          element(
            "span",
            {},
            element("span", { class: "long" }, "("),
            "you",
            element("span", { class: "long" }, ")"),
          ),
        resigned && element("span", { class: "visually-hidden" }, "resigned"),
        element("strong", { class: changed ? "changed" : "" }, signed(score)),
      );
    }),
  );
}

/** @param {Session} session */
function showFound({ view }) {
  const sets = (view.recent_sets ?? [])
    .map((set) => ({ ...set, name: view.players[set.seat].name }))
    .reverse();
  redraw(byId("found"), sets, () => {
    if (!sets.length) return [element("li", { class: "muted" }, "No set has been found yet.")];
    return sets.map(({ name, cards, took_ms }) => {
      const time = element("span", { class: "muted" }, `· ${seconds(took_ms)}`);
      return element("li", {}, element("p", {}, element("bdi", {}, name), time), cardRow(cards));
    });
  });
}
