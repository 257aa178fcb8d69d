// The game's page: one address for the room, the table and the result.

import { Actions } from "./actions.js";
import { Board } from "./board.js";
import { startCommentary } from "./commentary.js";
import { byId } from "./dom.js";
import { startHouseRules } from "./house-rules.js";
import { LAST_SET_KEYS, tableKeys } from "./keys.js";
import { Memory } from "./memory.js";
import { Picker } from "./picker.js";
import { startResult } from "./result.js";
import { startRoom } from "./room.js";
import { Session } from "./session.js";
import { startTable } from "./table.js";

/** @type {Start} */
const start = JSON.parse(byId("start").textContent ?? "");
const session = new Session(start);
const board = new Board(byId("board"), (lanes) =>
  tableKeys(lanes, Boolean(session.view.rules.chain)),
);
const lastSet = new Board(byId("last-set"), () => LAST_SET_KEYS);

// First, so that the parts below measure and focus what is on show.
session.watch(() => {
  const { status, starts_at, ended_at } = session.view;
  const inRoom = status === "waiting" && !starts_at;
  if (!inRoom && !byId("room").hidden) document.querySelector(".notices")?.remove();
  byId("room").hidden = !inRoom;
  byId("table").hidden = inRoom;
  document.body.classList.toggle("at-table", !inRoom);
  document.body.classList.toggle("game-over", Boolean(ended_at));
});

startRoom(session, start.countdown);
startHouseRules(session, start);
startTable(session, board, lastSet);
const actions = new Actions(session);
const picker = new Picker(session, [board, lastSet], () => actions.obstacle());
actions.onCallChange = () => picker.show();
startCommentary(session);
new Memory(session, board);
startResult(session);
