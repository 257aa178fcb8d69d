import assert from "node:assert/strict";
import { test } from "node:test";
import { Board } from "static/board.js";
import { forgetThemeWords } from "static/card-words.js";
import { tableKeys } from "static/keys.js";
import { CARDS, PACK, TWELVE } from "./support/cards.js";
import { fire, openPage, press, resize, tap, wait } from "./support/page.js";

const NOTHING = { enabled: true, selected: new Set(), pending: new Set() };
const FACE_DOWN = Array(12).fill("?");

function deal(table = TWELVE, [width, height] = [1200, 600]) {
  const [root] = openPage("board");
  const board = new Board(root, (lanes) => tableKeys(lanes, false));
  const picks = [];
  board.pickListeners.push((code, slot) => picks.push([code, slot]));
  resize(root, width, height);
  const show = (cards) => board.show(cards, Math.min(table.length, 12), PACK);
  show(table);
  board.mark(NOTHING);
  const buttons = () => root.querySelectorAll("button");
  return {
    board,
    root,
    picks,
    show,
    slot: (index) => buttons()[index],
    each: (attribute) => buttons().map((button) => button.getAttribute(attribute)),
  };
}

const replaced = (table, cards) => Object.assign([...table], cards);
const slotsWith = (values, wanted) => [...values.keys()].filter((i) => values[i] === wanted);

test("each card is drawn in its slot, with its name and its key", () => {
  const { slot, each } = deal();
  assert.deepEqual(each("data-card"), TWELVE);
  assert.equal(each("aria-keyshortcuts").join(""), "QAZWSXEDCRFV");
  assert.equal(slot(4).getAttribute("aria-label"), "two shaded red ovals");
  assert.equal(slot(4).querySelectorAll("path").length, 2);
});

test("the table grows for extra cards, and keeps its usual places as the deck runs out", () => {
  const { show, each, slot, picks } = deal();
  show(CARDS.slice(0, 15));
  assert.deepEqual(each("data-card"), CARDS.slice(0, 15));
  show([null, ...TWELVE.slice(1, 9)]);
  assert.deepEqual(each("data-card"), [null, ...TWELVE.slice(1, 9), null, null, null]);
  assert.deepEqual(slotsWith(each("tabindex"), "-1"), [0, 9, 10, 11]);
  wait(1000);
  tap(slot(0));
  assert.equal(press("KeyQ"), false);
  assert.deepEqual(picks, []);
});

test("a card that stays is not drawn again, and one that leaves lingers for a second", () => {
  const { root, show, slot } = deal();
  const picture = slot(1).querySelector("svg");
  show(replaced(TWELVE, { 0: "2222" }));
  assert.ok(slot(1).querySelector("svg") === picture);
  assert.equal(root.querySelectorAll(".leaving").length, 1);
  wait(1000);
  assert.equal(root.querySelectorAll(".leaving").length, 0);
});

test("a press picks at once, and its click does not pick again however long it is held", () => {
  const { slot, picks } = deal();
  fire(slot(2), "pointerdown", { button: 0 });
  assert.deepEqual(picks, [["0002", 2]]);
  tap(slot(3), { ms: 2000 });
  assert.deepEqual(picks.slice(1), [["0010", 3]]);
});

test("a click with no press, as from a screen reader, picks too", () => {
  const { slot, picks } = deal();
  tap(slot(0));
  fire(slot(0), "click");
  assert.equal(picks.length, 2);
});

test("the mouse's other buttons pick nothing", () => {
  const { slot, picks } = deal();
  fire(slot(0), "pointerdown", { button: 2 });
  assert.equal(fire(slot(0), "contextmenu"), true);
  assert.deepEqual(picks, []);
});

test("on a table that scrolls, only a finished tap picks", () => {
  const { board, slot, picks } = deal(CARDS, [340, 400]);
  assert.equal(board.scrolls, true);
  fire(slot(0), "pointerdown", { button: 0 });
  assert.deepEqual(picks, []);
  tap(slot(1));
  assert.deepEqual(picks, [["0001", 1]]);
});

