// What stands round the board: clock, deck, scores and the sets found.

import { FACE_DOWN } from "./cards.js";
import { byId, element, redraw, setAttributes, setText } from "./dom.js";
import { showFound } from "./found.js";
import { preferences, setPreferences, watchPreferences } from "./preferences.js";
import { play } from "./sounds.js";
import { clockTime, signed } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

const RUNNING_OUT_MS = 10_000;

/**
 * @param {Session} session
 * @param {Board} board
 * @param {Board} lastSet Beside the table, under the chain rule.
 */
export function startTable(session, board, lastSet) {
  // A clicked button must not take the focus, or the next Space would press it again.
  byId("table").addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
  byId("confirm-resign").addEventListener("click", () => session.send("resign"));
  byId("mute").addEventListener("click", () => setPreferences({ sound: !preferences.sound }));
  watchPreferences(() => setAttributes(byId("mute"), { "aria-pressed": !preferences.sound }));
  setInterval(() => showClocks(session), 100);

  session.watch((_events, previous) => {
    const { view, me } = session;
    const { play, chain, late_join, max_players } = view.rules;
    byId("table").dataset.play = play;
    byId("chain").hidden = !chain || Boolean(view.ended_at);
    byId("ask-resign").hidden = !session.canPlay;
    byId("late-join").hidden = !(
      late_join &&
      !me &&
      view.status === "playing" &&
      view.players.length < max_players &&
      !view.sealed
    );
    showCards(view, board, lastSet);
    byId("deck").replaceChildren(...progress(view));
    showClocks(session);
    showScores(session, previous);
    showFound(session);
  });
}

/**
 * @param {View} view
 * @param {Board} board
 * @param {Board} lastSet
 */
function showCards(view, board, lastSet) {
  const { table: size, set_size, chain, pack } = view.rules;
  const turns = "orientation" in pack;
  if (view.ended_at) board.show(view.table.filter(Boolean), 0, turns);
  else board.show(view.starts_at ? Array(size).fill(FACE_DOWN) : view.table, size, turns);
  if (chain) lastSet.show(view.last_set ?? [], set_size, turns);
  setText(byId("chain-note"), view.last_set ? `Use ${chain} of these` : "The last set goes here");
}

/** @param {View} view */
function progress({ rules, found, deck_left }) {
  const long = (/** @type {string} */ text) => element("span", { class: "long" }, text);
  if (found) return [`${found.length} of ${rules.sets}`, long(" sets found")];
  return [`${deck_left} `, long("cards "), "left", long(" in the deck")];
}

/** @param {Session} session */
function showClocks(session) {
  const { starts_at, started_at, ends_at, ended_at, penalty_ms = 0 } = session.view;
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
  setText(byId("clock"), clockTime(shown + (left === null ? penalty_ms : 0)));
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
  byId("scores").style.setProperty("--players", String(players.length));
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
