import assert from "node:assert/strict";
import { test } from "node:test";
import { keyLabel, LAST_SET_KEYS, listenForKeys, shortcutOf, tableKeys } from "static/keys.js";
import { preferences } from "static/preferences.js";
import { openPage, press } from "./support/page.js";

const labels = (keys) => keys.map((key) => keyLabel(key, "⇧"));

function listen() {
  openPage();
  preferences.keys = true;
  const [keys, picks] = [tableKeys(3, false), []];
  listenForKeys(
    () => keys,
    (slot) => picks.push(slot) > 0,
  );
  return { keys, picks };
}

test("each key is where its card is", () => {
  const first = (count, ...table) => labels(tableKeys(...table).slice(0, count)).join("");
  assert.equal(first(6, 2, false), "QAWSED");
  assert.equal(first(9, 3, false), "QAZWSXEDC");
  assert.equal(first(8, 4, false), "1QAZ2WSX");
});

test("a table of 81 has a key for each slot, and shares none with the last set", () => {
  for (let lanes = 1; lanes <= 12; lanes++) {
    for (const besideLastSet of [false, true]) {
      const keys = tableKeys(lanes, besideLastSet);
      const all = labels([...keys, ...(besideLastSet ? LAST_SET_KEYS : [])]);
      assert.ok(keys.length >= 81, `${keys.length} keys for ${lanes} lanes`);
      assert.equal(new Set(all).size, all.length);
    }
  }
});

test("Shift reaches the slots that the plain keys do not", () => {
  const { keys, picks } = listen();
  press("Semicolon", { key: ";" });
  press("KeyQ", { shiftKey: true });
  assert.deepEqual(labels(picks.map((slot) => keys[slot])), [";", "⇧Q"]);
});

test("the browser keeps its shortcuts, and keys that are no card's", () => {
  const { picks } = listen();
  for (const held of ["ctrlKey", "altKey", "metaKey"]) {
    assert.equal(press("KeyQ", { [held]: true }), false);
  }
  assert.equal(press("F5"), false);
  assert.equal(press("KeyW"), true);
  assert.deepEqual(picks, [3]);
});

test("typing in a field or a dialog picks nothing", () => {
  const { picks } = listen();
  for (const tag of ["input", "select", "dialog", "main"]) {
    const [outer, inner] = [document.createElement(tag), document.createElement("span")];
    outer.append(inner);
    document.append(outer);
    assert.equal(press("KeyQ", {}, inner), tag === "main");
  }
  assert.deepEqual(picks, [0]);
});

test("a key that is held down picks once", () => {
  const { picks } = listen();
  press("KeyQ");
  assert.equal(press("KeyQ", { repeat: true }), true);
  assert.deepEqual(picks, [0]);
});

test("keyboard play can be turned off", () => {
  const { picks } = listen();
  preferences.keys = false;
  assert.equal(press("KeyQ"), false);
  assert.deepEqual(picks, []);
});

test("on another layout a key picks by its place, and is then shown with its own letter", () => {
  const { keys, picks } = listen();
  const [topLeft, seven] = [keys[0], keys.find(({ code }) => code === "Digit7")];
  press("KeyQ", { key: "a" });
  press("KeyQ", { key: "Dead" });
  press("KeyQ", { key: "!", shiftKey: true });
  press("Digit7", { key: "è" });
  assert.deepEqual(picks.slice(0, 2), [0, 0]);
  assert.deepEqual(labels([topLeft, seven]), ["A", "7"]);
  press("KeyQ");
});

test("+ and 0 work wherever a layout has them, unless a card took the key", () => {
  const presses = [
    [{ code: "Equal", key: "=" }, "more"],
    [{ code: "NumpadAdd", key: "+" }, "more"],
    [{ code: "BracketRight", key: "+" }, "more"],
    [{ code: "BracketRight", key: "+", defaultPrevented: true }, undefined],
    [{ code: "BracketRight", key: "]" }, undefined],
    [{ code: "Digit0", key: "à" }, "hint"],
    [{ code: "Digit0", key: "0", shiftKey: true }, "hint"],
    [{ code: "Digit0", key: ")", shiftKey: true }, undefined],
  ];
  for (const [event, shortcut] of presses) assert.equal(shortcutOf(event), shortcut);
});
