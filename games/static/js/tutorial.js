// The tutorial. The server has made its steps, and judges each answer.

import { Board } from "./board.js";
import { byId, setText } from "./dom.js";
import { play } from "./sounds.js";
import { check, showVerdict } from "./verdict.js";

/**
 * @typedef {{stage: string, question: string, given: string[], choices: string[], picks: number, solution?: string[]}} Step
 * @type {{slug: string, pack: Record<string, string[]>, steps: Step[]}}
 */
const { slug, pack, steps } = JSON.parse(byId("start").textContent ?? "");
const [given, board] = ["given", "board"].map((id) => new Board(byId(id), () => []));
given.mayTurn = board.mayTurn = false;

let at = -1;
let isDone = false;
let hints = 0;
/** @type {Set<string>} */
let picked = new Set();

function next() {
  const step = steps[++at];
  byId("intro").hidden = true;
  byId("lesson").hidden = !step;
  byId("finish").hidden = Boolean(step);
  if (!step) return byId("finish-title").focus();
  [isDone, hints, picked] = [false, 0, new Set()];
  /** @type {HTMLProgressElement} */ (byId("progress")).value = at / steps.length;
  setText(byId("stage"), step.stage);
  setText(byId("question"), step.question);
  byId("verdict").replaceChildren();
  byId("given-box").hidden = !step.given.length;
  byId("board-box").hidden = !step.choices.length;
  byId("lesson").classList.toggle("many", step.choices.length > 4);
  // The gap is where the missing card goes.
  given.show(step.given, step.given.length + Number(step.picks === 1), pack);
  board.show([], 0, pack);
  board.show(step.choices, step.choices.length, pack);
  mark();
  byId("question").focus();
}

function mark() {
  const { picks, solution = [] } = steps[at];
  const none = new Set();
  given.mark({ enabled: false, selected: none, pending: none });
  board.mark({
    enabled: !isDone,
    selected: picked,
    pending: none,
    hinted: solution.slice(0, hints),
  });
  byId("yes").hidden = byId("no").hidden = picks > 0 || isDone;
  byId("hint").hidden = picks < 2 || isDone;
  byId("next").hidden = !isDone;
}

/** @param {boolean} [claimsASet] The answer to "set or not?". */
async function judge(claimsASet) {
  const [asked, step] = [at, steps[at]];
  const cards = [...step.given, ...picked];
  const verdict = await check(slug, cards);
  if (asked !== at || isDone) return;
  const isRight = verdict.valid === (claimsASet ?? true);
  const fact = verdict.valid ? "a set" : "not a set";
  const headline = isRight
    ? `Right: that is ${fact}.`
    : `No, that is ${fact}.${step.picks ? " Try again." : ""}`;
  showVerdict(byId("verdict"), verdict, headline, isRight);
  play(isRight ? "set" : "wrong");
  board.flash([...picked], isRight ? "ok" : "wrong");
  if (step.picks === 1) given.show(cards, cards.length, pack);
  isDone = isRight || (!step.picks && verdict.valid !== undefined);
  if (!isDone) picked = new Set();
  mark();
  if (isDone) byId("next").focus({ preventScroll: true });
  byId("answers").scrollIntoView({ block: "nearest" });
}

board.pickListeners.push((code) => {
  const { picks } = steps[at];
  if (picked.size === picks) return;
  if (!picked.delete(code)) picked.add(code);
  mark();
  if (picked.size === picks) judge();
});
byId("begin").addEventListener("click", next);
byId("next").addEventListener("click", next);
byId("yes").addEventListener("click", () => judge(true));
byId("no").addEventListener("click", () => judge(false));
byId("hint").addEventListener("click", () => {
  hints += 1;
  mark();
});
