// What stands round the board: clock, deck, scores and the sets found.

import { FACE_DOWN } from "./card-codes.js";
import { byId, long, setAttributes, setText, shortenable } from "./dom.js";
import { clockTime, inARow } from "./formats.js";
import { showFound } from "./found.js";
import { gettext, ngettext, numeral } from "./i18n.js";
import { isForGame, shortcutOf } from "./keys.js";
import { preferences, setPreferences, watchPreferences } from "./preferences.js";
import { placeOfScore, showScores } from "./scores.js";
import { seatChip, seatClass } from "./seat-colors.js";
import { confirmForSeat } from "./seats.js";
import { play, vibrate } from "./sounds.js";
import { explainRefusal, report } from "./status.js";

/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

const RUNNING_OUT_MS = 10_000;
const REST_AFTER_MS = 150;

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
  confirmForSeat(session, "resign", () => true);
  byId("mute").addEventListener("click", () => setPreferences({ sound: !preferences.sound }));
  watchPreferences(() => setAttributes(byId("mute"), { "aria-pressed": !preferences.sound }));
  byId("pause").addEventListener("click", () => session.send("pause").then(explainRefusal));
  document.addEventListener("keydown", (event) => {
    const button = byId(session.view.paused ? "resume" : "pause");
    if (!isForGame(event) || event.repeat || button.hidden) return;
    if (shortcutOf(event) === "pause") button.click();
  });
  setInterval(() => showClocks(session), 100);

  session.watch((events, previous) => {
    const { view, me } = session;
    const { play, chain, late_join, max_players } = view.rules;
    byId("table").classList.toggle("lists-sets", play === "puzzle" || Boolean(view.missed?.length));
    byId("table").classList.toggle("watching", !session.isSeated);
    byId("chain").hidden = !chain;
    byId("ask-resign").hidden = !session.canPlay || Boolean(view.lesson);
    byId("pause").hidden = !session.canPlay || !view.may_pause;
    const isIn = me?.resigned === false && !view.ended_at;
    document.getElementById("give-up")?.toggleAttribute("hidden", !isIn);
    if (view.starts_at && (view === previous || !previous.starts_at))
      report(gettext("Get ready."), gettext("The cards are about to be dealt."));
    byId("late-join").hidden = !(
      // A rematch that starts by itself leaves a watcher only its countdown in which to join.
      (view.status === "playing" ? late_join && !view.paused : view.auto_start) &&
      !me &&
      view.players.length < max_players &&
      !view.seats_reserved
    );
    setText(byId("resign-note"), resignNote(view));
    for (const { type, slot, cards } of events) {
      // The card that completes a set is gone from the view, but must be seen to turn up.
      if (type !== "flipped" || view.table[slot]) continue;
      const table = previous.table.map((card, index) => (index === slot ? cards[0] : card));
      board.show(table, table.length, view.rules.pack);
    }
    const sets = events.filter(({ type }) => type === "set");
    const surround = () => showSurroundings(session, previous, board);
    // In a race the cards get a frame to themselves, and the rest follows while they fly.
    // Otherwise the rest comes first, since cards are fitted to the room left and fly into lists.
    const isRacing = play === "race" && !view.ended_at && view.seq === previous.seq + 1;
    if (sets.length && isRacing) setTimeout(surround, REST_AFTER_MS);
    else surround();
    for (const set of sets) awardSet(session, board, set);
    showCards(view, board, lastSet);
  });
}

/**
 * @param {Session} session
 * @param {View} previous
 * @param {Board} board
 */
function showSurroundings(session, previous, board) {
  const { view } = session;
  // A phone has room for the table's number only beside the scores.
  const which = whichTable(view);
  byId("deck").replaceChildren(which && long(`${which} · `), ...shortenable(progress(view)));
  setText(byId("table-number"), which);
  showClocks(session);
  showScores(session, previous);
  showFound(session);
  showDeck(view, board);
}

/**
 * @param {View} view
 * @param {Board} board
 */
function showDeck({ rules, deck_left, ended_at }, board) {
  const pile = byId("pile");
  pile.hidden = rules.play !== "race" || Boolean(ended_at);
  pile.dataset.left = numeral(deck_left);
  pile.style.setProperty("--left", String(deck_left / rules.pack_size));
  board.deck = pile;
}

/**
 * @param {Session} session
 * @param {Board} board
 * @param {GameEvent} set
 */
