// The board, the picker, the session and its socket together, against a scripted server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Board } from "static/board.js";
import { Picker } from "static/picker.js";
import { Session } from "static/session.js";
import { PACK, TWELVE } from "./support/cards.js";
import { openPage, press, sockets, tap, wait } from "./support/page.js";

const A_SET = ["0000", "0001", "0002"];
const AFTER_THE_SET = ["2220", "2221", "2222", ...TWELVE.slice(3)];

function sit({ obstacle = "", userId = 7, ...rules } = {}) {
  const [root, status, connection] = openPage("board", "status", "connection");
  const game = {
    id: "testgame",
    seq: 1,
    status: "playing",
    table: TWELVE,
    rules: { play: "race", set_size: 3, ...rules },
    players: [{ seat: 0, user_id: 7, resigned: false }],
  };
  const session = new Session({ game, user_id: userId, now_ms: Date.now() });
  const board = new Board(root, () => []);
  session.watch(() => board.show(session.view.table, 12, PACK));
  new Picker(session, [board], () => obstacle);
  const server = () => sockets.at(-1);
  const update = (seq, changes) =>
    server().say({ type: "update", events: [], game: { ...game, seq, ...changes } });
  const claims = () => sockets.flatMap(({ sent }) => sent).filter(({ type }) => type === "claim");
  const cardsWith = (attribute, value = "true") =>
    root.querySelectorAll("button").filter((card) => card.getAttribute(attribute) === value);
  const codes = (cards) => cards.map((card) => card.getAttribute("data-card"));
  server().accept();
  update(1);
  return {
    status,
    connection,
    server,
    update,
    claims,
    pick(cards) {
      for (const code of cards) tap(cardsWith("data-card", code)[0]);
    },
    answer: (result) => server().say({ type: "result", id: claims().at(-1).id, ...result }),
    picked: () => codes(cardsWith("aria-pressed")),
    pending: () => codes(cardsWith("aria-busy")),
    flashing: (verdict) => codes(root.querySelectorAll(`.${verdict}`)),
  };
}

test("a second tap puts a card back, and Escape or Backspace puts back all", () => {
  const { pick, picked, claims } = sit();
  pick(["0000", "0001", "0000", "0010"]);
  assert.deepEqual(picked(), ["0001", "0010"]);
  for (const key of ["Escape", "Backspace"]) {
    press(key);
    assert.deepEqual(picked(), []);
    pick(["0000"]);
  }
  assert.deepEqual(claims(), []);
});

test("as many cards as make a set are claimed", () => {
  for (const size of [3, 4, 6]) {
    const { pick, claims } = sit({ set_size: size });
    pick(TWELVE.slice(0, size));
    assert.deepEqual(
      claims().map(({ cards }) => cards),
      [TWELVE.slice(0, size)],
    );
  }
});

test("claimed cards cannot be picked again until the update shows what became of them", async () => {
  const { pick, picked, pending, claims, answer, update } = sit();
  pick([...A_SET, ...A_SET, "0010"]);
  await answer({ outcome: "ok", seq: 2 });
  assert.deepEqual([claims().length, pending()], [1, A_SET]);
  await update(2, { table: AFTER_THE_SET });
  assert.deepEqual([pending(), picked()], [[], ["0010"]]);
});

test("a wrong claim flashes, gives the server's reason and frees its cards", async () => {
  const { pick, picked, flashing, answer, status } = sit();
  pick(["0000", "0001", "0010"]);
  await answer({ outcome: "wrong", code: "not_a_set", detail: "The reason." });
  assert.deepEqual([flashing("wrong"), picked()], [["0000", "0001", "0010"], []]);
  wait(1000);
  assert.match(status.textContent, /The reason\.$/);
});

test("somebody else's set puts back only the cards that left", async () => {
  const { pick, picked, claims, update } = sit();
  pick(["0000", "0022"]);
  await update(2, { table: AFTER_THE_SET });
  pick(["0010"]);
  assert.deepEqual([picked(), claims()], [["0010", "0022"], []]);
});

test("the end of the game puts back every card", async () => {
  const { pick, picked, update } = sit();
  pick(["0000"]);
  assert.deepEqual(picked(), ["0000"]);
  await update(2, { status: "finished" });
  assert.deepEqual(picked(), []);
});

test("a watcher picks nothing, and a player who may not pick yet is told why", () => {
  const watcher = sit({ userId: null });
  watcher.pick(A_SET);
  assert.deepEqual(watcher.claims(), []);
  const player = sit({ obstacle: "Call first." });
  player.pick(A_SET);
  assert.deepEqual([player.claims(), player.status.textContent.trim()], [[], "Call first."]);
});

test("an update that comes late does not bring back an older table", async () => {
  const { pick, picked, update } = sit();
  await update(3, { table: AFTER_THE_SET });
  await update(2, { table: TWELVE });
  wait(300);
  pick(["2222"]);
  assert.deepEqual(picked(), ["2222"]);
});

test("after a break, a claim is sent again under its id until it is answered", async () => {
  const { pick, claims, answer, server } = sit();
  const reconnect = () => {
    server().close();
    wait(200);
    server().accept();
  };
  pick(A_SET);
  reconnect();
  assert.deepEqual(claims(), [claims()[0], claims()[0]]);
  await answer({ outcome: "ok", seq: 1 });
  reconnect();
  assert.deepEqual([sockets.length, claims().length], [3, 2]);
});

test("a claim that the server could not save is sent again a second later", async () => {
  const { pick, claims, server } = sit();
  pick(A_SET);
  await server().say({ type: "error", code: "unavailable", id: claims()[0].id });
  assert.equal(claims().length, 1);
  wait(1000);
  assert.deepEqual(claims(), [claims()[0], claims()[0]]);
});

test("a socket that stays silent after a ping is replaced, with a warning meanwhile", async () => {
  const { server, connection, update } = sit();
  wait(5000);
  assert.deepEqual(server().sent, Array(2).fill({ type: "ping", seq: 1 }));
  await server().say({ type: "pong", user_id: 7 });
  wait(8990);
  assert.deepEqual([sockets.length, connection.textContent], [1, ""]);
  wait(600);
  assert.equal(sockets.length, 2);
  assert.notEqual(connection.textContent, "");
  await update(1);
  assert.equal(connection.textContent, "");
});

test("a new socket is measured at once, then at each ping, and no echo awaits an answer", async () => {
  const { server } = sit();
  const types = () => server().sent.map(({ type }) => type);
  for (const pause of [10, 10, 400, 400, 400, 400, 3380]) {
    await server().say({ type: "pong", user_id: 7, probe: "early" });
    wait(pause);
  }
  assert.deepEqual(types(), [...Array(7).fill(["ping", "echo"]).flat(), "ping"]);
  await server().say({ type: "pong", user_id: 7, probe: "later" });
  wait(4900);
  assert.deepEqual(server().sent.slice(15), [{ type: "echo", probe: "later" }]);
  assert.equal(sockets.length, 1);
});

test("the page reloads when somebody else has logged in at this browser", async () => {
  const { server } = sit();
  await server().say({ type: "pong", user_id: 7 });
  assert.equal(location.reload.mock.callCount(), 0);
  await server().say({ type: "pong", user_id: 8 });
  assert.equal(location.reload.mock.callCount(), 1);
});
