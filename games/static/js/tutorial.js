// The tutorial. The server has made its steps (`games/learn/steps.py`), and judges each answer.

import { Board } from "./board.js";
import { byId, element, setText } from "./dom.js";
import { inARow } from "./formats.js";
import { gettext } from "./i18n.js";
import { play } from "./sounds.js";
import { check, drawPairs, showVerdict } from "./verdict.js";

/** @import { Pair, Verdict } from "./verdict.js" */

/**
 * @typedef {object} Step
 * @property {string} stage
 * @property {string} question
 * @property {string[]} given
 * @property {Pair[]} pairs
 * @property {string[]} choices
 * @property {number} picks
 * @property {{words: string, pairs: Pair[], marked: string[]}[]} hints
 * @property {Record<string, Verdict>} verdicts
 */

/** @type {{slug: string, pack: Record<string, string[]>, deal: string, steps: Step[]}} */
const { slug, pack, deal, steps } = JSON.parse(byId("start").textContent ?? "");
const [given, board] = ["given", "board"].map((id) => new Board(byId(id), () => []));
given.mayTurn = board.mayTurn = false;

const RETRY_MS = 3000;

let at = -1;
let isDone = false;
let hintsTaken = 0;
/** @type {Set<string>} */
let picked = new Set();

/** @param {number} index One past the last step is the finish. */
function goTo(index) {
  at = index;
  history.replaceState(null, "", `?${new URLSearchParams({ deal, step: String(at + 1) })}`);
  const step = steps[at];
  byId("intro").hidden = true;
  byId("lesson").hidden = !step;
  byId("finish").hidden = Boolean(step);
  if (!step) return byId("finish-title").focus();
  [isDone, hintsTaken, picked] = [false, 0, new Set()];
  /** @type {HTMLProgressElement} */ (byId("progress")).value = at / steps.length;
  setText(byId("stage"), step.stage);
  setText(byId("question"), step.question);
  byId("verdict").replaceChildren();
  byId("help").replaceChildren();
  byId("given-box").hidden = !step.given.length || step.pairs.length > 0;
  byId("board-box").hidden = !step.choices.length;
  byId("lesson").classList.toggle("many", step.choices.length > 4);
  byId("lesson").classList.toggle("whole-table", !step.given.length);
  showGivenPairs(step.pairs);
  // The gap is where the missing card goes.
  given.show(step.given, step.given.length + Number(step.picks === 1), pack);
  board.show([], 0, pack);
  board.show(step.choices, step.choices.length, pack);
  mark();
  byId("question").focus();
}

/** @param {Pair[]} pairs */
function showGivenPairs(pairs) {
  byId("given-pairs").replaceChildren(...(pairs.length ? [drawPairs(pairs)] : []));
}

function mark() {
  const { picks, hints } = steps[at];
  const none = new Set();
  const hinted = isDone ? [] : hints[hintsTaken - 1]?.marked;
  given.mark({ enabled: false, selected: none, pending: none });
  board.mark({ enabled: !isDone, selected: picked, pending: none, hinted });
  byId("yes").hidden = byId("no").hidden = picks > 0 || isDone;
  byId("hint").hidden = hintsTaken === hints.length || isDone;
  byId("next").hidden = !isDone;
}

function takeHint() {
  const step = steps[at];
  if (hintsTaken === step.hints.length) return;
  const { words, pairs } = step.hints[hintsTaken++];
  byId("help").replaceChildren(element("p", {}, words));
  if (!pairs.length) return;
  if (step.pairs.length) showGivenPairs(pairs);
  else byId("help").append(drawPairs(pairs));
}

/**
 * Puts the answer among the given cards.
 * @param {string[]} cards
 * @param {Verdict} verdict
 * @returns {Verdict} What is left to say below them.
 */
function showAnswer(cards, verdict) {
  const step = steps[at];
  const { pairs = [], explanation } = verdict;
  if (step.picks === 1) given.show(cards, cards.length, pack);
  if (!step.pairs.length) return verdict;
  if (isDone) {
    showGivenPairs(pairs.length ? pairs : [cards]);
    return { ...verdict, pairs: [] };
  }
  // A miss shows only the pair tried and its faults, so that the question stays on a phone's screen.
  const faults = explanation.filter(({ fits }) => !fits);
  return { ...verdict, pairs: pairs.slice(-1), explanation: faults };
}

/**
 * @param {boolean} isRight
 * @param {boolean} isASet
 */
function rightOrWrong(isRight, isASet) {
  if (isRight)
    return isASet ? gettext("Right: that is a set.") : gettext("Right: that is not a set.");
  return isASet ? gettext("No, that is a set.") : gettext("No, that is not a set.");
}

/** @param {boolean} [claimsASet] The answer to "set or not?". */
async function judge(claimsASet) {
  const [asked, step] = [at, steps[at]];
  const cards = [...step.given, ...picked];
  const verdict = step.verdicts[[...picked].join()] ?? (await check(slug, cards));
  if (asked !== at || isDone) return;
  const isRight = verdict.valid === (claimsASet ?? true);
  isDone = isRight || !step.picks;
  const headline = inARow(
    rightOrWrong(isRight, Boolean(verdict.valid)),
    !isDone && gettext("Try again."),
  );
  showVerdict(byId("verdict"), showAnswer(cards, verdict), headline, isRight);
  play(isRight ? "set" : "wrong");
  board.flash([...picked], isRight ? "ok" : "wrong");
  if (isDone) byId("help").replaceChildren();
  else {
    picked = new Set();
    if (verdict.valid === false) takeHint();
  }
  mark();
  if (isDone && at === steps.length - 1) recordFinish();
  if (isDone) byId("next").focus({ preventScroll: true });
  byId("answers").scrollIntoView({ block: "nearest" });
}

/** A teacher sees who has finished, so this tries again for as long as the site is out of reach. */
async function recordFinish() {
  const token = document.documentElement.dataset.accountToken;
  if (!token) return;
  const options = { method: "POST", headers: { "X-CSRFToken": token }, keepalive: true };
  const response = await fetch(`/api/v1/tutorials/${slug}/finish/`, options).catch(() => null);
  if (!response || response.status >= 500) setTimeout(recordFinish, RETRY_MS);
}

board.pickListeners.push((code) => {
  const { picks } = steps[at];
  if (picked.size === picks) return;
  if (!picked.delete(code)) picked.add(code);
  mark();
  if (picked.size === picks) judge();
});
byId("begin").addEventListener("click", () => goTo(0));
byId("next").addEventListener("click", () => goTo(at + 1));
byId("yes").addEventListener("click", () => judge(true));
byId("no").addEventListener("click", () => judge(false));
byId("hint").addEventListener("click", () => {
  // The verdict on an earlier try would only push the hint out of sight.
  byId("verdict").replaceChildren();
  takeHint();
  mark();
  byId("answers").scrollIntoView({ block: "nearest" });
});

const reached = Number(new URLSearchParams(location.search).get("step"));
if (Number.isInteger(reached) && reached > 0) goTo(Math.min(reached - 1, steps.length));
