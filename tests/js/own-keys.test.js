import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { afterEach, test } from "node:test";
import { Board } from "static/board.js";
import { giveKey, placeAfter } from "static/key-choice.js";
import { codeOf, STANDARD_KEYS } from "static/keyboard.js";
import { keyLabel, LAST_SET_KEYS, listenForKeys, tableKeys } from "static/keys.js";
import { preferences } from "static/preferences.js";
import { PACK, TWELVE } from "./support/cards.js";
import { openPage, press, resize } from "./support/page.js";

const labels = (keys) => keys.map((key) => keyLabel(key, "⇧"));
const give = (place, code, key = "x") => giveKey(STANDARD_KEYS, place, { code, key });

afterEach(() => {
  Object.assign(preferences, { card_keys: [], card_orientation: "auto" });
});

test("the picture in the settings has the keys of a table of three rows", () => {
  const codes = tableKeys(3, false).map(({ code }) => code);
  assert.deepEqual(codes.slice(0, STANDARD_KEYS.length), STANDARD_KEYS);
});

test("an own key picks its place at once and is shown, and the key it replaced picks nothing there", () => {
  openPage();
  const [keys, picks] = [tableKeys(3, false).slice(0, 12), []];
  listenForKeys(
    () => keys,
    (slot) => picks.push(slot) > 0,
  );
  preferences.card_keys = give(3, "Numpad8").keys;
  press("KeyW");
  press("Numpad8", { key: "8" });
  assert.deepEqual(picks, [3]);
  assert.deepEqual(labels(keys.slice(2, 5)), ["Z", "8", "S"]);
});

test("own keys taken from the last set or from far places leave no two places with one key", () => {
  preferences.card_keys = [..."1QA2WS3ED4RFIK,OL.P;/"].map(codeOf);
  for (let lanes = 1; lanes <= 12; lanes++) {
    for (const lastSet of [[], LAST_SET_KEYS]) {
      const all = labels([...tableKeys(lanes, lastSet.length > 0), ...lastSet]);
      assert.equal(new Set(all).size, all.length);
    }
  }
});

test("with own keys, twelve cards lie as in the picture even where two rows would be larger", () => {
  const rowsWith = (card_keys) => {
    Object.assign(preferences, { card_keys, card_orientation: "upright" });
    const [root] = openPage("board");
    const board = new Board(root, (lanes) => tableKeys(lanes, false));
    resize(root, 1200, 500);
    board.show(TWELVE, 12, PACK);
    return root.style["--rows"];
  };
  assert.deepEqual([rowsWith([]), rowsWith(give(0, "KeyI").keys)], ["2", "3"]);
});

test("another place's key is swapped with it, and both are named", () => {
  const { keys, note } = give(0, "KeyA");
  assert.deepEqual(keys, ["KeyA", "KeyQ", ...STANDARD_KEYS.slice(2)]);
  assert.equal(note, "A was another place’s key. That place now has Q.");
  assert.deepEqual(give(0, "KeyQ"), { keys: STANDARD_KEYS, note: "" });
});

test("an action's key is refused with the action's name, wherever a layout has it", () => {
  const presses = [
    ["Space", " ", "Space calls a set."],
    ["Equal", "=", "= asks for more cards."],
    ["BracketRight", "+", "+ asks for more cards."],
    ["Digit0", "à", "0 asks for a hint."],
    ["Numpad0", "0", "0 asks for a hint."],
    ["Backspace", "Backspace", "Backspace clears your picks."],
    ["NumpadEnter", "Enter", "Enter starts the next game."],
    ["ArrowUp", "ArrowUp", "That key cannot pick a card."],
  ];
  for (const [code, key, reason] of presses) {
    const { keys, note } = give(0, code, key);
    assert.equal(keys, undefined);
    assert.ok(note.startsWith(reason), note);
  }
});

test("the key that pauses can be taken, with a warning", () => {
  const { keys, note } = give(0, "KeyP");
  assert.deepEqual([keys[0], note], ["KeyP", "P will pick this card instead of pausing."]);
});

test("the page accepts the keys that the server does", () => {
  const source = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  const [, python] = source("accounts/card_keys.py").match(/re\.compile\((.*?)\n\)/s);
  const [, script] = source("config/common/static/js/key-choice.js").match(/\/\^\((.*)\)\$\//);
  assert.equal(script, python.replace(/[\s"]/g, ""));
});

test("keys are asked for row by row, and the extra places apart from the usual ones", () => {
  const from = (place) => (place === undefined ? [] : [place, ...from(placeAfter(place, 21))]);
  assert.deepEqual(from(0), [0, 3, 6, 9, 1, 4, 7, 10, 2, 5, 8, 11]);
  assert.deepEqual(from(12), [12, 15, 18, 13, 16, 19, 14, 17, 20]);
});
