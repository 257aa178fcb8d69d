// The game's page: one address for the room, the table and the result.

import { Board } from "./board.js";
import { noteArrival } from "./calls.js";
import { panel as chat } from "./chat-link.js";
import { all, byId, setText } from "./dom.js";
import { isolated, loadStringsOf } from "./i18n.js";
import { LAST_SET_KEYS, tableKeys } from "./keys.js";
import { Session } from "./session.js";
import { startTable } from "./table.js";

noteArrival();

/** @type {Start} */
const start = JSON.parse(byId("start").textContent ?? "");
const session = new Session(start);
const board = new Board(byId("board"), (lanes) =>
  tableKeys(lanes, Boolean(session.view.rules.chain)),
);
const lastSet = new Board(byId("last-set"), () => LAST_SET_KEYS);

// First, so that the parts below measure and focus what is on show.
session.watch(() => {
  const { status, starts_at, ended_at, ruleset_name } = session.view;
  for (const heading of all("[data-ruleset-name]")) setText(heading, ruleset_name);
  document.title = `${isolated(ruleset_name)} · Tercet`;
  const inRoom = status === "waiting" && !starts_at;
  if (!inRoom && !byId("room").hidden) document.querySelector(".notices")?.remove();
  const typing = chat?.querySelector("input:focus");
  byId("room").hidden = !inRoom;
  byId("table").hidden = inRoom;
  document.body.classList.toggle("at-table", !inRoom);
  // Notices wait while others depend on this player.
  const others = session.view.players.filter(({ kind }) => kind !== "bot").length > 1;
  const isNeeded = others || Boolean(session.view.lesson);
  const isBusy = isNeeded && !inRoom && !ended_at && session.isSeated && !session.me?.resigned;
  document.body.toggleAttribute("data-do-not-disturb", isBusy);
  if (!chat) return;
  chat.classList.toggle("alone", !others && session.isSeated);
  const home = byId(inRoom ? "room" : "table");
  if (chat.parentNode === home) return;
  home.append(chat);
  // The rest of a half-written message must not pick cards.
  if (typing instanceof HTMLInputElement && typing.value) typing.focus();
});
byId("chat-opener").addEventListener("click", function () {
  this.setAttribute("aria-expanded", String(this.getAttribute("aria-expanded") === "false"));
  delete chat?.dataset.unread;
});

for (const opener of all("[data-opens=help]")) {
  opener.addEventListener("click", async () =>
    (await import("./rule-words.js")).fetchRulesInWords(session),
  );
}

// A game that ends here keeps its table until the result has been fetched.
document.body.classList.toggle("game-over", Boolean(session.view.ended_at));

startTable(session, board, lastSet);

let hasLostAnybody = false;
session.onConnections = async () => {
  hasLostAnybody ||= session.lost.length > 0;
  if (!hasLostAnybody) return;
  await loadStringsOf("lost.js");
  (await import("./lost.js")).tellOfConnections(session);
};
// Somebody may have gone before the deal.
session.watch((_events, { status }) => status === session.view.status || session.onConnections());

session.whenNeeded(
  ({ status }) => status === "waiting",
  async () => {
    await loadStringsOf("room.js");
    (await import("./room.js")).startRoom(session, start);
  },
);

session.whenNeeded(
  ({ rules }) => rules.play === "memory",
  async () => {
    await loadStringsOf("memory.js");
    const { Memory } = await import("./memory.js");
    new Memory(session, board);
  },
);

session.whenNeeded(
  ({ rules }) => rules.play !== "memory",
  async () => {
    await loadStringsOf("race.js");
    (await import("./race.js")).startRace(session, [board, lastSet]);
  },
);

session.whenNeeded(
  ({ rules }) => rules.face_down,
  async () => {
    await loadStringsOf("blind.js");
    new (await import("./blind.js")).Blind(session, board);
  },
);

session.whenNeeded(
  ({ paused }) => paused,
  async () => {
    await loadStringsOf("pause.js");
    (await import("./pause.js")).startPause(session);
  },
);

session.whenNeeded(
  ({ players }) => players.some(({ handicap }) => handicap),
  async () => {
    await loadStringsOf("rests.js");
    (await import("./rests.js")).startRests(session);
  },
);

// Until `lag.js` has loaded and takes over.
session.onLag = session.whenNeeded(
  // Less than this is one network, and not worth a glance.
  ({ players }) => players.some(({ lag_ms = 0 }) => lag_ms >= 20),
  () =>
    loadStringsOf("lag.js")
      .then(async () => (await import("./lag.js")).showLag(session))
      // The game is as fair without the figures, so they are not worth a reload.
      .catch(() => {}),
);

session.whenNeeded(
  ({ ended_at }) => ended_at,
  async (previous) => {
    await loadStringsOf("result.js");
    (await import("./result.js")).startResult(session, previous);
  },
);