test("a card that has only just been dealt cannot be picked, though the others can", () => {
  const { show, slot, picks } = deal();
  show(replaced(TWELVE, { 0: "2222" }));
  tap(slot(1), { ms: 290 });
  assert.equal(press("KeyQ"), true);
  tap(slot(0), { ms: 10 });
  assert.deepEqual(picks, [["0001", 1]]);
  tap(slot(0));
  assert.deepEqual(picks.slice(1), [["2222", 0]]);
});

test("a card that has only just slid under the finger is not picked", () => {
  const { show, slot, picks } = deal();
  slot(5).parentElement.box = { left: 100, right: 200, top: 100, bottom: 200 };
  show(CARDS.slice(0, 15));
  const tapAt = (clientX, clientY) => tap(slot(5), { ms: 10, clientX, clientY });
  tapAt(99, 150);
  tapAt(201, 150);
  tapAt(150, 99);
  tapAt(150, 201);
  assert.equal(picks.length, 0);
  tapAt(150, 150);
  assert.equal(picks.length, 1);
  wait(300);
  tapAt(99, 150);
  assert.equal(picks.length, 2);
});

test("a card that turns over can be picked at once, and leaves no trace when it turns back", () => {
  const { root, show, slot, picks } = deal(FACE_DOWN);
  show(replaced(FACE_DOWN, { 0: "1111" }));
  show(replaced(FACE_DOWN, { 0: "1111", 1: "2222" }));
  tap(slot(1));
  show(FACE_DOWN);
  tap(slot(0));
  assert.deepEqual(picks, [
    ["2222", 1],
    ["?", 0],
  ]);
  assert.equal(root.querySelectorAll("svg, .ink-1, .ink-2").length, 0);
  assert.equal(slot(0).getAttribute("data-card"), null);
  assert.equal(slot(0).getAttribute("aria-label"), "face-down card 1");
});

test("a board that is not enabled picks nothing, and leaves keys to the browser", () => {
  const { board, slot, each, picks } = deal();
  board.mark({ ...NOTHING, enabled: false });
  tap(slot(0));
  assert.equal(press("KeyQ"), false);
  assert.deepEqual(picks, []);
  assert.deepEqual(each("aria-disabled"), Array(12).fill("true"));
});

test("marks go by a card's code or by its slot, and replace the last ones", () => {
  const { board, each } = deal();
  const [selected, pending] = [new Set(["0001", 2]), new Set(["0010", 4])];
  board.mark({ enabled: true, selected, pending, hinted: ["0012"] });
  assert.deepEqual(slotsWith(each("aria-pressed"), "true"), [1, 2, 3, 4]);
  assert.deepEqual(slotsWith(each("aria-busy"), "true"), [3, 4]);
  assert.deepEqual(slotsWith(each("aria-description"), "hinted"), [5]);
  board.mark(NOTHING);
  assert.deepEqual(each("aria-pressed"), Array(12).fill("false"));
  assert.deepEqual([...each("aria-busy"), ...each("aria-description")], Array(24).fill(null));
});

test("a verdict flashes on its cards for a moment", () => {
  const { board, root } = deal();
  const flashing = () => root.querySelectorAll(".wrong").map((b) => b.getAttribute("data-card"));
  board.flash(["0000", "0011", "2222"], "wrong");
  assert.deepEqual(flashing(), ["0000", "0011"]);
  wait(500);
  assert.deepEqual(flashing(), []);
});

