import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage } from "./support/page.js";

let pages = 0;

/** The module as a page in that language has it. */
function inLanguage(lang, { dir = "ltr", plural = (count) => +(count !== 1), messages } = {}) {
  openPage();
  document.documentElement.lang = lang;
  document.dir = dir;
  globalThis.catalogues = messages && [{ plural, messages }];
  return import(`static/i18n.js?${pages++}`);
}

test("English needs no catalogue, and a name is never read as a placeholder", async () => {
  const { gettext, ngettext } = await inLanguage("en");
  assert.equal(gettext("%(name)s wins", { name: "$& %(name)s" }), "$& %(name)s wins");
  assert.deepEqual(
    [-1, 0, 1, 1200].map((count) => ngettext("%(count)s point", "%(count)s points", count)),
    ["−1 point", "0 points", "1 point", "1200 points"],
  );
});

test("a language has its own plurals, contexts and decimals, and English for the rest", async () => {
  const { gettext, ngettext, numeral, pgettext } = await inLanguage("fr", {
    plural: (count) => +(count > 1),
    messages: {
      "%(count)s card": ["%(count)s carte", "%(count)s cartes"],
      "verb\x04Pass": "Passer",
    },
  });
  assert.deepEqual(
    [0, 2].map((count) => ngettext("%(count)s card", "%(count)s cards", count)),
    ["0 carte", "2 cartes"],
  );
  assert.deepEqual([pgettext("verb", "Pass"), gettext("Pass")], ["Passer", "Pass"]);
  assert.equal(numeral(-2.5), "−2,5");
});

test("a name of the other direction is isolated", async () => {
  const english = await inLanguage("en");
  assert.equal(english.gettext("%(name)s wins", { name: "דנה" }), "\u2068דנה\u2069 wins");
  const hebrew = await inLanguage("he", {
    dir: "rtl",
    messages: { "%(name)s wins": "ניצחון: %(name)s" },
  });
  assert.equal(hebrew.gettext("%(name)s wins", { name: "ada" }), "ניצחון: \u2068ada\u2069");
});

test("names are listed as the reader sorts them, and Chinese sentences have no gap", async () => {
  await inLanguage("de", {
    messages: { "sentences\x04%(first)s %(second)s": "%(first)s%(second)s" },
  });
  const { inARow, listOfNames, preciseSeconds } = await import("static/formats.js");
  assert.equal(listOfNames(["Zoe", "Émile", "ada"]), "ada, Émile und Zoe");
  assert.equal(preciseSeconds(2000), "2,0 s");
  assert.equal(inARow("好。", "", false, "对。"), "好。对。");
});
