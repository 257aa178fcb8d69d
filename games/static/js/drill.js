// A drill: table after table, each with one set. The server deals, judges and keeps the time.

import { Board } from "./board.js";
import { FACE_DOWN } from "./card-codes.js";
import { cardName, sentencesOf } from "./card-words.js";
import { cardRow } from "./cards.js";
import { byId, setText } from "./dom.js";
import { clockTime, preciseSeconds, seconds, withCommas } from "./formats.js";
import { gettext, ngettext, pgettext } from "./i18n.js";
import { isForGame, shortcutOf, tableKeys } from "./keys.js";
import { play } from "./sounds.js";
import { announce, answer } from "./status.js";

/**
 * @typedef {object} Run What the server says after each step.
 * @property {string[]} given
 * @property {string[]} table
 * @property {number} spent_ms
 * @property {number | null} left_ms
 * @property {number | null} level
 * @property {number[]} times_ms
 * @property {boolean} finished
 * @property {boolean} [valid]
 * @property {string[]} [set]
 * @property {string} reason
 * @property {Parts} [parts]
 *
 * @typedef {object} Start
 * @property {Record<string, string[]>} pack
 * @property {number} picks
 * @property {number | null} tables
 * @property {number | null} time_limit_ms
 * @property {number} wrong_ms
 * @property {Run | null} state The run that is under way.
 */

const RUNNING_OUT_MS = 10_000;
/** The last table stays this long, so that a tap meant for it does not land on Again. */
const LAST_LOOK_MS = 900;

/** @returns {Start} */
const readStart = () => JSON.parse(byId("start").textContent ?? "");
const { pack, picks, tables, time_limit_ms, wrong_ms } = readStart();
const board = new Board(byId("board"), (lanes) => tableKeys(lanes, false));
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
// The choices are compared with the pair, so they must lie the same way up.
board.mayTurn = picks > 1;

/** @type {Run | null} */
let run = null;
let heardAt = 0;
/** @type {Set<string>} */
const picked = new Set();
let isBusy = false;

const isSetShown = () => run?.table.length === 0;

/** @param {"start" | "claim" | "show" | "next" | "stop"} action */
async function send(action) {
  if (isBusy) return;
  isBusy = true;
  const form = /** @type {HTMLFormElement} */ (byId("drill-form"));
  const body = new FormData(form);
  body.set("action", action);
  for (const card of picked) body.append("card", card);
  const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
  // Its time has run out, or it has gone on in another tab.
  if (response?.status === 409 || (response?.ok && action === "stop")) return leaveTable();
  const state = response?.ok ? await response.json().catch(() => null) : null;
  if (state) hear(action, state);
  else complain(response?.status);
  if (state?.finished && action === "claim") return finish();
  isBusy = false;
  picked.clear();
  mark();
}

/** @param {number} [status] */
function complain(status) {
  const text =
    status === 429 ? gettext("Not so fast") : gettext("The server cannot be reached. Try again.");
  if (run) return answer("", text);
  byId("fault").hidden = false;
  setText(byId("fault"), text);
}

/**
 * @param {string} action
 * @param {Run} state
 */
function hear(action, state) {
  const before = run;
  [run, heardAt] = [state, performance.now()];
  const reason = state.reason ? sentencesOf(state.reason, state.parts) : [];
  if (!before) showTheTable(true);
  if (state.valid === false) {
    const count = wrong_ms / 1000;
    const cost = tables ? gettext("+%(count)s s", { count }) : gettext("−%(count)s s", { count });
    board.flash([...picked], "wrong");
    answer(gettext("Not a set (%(cost)s).", { cost }), reason, "bad");
    play("wrong");
  } else if (action === "show") {
    answer(gettext("Here it is."), reason);
    announce(withCommas((state.set ?? []).map(cardName)));
  } else if (action === "claim") {
    const isHarder = state.level !== before?.level;
    const headline = isHarder
      ? // Translators: In a drill, the tables have just become harder.
        gettext("Level %(number)s!", { number: state.level ?? 0 })
      : gettext("Found in %(time)s.", { time: preciseSeconds(state.times_ms.at(-1) ?? 0) });
    answer(headline, reason, "good");
    if (!state.finished) play(isHarder ? "notice" : "set");
    deal(state);
  } else {
    answer(picks === 1 ? gettext("Which card makes these a set?") : gettext("Find the one set."));
    deal(state);
  }
  tick();
}

