// The offline game's page: the usual table, with no server behind it.

import { Board } from "./board.js";
import { all, byId, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { LAST_SET_KEYS, tableKeys } from "./keys.js";
import { explainStandingIn } from "./offline-notice.js";
import { showOfflineResult } from "./offline-result.js";
import { offlineSession } from "./offline-session.js";
import { startRace } from "./race.js";
import { startTable } from "./table.js";

/** @type {OfflineStart} */
const start = JSON.parse(byId("start").textContent ?? "");
start.game.players[0].name = gettext("Player");
const session = offlineSession(start);
const board = new Board(byId("board"), (lanes) => tableKeys(lanes, false));
const lastSet = new Board(byId("last-set"), () => LAST_SET_KEYS);

if (location.pathname !== start.address) {
  let hasPicked = false;
  board.pickListeners.push(() => {
    hasPicked = true;
  });
  explainStandingIn(() => hasPicked);
}

// First, so that the parts below measure and focus what is on show.
byId("table").hidden = false;
document.body.classList.add("at-table");
session.watch(() => document.body.classList.toggle("game-over", Boolean(session.view.ended_at)));
for (const heading of all("[data-ruleset-name]")) setText(heading, gettext("Offline game"));

startTable(session, board, lastSet);
startRace(session, [board]);
session.watch((_events, previous) => {
  if (session.view.ended_at && !previous.ended_at) showOfflineResult(session);
});
