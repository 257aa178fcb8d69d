import assert from "node:assert/strict";
import { test } from "node:test";
import { roomFor } from "static/cards.js";
import { fitBacks, fitCards } from "static/layout.js";
import { PACK } from "./support/cards.js";

const ART = roomFor(PACK);
const SQUARE_ART = roomFor({ ...PACK, orientation: ["vertical", "horizontal"] });

// The room that a table has on each.
const LAPTOP = { width: 1050, height: 600 };
const PHONE = { width: 344, height: 440 };
const PHONE_ON_ITS_SIDE = { width: 470, height: 300 };
const SCREENS = [LAPTOP, PHONE, PHONE_ON_ITS_SIDE, { width: 750, height: 850 }];

function* everyTable() {
  for (const box of SCREENS) {
    for (const art of [ART, SQUARE_ART]) {
      for (let usual = 1; usual <= 81; usual++) {
        for (const slots of [usual, usual + 3, usual + 9]) {
          const layout = fitCards(box, art, slots, usual);
          yield { box, art, slots, layout, name: JSON.stringify({ box, art, slots, usual }) };
        }
      }
    }
  }
}

test("every card has a place inside the box, and no row or column is empty", () => {
  for (const { box, slots, layout, name } of everyTable()) {
    const { columns, rows, gap, cardWidth, cardHeight, lanes, scrolls } = layout;
    assert.ok(columns * rows >= slots && columns * rows - slots < lanes, name);
    assert.ok(columns * (cardWidth + gap) - gap <= box.width, name);
    assert.ok(scrolls || rows * (cardHeight + gap) - gap <= box.height, name);
  }
});

test("the symbols fit on their card", () => {
  for (const { art, layout, name } of everyTable()) {
    const { upright, cardWidth, cardHeight, scale } = layout;
    const [long, short] = upright ? [cardHeight, cardWidth] : [cardWidth, cardHeight];
    assert.ok(scale > 0 && art.width * scale <= long && art.height * scale <= short, name);
  }
});

test("thirty cards never scroll, and a whole pack does only where it would be too small", () => {
  for (const { slots, layout, name } of everyTable()) {
    assert.ok(slots > 30 || !layout.scrolls, name);
  }
  assert.equal(fitCards({ width: 200, height: 200 }, ART, 30, 30).scrolls, false);
  assert.equal(fitCards(PHONE, ART, 81, 81).scrolls, true);
  assert.equal(fitCards(LAPTOP, ART, 81, 81).scrolls, false);
});

test("81 backs make a square of nine on the smallest phone, unless they are too small to tap", () => {
  for (const box of [PHONE, { width: 304, height: 341 }, { width: 382, height: 273 }]) {
    for (const art of [ART, SQUARE_ART]) {
      const { columns, rows, gap, cardWidth, cardHeight, scrolls } = fitBacks(box, art, 81);
      assert.deepEqual([columns, rows, scrolls], [9, 9, false]);
      assert.ok(9 * cardWidth + 8 * gap <= box.width && 9 * cardHeight + 8 * gap <= box.height);
    }
  }
  assert.equal(fitBacks({ width: 304, height: 200 }, ART, 81), undefined);
});

test("twelve cards lie in three lanes, as the keys do", () => {
  const grid = (box) => {
    const { columns, rows, byColumns } = fitCards(box, ART, 12, 12);
    return [columns, rows, byColumns];
  };
  assert.deepEqual(grid(LAPTOP), [4, 3, true]);
  assert.deepEqual(grid(PHONE_ON_ITS_SIDE), [4, 3, true]);
  assert.deepEqual(grid(PHONE), [3, 4, false]);
});

test("sixteen cards make a full square", () => {
  for (const box of [LAPTOP, PHONE]) assert.equal(fitCards(box, ART, 16, 16).lanes, 4);
});

test("extra cards lengthen the lanes, and move no card to another", () => {
  for (const box of SCREENS) {
    for (const slots of [15, 18, 21]) assert.equal(fitCards(box, ART, slots, 12).lanes, 3);
  }
});

test("cards are turned upright to be larger, unless that is forbidden or they are square", () => {
  const narrow = { width: 330, height: 700 };
  assert.equal(fitCards(narrow, ART, 12, 12).upright, true);
  assert.equal(fitCards(narrow, ART, 12, 12, undefined, "sideways").upright, false);
  for (const { art, layout, name } of everyTable()) assert.ok(art === ART || !layout.upright, name);
});

test("cards lie as the player prefers on every screen, and still fit", () => {
  for (const box of SCREENS) {
    for (const slots of [12, 21, 81]) {
      for (const way of ["upright", "sideways"]) {
        const layout = fitCards(box, ART, slots, slots, undefined, way);
        assert.equal(layout.upright, way === "upright");
        assert.ok(layout.columns * (layout.cardWidth + layout.gap) - layout.gap <= box.width);
        assert.equal(fitCards(box, SQUARE_ART, slots, slots, undefined, way).upright, false);
      }
    }
  }
  assert.equal(fitBacks(PHONE, ART, 81, "sideways").upright, false);
  assert.equal(fitBacks(LAPTOP, ART, 81, "upright").upright, true);
});

test("lanes that must be kept are given up only when the cards would be too small", () => {
  assert.equal(fitCards(LAPTOP, ART, 27, 27, 9).lanes, 9);
  assert.deepEqual(fitCards(PHONE, ART, 27, 27, 1), fitCards(PHONE, ART, 27, 27));
});

test("a few cards do not grow with a very large screen", () => {
  const width = (side) => fitCards({ width: side, height: side }, ART, 3, 3).cardWidth;
  assert.equal(width(2000), width(4000));
});
