import assert from "node:assert/strict";
import { test } from "node:test";
import { withShownNames } from "static/names.js";

test("bots and the title get the reader's words, and people keep their names", () => {
  const players = [
    { name: "Casual bot", user_id: null },
    { name: "Casual bot", user_id: 7 },
    { name: "constructor", user_id: null },
  ];
  const shown = withShownNames(
    { ruleset: "classic", ruleset_name: "Classic", players },
    { titles: { classic: "Klassisch" }, names: { "Casual bot": "Hobby-Bot" } },
  );
  assert.equal(shown.ruleset_name, "Klassisch");
  assert.deepEqual(
    shown.players.map(({ name }) => name),
    ["Hobby-Bot", "Casual bot", "constructor"],
  );
});
