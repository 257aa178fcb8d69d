// A drill: table after table, each with one set of one kind. The server keeps the time.

import { Board } from "./board.js";
import { sentencesOf } from "./card-words.js";
import { byId, setText } from "./dom.js";
import { preciseSeconds, seconds } from "./formats.js";
import { gettext, pgettext } from "./i18n.js";
import { tableKeys } from "./keys.js";
import { play } from "./sounds.js";
import { answer } from "./status.js";

const WRONG_SECONDS = 5;
const PACK = { number: ["three"] };
const form = /** @type {HTMLFormElement} */ (byId("drill-form"));
const board = new Board(byId("board"), (lanes) => tableKeys(lanes, false));
/** @type {Set<string>} */
let picked = new Set();
let isBusy = false;
let shownAt = 0;
/** @type {{set: string[], finished: boolean} | null} While its set is being shown. */
let given = null;

function mark() {
  const enabled = !isBusy && !given;
  board.mark({ enabled, selected: given ? new Set(given.set) : picked, pending: new Set() });
  setText(
    byId("show"),
    given ? pgettext("go on to the next table of a drill", "Next") : gettext("Show me"),
  );
}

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
  if (state?.finished && action !== "show") return location.reload();
  byId("about").hidden = true;
  byId("drill").hidden = false;
  if (state) shownAt = performance.now() - state.spent_ms;
  if (!state) answer("", gettext("The server cannot be reached. Try again."));
  else if (state.valid === false) {
    const cost = gettext("+%(count)s s", { count: WRONG_SECONDS });
    board.flash([...picked], "wrong");
    answer(
      gettext("Not a set (%(cost)s).", { cost }),
      sentencesOf(state.reason, state.parts),
      "bad",
    );
    play("wrong");
  } else if (action === "show") {
    given = state;
    answer(gettext("Here it is."), sentencesOf(state.reason, state.parts));
  } else showTable(action, state);
  [isBusy, picked] = [false, new Set()];
  mark();
}

/**
 * @param {string} action
 * @param {{table: string[], times_ms: number[], reason: string, parts?: Parts}} state
 */
function showTable(action, { table, times_ms, reason, parts }) {
  given = null;
  board.show(table, table.length, PACK);
  const place = { number: times_ms.length + 1, total: Number(form.dataset.tables) };
  // Translators: A drill shows one table of cards after another.
  setText(byId("count"), gettext("Table %(number)s of %(total)s", place));
  if (action === "start") return answer(gettext("Find the one set."));
  const time = preciseSeconds(times_ms.at(-1) ?? 0);
  answer(gettext("Found in %(time)s.", { time }), sentencesOf(reason, parts), "good");
  play("set");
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
byId("show").addEventListener("click", () => {
  if (given?.finished) location.reload();
  else send(given ? "start" : "show");
});
setInterval(() => {
  if (!given) setText(byId("clock"), seconds(Math.floor((performance.now() - shownAt) / 1000)));
}, 200);
