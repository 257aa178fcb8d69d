import assert from "node:assert/strict";
import { test } from "node:test";
import { codeOf, Keyboard } from "static/keyboard.js";

const signs = (keyboard) => [..."QWYAZ;1"].map((sign) => keyboard.signOn(codeOf(sign))).join("");

test("the hints begin with the layout that is usual where the reader is", () => {
  const readers = [
    ["en", ["en-US", "fr-FR"], "QWYAZ;1"],
    ["en", ["fr-FR"], "AZYQWM1"],
    ["fr", ["en-US"], "AZYQWM1"],
    ["fr", ["fr-BE"], "AZYQWM1"],
    ["fr", ["fr-CA"], "QWYAZ;1"],
    ["nl", ["nl-BE"], "AZYQWM1"],
    ["nl", ["nl-NL"], "QWYAZ;1"],
    ["de", ["de-AT"], "QWZAYÖ1"],
    ["es", ["es-MX"], "QWYAZÑ1"],
    ["he", ["he-IL"], "QWYAZ;1"],
    ["zh-hans", [], "QWYAZ;1"],
  ];
  for (const [language, locales, expected] of readers)
    assert.equal(signs(new Keyboard(language, locales)), expected, `${language} ${locales}`);
});

test("one key that differs from the guess corrects the others", () => {
  const keyboard = new Keyboard("fr", ["fr-FR"]);
  keyboard.learn("KeyE", "e");
  assert.equal(signs(keyboard), "AZYQWM1");
  keyboard.learn("KeyQ", "q");
  assert.equal(signs(keyboard), "QWYAZ;1");
  keyboard.learn("KeyZ", "y");
  keyboard.learn("Minus", "ß");
  assert.equal(signs(keyboard) + keyboard.signOn("Minus"), "QWZAYÖ1ß");
});

test("typing in Hebrew leaves the hints Latin", () => {
  const [hebrew, english] = ["he", "en"].map((language) => new Keyboard(language, []));
  for (const keyboard of [hebrew, english]) keyboard.learn("KeyQ", "/");
  assert.equal(signs(hebrew), "QWYAZ;1");
  english.learn("KeyA", "ש");
  english.learn("KeyW", "'");
  assert.equal(signs(english), "QWYAZ;1");
});
