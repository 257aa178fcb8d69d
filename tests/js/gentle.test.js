// The hints of a gentle game, against a scripted server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startGentle } from "static/gentle.js";
import { gentleResult } from "static/gentle-result.js";
import { Session } from "static/session.js";
import { PACK } from "./support/cards.js";
import { openPage, sockets, wait } from "./support/page.js";

const GENTLE = { play: "race", match: "standard", set_size: 3, hints: true, free_mistakes: true };
const A_SET = ["0000", "0011", "0022"];

function sit(rules = {}) {
  const [status, button] = openPage("status", "hint", "table", "connection");
  const game = {
    id: "testgame",
    seq: 1,
    status: "playing",
    table: ["0100", ...A_SET],
    hinted: [],
    rules: { ...GENTLE, pack: { ...PACK, color: ["red"] }, ...rules },
    players: [{ seat: 0, user_id: 7, resigned: false }],
  };
  const session = new Session({ game, user_id: 7, now_ms: Date.now() });
  const actions = {};
  startGentle(session, actions);
  sockets.at(-1).accept();
  const tell = (type, changes) => {
    const next = { ...session.view, seq: session.view.seq + 1, ...changes };
    sockets.at(-1).say({ type: "update", events: [{ type, seat: 0 }], game: next });
  };
  return {
    tell,
    status,
    isOffered: () => button.classList.contains("offered"),
    /** Returns how many cards are then marked, and what the table says. */
    pressHint() {
      const hinted = A_SET.slice(0, session.view.hinted.length + 1);
      if (!actions.hintInWords()) tell("hint", { hinted });
      return [session.view.hinted.length, status.textContent];
    },
  };
}

test("hints describe the last card, then name it, and only then mark it", () => {
  const { pressHint } = sit();
  assert.deepEqual(Array.from({ length: 5 }, pressHint), [
    [1, "Start here. This card is in a set: one solid red oval."],
    [2, "Find the last card. It must be the same in shape, and different in shading and number."],
    [2, "The last card: three open red ovals. Can you find it?"],
    [3, "Here is a set. Pick the marked cards."],
    [3, "Here is a set. Pick the marked cards."],
  ]);
});

test("after a set, the steps begin again", () => {
  const { pressHint, tell } = sit();
  const first = Array.from({ length: 3 }, pressHint);
  tell("set", { hinted: [] });
  assert.deepEqual(Array.from({ length: 3 }, pressHint), first);
});

test("a hint is offered after a long stall, counted from the last set", () => {
  const { isOffered, status, tell } = sit();
  wait(29_000);
  tell("set");
  wait(29_000);
  assert.equal(isOffered(), false);
  wait(1000);
  assert.equal(isOffered(), true);
  assert.match(status.textContent, /^Take your time/);
});

test("a hint is offered at the third wrong pick, until it is taken", () => {
  const { isOffered, pressHint, tell } = sit();
  for (const expected of [false, false, true]) {
    tell("wrong");
    assert.equal(isOffered(), expected);
  }
  pressHint();
  assert.equal(isOffered(), false);
});

test("no hint is offered where the rules have none", () => {
  const { isOffered } = sit({ hints: false });
  wait(60_000);
  assert.equal(isOffered(), false);
});

test("no hint is offered while the cards are hidden", () => {
  const { isOffered, tell } = sit();
  tell("paused", { table: ["?", "?", "?", "?"] });
  wait(60_000);
  assert.equal(isOffered(), false);
});

test("a player who lost a gentle game hears what they found", () => {
  const me = { sets: 2, rank: 2 };
  const players = [me, { name: "ada", rank: 1 }];
  const view = { rules: GENTLE, status: "finished", started_at: "then", players };
  const { headline, detail } = gentleResult({ view, me });
  assert.equal(headline, "Well played!");
  assert.match(detail, /ada.? won this time\. You found 2 sets\./);
  assert.equal(gentleResult({ view: { ...view, rules: {} }, me }), undefined);
});