test("a taken set leaves once, as copies that nothing can mistake for cards", () => {
  const { board, root, show } = deal();
  board.take(TWELVE.slice(0, 3), { className: "seat-1", sign: () => "B" });
  show(replaced(TWELVE, ["2220", "2221", "2222"]));
  assert.equal(root.querySelectorAll(".leaving").length, 3);
  assert.equal(root.querySelectorAll(".seat-1").length, 3);
  const overlays = root.querySelectorAll(".overlay");
  assert.equal(overlays.map((each) => each.textContent).join(""), "BBB");
  for (const each of overlays)
    assert.deepEqual(
      [each.getAttribute("data-card"), each.getAttribute("aria-hidden")],
      [null, "true"],
    );
  wait(1000);
  assert.equal(root.querySelectorAll(".overlay").length, 0);
});

test("a lost race is marked where its cards lay, though they have gone", () => {
  const { board, root, show } = deal();
  show(replaced(TWELVE, ["2220", "2221"]));
  board.flash(TWELVE.slice(0, 3), "late");
  assert.equal(root.querySelectorAll(".stamp-late").length, 3);
  assert.deepEqual(
    root.querySelectorAll(".late").map((card) => card.getAttribute("data-card")),
    [TWELVE[2]],
  );
});

test("a key picks the card that it is shown on", () => {
  const { picks } = deal();
  assert.equal(press("KeyS"), true);
  assert.deepEqual(picks, [["0011", 4]]);
});

test("labels follow the keyboard's own letters and the palette's own words", () => {
  const { slot } = deal();
  press("KeyZ", { key: "y" });
  assert.equal(slot(2).getAttribute("aria-keyshortcuts"), "Y");
  press("KeyZ");
  document.documentElement.style.setProperty("--color-0-word", "orange");
  forgetThemeWords();
  fire(document, "palettechange");
  assert.equal(slot(0).getAttribute("aria-label"), "one solid orange oval");
});

for (const [screen, size, neighbours] of [
  ["wide", [1200, 600], { ArrowRight: 7, ArrowLeft: 1, ArrowDown: 5, ArrowUp: 3 }],
  ["tall", [360, 520], { ArrowRight: 5, ArrowLeft: 3, ArrowDown: 7, ArrowUp: 1 }],
]) {
  test(`arrows move the focus to the neighbour that is seen on a ${screen} screen`, () => {
    const { slot } = deal(TWELVE, size);
    for (const [arrow, index] of Object.entries(neighbours)) {
      assert.equal(press(arrow, {}, slot(4)), true);
      assert.ok(document.activeElement === slot(index), arrow);
    }
    assert.equal(press("ArrowLeft", { altKey: true }, slot(4)), false);
  });
}

test("the cards are fitted again when the screen turns", () => {
  const { root } = deal();
  const grid = () => [root.style["--columns"], root.style["--rows"], root.matches(".by-columns")];
  assert.deepEqual(grid(), ["4", "3", true]);
  resize(root, 360, 520);
  assert.deepEqual(grid(), ["3", "4", false]);
});

test("where places matter, cards keep their neighbours when the screen turns", () => {
  const lanesAfterTurning = (placesMatter) => {
    const { board, root } = deal(FACE_DOWN, [1200, 200]);
    const before = root.style["--rows"];
    board.placesMatter = placesMatter;
    resize(root, 600, 800);
    return [before, root.style["--columns"]];
  };
  assert.deepEqual(lanesAfterTurning(false), ["2", "3"]);
  assert.deepEqual(lanesAfterTurning(true), ["2", "2"]);
});

test("cards that change places slide, take the focus along, and ignore a tap aimed before", () => {
  const { root, show, slot, picks } = deal();
  wait(1000);
  slot(0).focus();
  show([...TWELVE].reverse());
  assert.equal(root.querySelectorAll(".moved").length, 12);
  assert.equal(root.querySelectorAll(".leaving").length, 0);
  assert.equal(document.activeElement, slot(11));
  tap(slot(0));
  assert.deepEqual(picks, []);
});

test("a hint that a pause hides marks no card", () => {
  const { board, each } = deal(FACE_DOWN);
  board.mark({ ...NOTHING, hinted: ["?"] });
  assert.deepEqual(slotsWith(each("aria-description"), "hinted"), []);
});
