// A drill: table after table, each with one set of one kind. The server keeps the time.

import { Board } from "./board.js";
import { inThemeWords } from "./cards.js";
import { byId, setText } from "./dom.js";
import { tableKeys } from "./keys.js";
import { play } from "./sounds.js";
import { answer, report } from "./status.js";
import { seconds } from "./words.js";

const PACK = { number: ["three"] };
const form = /** @type {HTMLFormElement} */ (byId("drill-form"));
const board = new Board(byId("board"), (lanes) => tableKeys(lanes, false));
/** @type {Set<string>} */
let picked = new Set();
let isBusy = false;
let shownAt = 0;

const mark = () => board.mark({ enabled: !isBusy, selected: picked, pending: new Set() });

/** @param {"start" | "claim" | "show"} action */
async function send(action) {
  if (isBusy) return;
  isBusy = true;
  const body = new FormData(form);
  body.set("action", action);
  for (const card of picked) body.append("card", card);
  const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
  // It has gone on in another tab.
  if (response?.status === 409) return location.reload();
  const state = response?.ok ? await response.json() : null;
  if (state?.finished) return location.reload();
  byId("about").hidden = true;
  byId("drill").hidden = false;
  if (!state) answer("", "The server cannot be reached. Try again.");
  else if (state.valid === false) {
    board.flash([...picked], "wrong");
    answer("Not a set (+5 s).", inThemeWords(state.reason), "bad");
    play("wrong");
    shownAt -= 5000;
  } else showTable(action, state);
  [isBusy, picked] = [false, new Set()];
  mark();
}

/**
 * @param {string} action
 * @param {{table: string[], times_ms: number[], set: string[], reason: string}} state
 */
function showTable(action, { table, times_ms, set, reason }) {
  board.show(table, table.length, PACK);
  shownAt = performance.now();
  setText(byId("count"), `Table ${times_ms.length + 1} of ${form.dataset.tables}`);
  if (action === "start") answer("Find the one set.");
  else if (action === "show") report("The set was:", "", set);
  else answer(`Found in ${seconds(times_ms.at(-1) ?? 0)}.`, reason, "good");
  if (action === "claim") play("set");
}

board.pickListeners.push((code) => {
  if (!picked.delete(code)) picked.add(code);
  if (picked.size === 3) send("claim");
  mark();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  send("start");
});
byId("show").addEventListener("click", () => send("show"));
setInterval(
  () => setText(byId("clock"), `${Math.floor((performance.now() - shownAt) / 1000)} s`),
  200,
);
