import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { openPage } from "./support/page.js";

const NAME = "%(number)s %(shading)s %(color)s %(shape)s";
globalThis.catalogues = [
  {
    plural: (count) => +(count !== 1),
    messages: {
      [NAME]: Array(2).fill("%(number)s %(color)s %(shading)s %(shape)s"),
      "card noun\x04oval": ["Oval|1", "Ovale|2"],
      "card noun\x04diamond": ["Raute|2", "Rauten|2"],
      "card adjective\x04one": "eins|ein|eine",
      "card adjective\x04two": "zwei",
      "card adjective\x04red": "rot|rotes|rote",
      "card adjective\x04blue": "blau|blaues|blaue",
      "card adjective\x04shaded": "gestreift|gestreiftes|gestreifte",
    },
  },
];
const { cardName, colorLetters, forgetThemeWords, sentencesOf, valueWord } = await import(
  "static/card-words.js"
);
beforeEach(forgetThemeWords);

test("a card's adjectives agree with its shape and number", () => {
  openPage();
  assert.deepEqual(["0010", "0110", "0011"].map(cardName), [
    "ein rotes gestreiftes Oval",
    "eine rote gestreifte Raute",
    "zwei rote gestreifte Ovale",
  ]);
  assert.deepEqual(["red", "oval"].map(valueWord), ["rot", "Oval"]);
});

test("the theme's word replaces a colour, in its form, and no text that looks like one", () => {
  openPage();
  document.documentElement.style["--color-0-word"] = "blue";
  const parts = [["red: ein ", { color: 0, form: 1, word: "rotes" }, " Oval. "], ["Dr. red."]];
  assert.deepEqual(sentencesOf("", parts), ["red: ein blaues Oval. ", "Dr. red."]);
  assert.deepEqual(sentencesOf("Dr. red was first."), ["Dr. red was first."]);
});

test("colour letters are the words' initials, and no two are alike", () => {
  openPage();
  assert.deepEqual(colorLetters(), ["R", "G", "P", "B"]);
  document.documentElement.style["--color-0-word"] = "blue";
  assert.deepEqual(colorLetters(), ["R", "G", "P", "B"], "a style is read only once");
  forgetThemeWords();
  assert.deepEqual(colorLetters(), ["Bl", "G", "P", "Br"]);
});