/** @param {Run} state */
function deal({ given, table, times_ms }) {
  const count = times_ms.length;
  if (tables) Object.assign(progress, { max: tables, value: count });
  if (!table.length) return;
  board.show(table, table.length, pack);
  if (given.length) {
    byId("pair").replaceChildren(cardRow([...given, FACE_DOWN]));
    announce(withCommas(given.map(cardName)));
  }
  const text = tables
    ? // Translators: A drill shows one table of cards after another.
      gettext("Table %(number)s of %(total)s", { number: count + 1, total: tables })
    : ngettext("%(count)s set", "%(count)s sets", count);
  setText(byId("count"), text);
}

function mark() {
  const selected = isSetShown() ? new Set(run?.set) : picked;
  board.mark({ enabled: Boolean(run) && !isBusy && !isSetShown(), selected, pending: new Set() });
  setText(
    byId("show"),
    isSetShown() ? pgettext("go on to the next table of a drill", "Next") : gettext("Show me"),
  );
}

function tick() {
  if (!run || run.finished) return;
  const since = performance.now() - heardAt;
  if (run.left_ms === null) {
    if (!isSetShown()) setText(byId("clock"), seconds(Math.floor((run.spent_ms + since) / 1000)));
    return;
  }
  const left = run.left_ms - since;
  Object.assign(progress, { max: time_limit_ms, value: Math.max(0, left) });
  setText(byId("clock"), clockTime(Math.ceil(left / 1000) * 1000));
  const wasRunningOut = byId("clock").classList.contains("running-out");
  if (byId("clock").classList.toggle("running-out", left < RUNNING_OUT_MS) && !wasRunningOut) {
    announce(seconds(Math.ceil(left / 1000)));
    play("tick");
  }
  if (left > 0 || isBusy) return;
  answer(gettext("Time is up."));
  finish();
}

function finish() {
  isBusy = true;
  mark();
  play("end");
  setTimeout(leaveTable, LAST_LOOK_MS);
}

/** The server draws the result and the chart. A reload would do, but would cut off the sound. */
async function leaveTable() {
  isBusy = true;
  const text = await fetch(location.href).then(
    (response) => response.text(),
    () => "",
  );
  const about = new DOMParser().parseFromString(text, "text/html").getElementById("about");
  if (!about) return location.reload();
  byId("about").replaceWith(about);
  showTheTable(false);
  open();
}

/** @param {boolean} isPlaying */
function showTheTable(isPlaying) {
  byId("about").hidden = isPlaying;
  byId("drill").hidden = !isPlaying;
  document.body.classList.toggle("at-table", isPlaying);
  const focused = isPlaying ? "#drill-title" : "#outcome, #drill-form button";
  /** @type {HTMLElement} */ (document.querySelector(focused)).focus();
}

function open() {
  [run, isBusy] = [null, false];
  picked.clear();
  byId("drill-form").addEventListener("submit", (event) => {
    event.preventDefault();
    send("start");
  });
  const { state } = readStart();
  if (state) hear("start", state);
  mark();
}

function showOrGoOn() {
  if (isBusy) return;
  if (run?.finished) finish();
  else send(isSetShown() ? "next" : "show");
}

board.pickListeners.push((code) => {
  if (!picked.delete(code)) picked.add(code);
  if (picked.size === picks) send("claim");
  else play("pick");
  mark();
});
byId("show").addEventListener("click", showOrGoOn);
byId("stop").addEventListener("click", () => send("stop"));
document.addEventListener("keydown", (event) => {
  if (event.repeat) return;
  const isOnControl = /** @type {Element} */ (event.target).closest("a, button, summary, dialog");
  if (event.key === "Enter" && !isOnControl) {
    if (!run) send("start");
    else if (isSetShown()) showOrGoOn();
  } else if (run && isForGame(event) && shortcutOf(event) === "hint") showOrGoOn();
});
setInterval(tick, 100);
open();

// A link to practice that a teacher has set. Its mark is removed, so a reload starts no second run.
if (location.hash === "#start-now") {
  history.replaceState(null, "", location.pathname + location.search);
  if (!run) send("start");
}