function awardSet(session, board, { seat, cards, slots }) {
  const { rules, players, found } = session.view;
  const mine = session.movesFor(seat);
  const row = found && byId("found").querySelector(".newest .card-row");
  const to = row ? row.getBoundingClientRect() : placeOfScore(seat);
  const sign = mine ? undefined : () => seatChip(players[seat]);
  board.take(cards, { to, className: seatClass(seat), sign }, slots);
  if (!mine) return;
  vibrate("set");
  // Cards that lie face up get their verdict from the picker.
  if (rules.face_down || rules.play === "memory") board.flash(cards, "ok");
}

/**
 * @param {View} view
 * @param {Board} board
 * @param {Board} lastSet
 */
function showCards(view, board, lastSet) {
  const { pack_size, table: size = pack_size, set_size, chain, pack, play } = view.rules;
  board.mayCloseGaps = play === "race" && !view.rules.face_down;
  // In a memory game, where the last cards lay is the very thing that people want to see.
  if (view.ended_at && (play !== "memory" || !view.table.some(Boolean)))
    board.show(view.table.filter(Boolean), 0, pack);
  else board.show(view.starts_at ? Array(size).fill(FACE_DOWN) : view.table, size, pack);
  if (chain) lastSet.show(view.last_set ?? [], set_size, pack);
  setText(
    byId("chain-note"),
    view.ended_at
      ? gettext("The last set")
      : view.last_set
        ? // Translators: Over the cards of the last set, some of which the next set must reuse.
          ngettext("Use %(count)s of these", "Use %(count)s of these", chain ?? 0)
        : gettext("The last set goes here"),
  );
}

/** @param {View} view */
function resignNote({ players, daily, sealed, rules }) {
  if (players.length > 1 && rules.cooperative) return gettext("The others play on.");
  if (players.length > 1 && rules.free_mistakes) return gettext("You can play again afterwards.");
  if (players.length > 1)
    return gettext("You cannot come back in. Anybody who plays on ranks above you.");
  const ends = daily
    ? gettext("This ends your one attempt, unranked.")
    : gettext("This ends the game.");
  if (rules.play === "race") return ends;
  if (!sealed) return inARow(ends, gettext("The sets that are left will be shown."));
  return inARow(
    ends,
    daily
      ? gettext("The sets that are left will be shown when the day has closed.")
      : gettext("The sets that are left will be shown when the round is over."),
  );
}

/** @param {View} view */
const whichTable = ({ rules: { tables: total }, table_number: number = 1 }) =>
  total ? gettext("Table %(number)s of %(total)s", { number, total }) : "";

/** @param {View} view */
function progress({ rules, found, deck_left, table, ending }) {
  if (found)
    // Translators: A phone leaves out what is in square brackets. The rest must be very short.
    return ngettext(
      "%(found)s of %(count)s[ set found]",
      "%(found)s of %(count)s[ sets found]",
      rules.sets ?? 0,
      { found: found.length },
    );
  if (ending === "announced") return "";
  if (rules.play === "memory") {
    const left = table.length ? table.filter(Boolean).length : rules.pack_size;
    // Translators: A phone leaves out what is in square brackets. The rest must be very short.
    return ngettext("%(count)s [card ]left", "%(count)s [cards ]left", left);
  }
  // Translators: A phone leaves out what is in square brackets. The rest must be very short.
  return ngettext(
    "%(count)s [card ]left[ in the deck]",
    "%(count)s [cards ]left[ in the deck]",
    deck_left,
  );
}

/** @param {Session} session */
function showClocks(session) {
  const { starts_at, started_at, ends_at, ended_at, penalty_ms = 0 } = session.view;
  const countdown = byId("countdown");
  countdown.hidden = !starts_at;
  const count = starts_at ? String(Math.max(1, Math.ceil(session.msUntil(starts_at) / 1000))) : "";
  if (count && count !== countdown.textContent) play("tick");
  setText(countdown, count);

  // A daily's limit is only the end of its day.
  const left = ends_at && !ended_at && !session.view.daily ? session.msUntil(ends_at) : null;
  let shown = 0;
  if (started_at && ended_at) shown = Date.parse(ended_at) - Date.parse(started_at);
  else if (left !== null) shown = left + 999;
  else if (started_at) shown = -session.msUntil(started_at);
  setText(byId("clock"), clockTime(shown + (left === null ? penalty_ms : 0)));
  byId("clock").classList.toggle("running-out", left !== null && left < RUNNING_OUT_MS);
}
