import assert from "node:assert/strict";
import { test } from "node:test";
import { Hand } from "static/hand.js";

const flip = (hand, slot, seq) => hand.add({ slot, card: "0000", seq }, 3);
const slots = (hand) => hand.cards.map(({ slot }) => slot);

test("a miss stays up until the next flip", () => {
  const hand = new Hand();
  for (const slot of [1, 2, 3]) flip(hand, slot, slot);
  assert.deepEqual(slots(hand), [1, 2, 3]);
  flip(hand, 2, 4);
  assert.deepEqual(slots(hand), [2]);
});

test("a set turns the hand back only if it has one of its cards", () => {
  const hand = new Hand();
  flip(hand, 1, 1);
  flip(hand, 2, 2);
  hand.noteTaken([7, 8, 9], 3);
  assert.deepEqual(slots(hand), [1, 2]);
  hand.noteTaken([2, 3, 4], 4);
  assert.deepEqual(slots(hand), []);
  flip(hand, 2, 5);
  assert.deepEqual(slots(hand), [2]);
});

test("a flip whose result comes after the news of a later set turns back with the rest", () => {
  const hand = new Hand();
  flip(hand, 1, 1);
  hand.noteTaken([1, 8, 9], 3);
  flip(hand, 2, 2);
  assert.deepEqual(slots(hand), []);
});
