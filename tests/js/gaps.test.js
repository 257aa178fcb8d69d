import assert from "node:assert/strict";
import { test } from "node:test";
import { Board } from "static/board.js";
import { closeGaps, followTable } from "static/gaps.js";
import { tableKeys } from "static/keys.js";
import { setPreferences } from "static/preferences.js";
import { CARDS, PACK } from "./support/cards.js";
import { fire, openPage, press, resize, tap, wait } from "./support/page.js";

const FIFTEEN = CARDS.slice(0, 15);
const WITH_GAPS = FIFTEEN.map((card, slot) => (slot < 3 ? null : card));
const CLOSED = [FIFTEEN[14], FIFTEEN[13], FIFTEEN[12], ...FIFTEEN.slice(3, 12)];

/** A table of fifteen, from which a set has just been taken. */
function takeASet(preference = true) {
  const [root] = openPage("board");
  setPreferences({ close_gaps: preference });
  const board = new Board(root, (lanes) => tableKeys(lanes, false));
  const picks = [];
  board.pickListeners.push((code) => picks.push(code));
  resize(root, 1200, 600);
  const mark = (marks) =>
    board.mark({ enabled: true, selected: new Set(), pending: new Set(), ...marks });
  const show = (table) => {
    board.show(table, 12, PACK);
    mark();
  };
  show(FIFTEEN);
  show(WITH_GAPS);
  const slot = (index) => root.querySelectorAll("button")[index];
  const seen = () => root.querySelectorAll("button").map((card) => card.getAttribute("data-card"));
  return { board, picks, mark, show, slot, seen };
}

test("the last cards fill the gaps, and no other card moves", () => {
  assert.deepEqual(closeGaps([0, null, 2, null, 4, 5]), [0, 5, 2, 4]);
  assert.deepEqual(closeGaps([null, null, 2, null]), [2]);
  assert.deepEqual(closeGaps([0, 1]), [0, 1]);
});

test("whatever the gaps, every card is shown once, and one that is held stays put", () => {
  for (let gaps = 0; gaps < 256; gaps++) {
    const order = Array.from({ length: 8 }, (_, slot) => (gaps & (1 << slot) ? null : slot));
    const cards = order.filter((slot) => slot !== null);
    assert.deepEqual(closeGaps(order).sort(), cards);
    for (const held of cards) {
      const closed = closeGaps(order, held);
      assert.deepEqual([closed[held], closed.length], [held, 8]);
      assert.deepEqual(closed.filter((slot) => slot !== null).sort(), cards);
    }
  }
});

test("cards that stay keep their places, and new ones fill gaps before they lengthen the table", () => {
  assert.deepEqual(followTable([3, 1, 2], [null, "b", null, "d"]), [3, 1]);
  assert.deepEqual(followTable([3, null, 2], ["a", "b", "c", "d"]), [3, 0, 2, 1]);
});

test("gaps close after a moment, if the player prefers it, and open when they no longer do", () => {
  const { seen } = takeASet(false);
  wait(2000);
  assert.deepEqual(seen(), WITH_GAPS);
  setPreferences({ close_gaps: true });
  wait(400);
  assert.deepEqual(seen(), CLOSED);
  setPreferences({ close_gaps: false });
  assert.deepEqual(seen(), WITH_GAPS);
});

test("nothing moves while cards are picked or claimed", () => {
  for (const kind of ["selected", "pending"]) {
    const { seen, mark } = takeASet();
    mark({ [kind]: new Set([FIFTEEN[5]]) });
    wait(2000);
    assert.deepEqual(seen(), WITH_GAPS);
    mark();
    wait(400);
    assert.deepEqual(seen(), CLOSED);
  }
});

test("nothing moves while the mouse does, and the card that it rests on waits for it to leave", () => {
  const { seen, slot } = takeASet();
  for (const index of [5, 8, 11, 14]) {
    fire(slot(index), "pointermove");
    wait(200);
  }
  assert.deepEqual(seen(), WITH_GAPS);
  wait(2000);
  assert.deepEqual([seen()[0], seen()[14]], [FIFTEEN[13], FIFTEEN[14]]);
  fire(slot(14), "pointerleave");
  wait(400);
  assert.deepEqual([seen().length, seen()[2]], [12, FIFTEEN[14]]);
});

test("a card that has just moved ignores a tap, and then answers to the key of its new place", () => {
  const { slot, picks } = takeASet();
  wait(400);
  tap(slot(0));
  assert.deepEqual(picks, []);
  assert.equal(slot(0).getAttribute("aria-disabled"), null);
  wait(300);
  press("KeyQ");
  assert.deepEqual(picks, [FIFTEEN[14]]);
});

test("a pause brings the cards back to where they were seen", () => {
  const { seen, show } = takeASet();
  wait(400);
  show(WITH_GAPS.map((card) => card && "?"));
  wait(2000);
  show(WITH_GAPS);
  assert.deepEqual(seen(), CLOSED);
});

test("gaps stay on a board whose places mean something", () => {
  const { board, seen, mark } = takeASet();
  board.mayCloseGaps = false;
  mark();
  wait(2000);
  assert.deepEqual(seen(), WITH_GAPS);
});
