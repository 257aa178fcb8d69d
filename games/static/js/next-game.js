// Tells a player who is reading the review or the replay that the others are playing again.

import { byId } from "./dom.js";
import { LiveSocket } from "./socket.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("next-game"));
let seq = Number(dialog.dataset.seq);
let offered = false;

function offer() {
  if (!offered) dialog.showModal();
  offered = true;
}

if ("open" in dialog.dataset) offer();
else {
  new LiveSocket(`/ws/games/${dialog.dataset.game}/`, {
    ping: () => ({ type: "ping", seq }),
    message: ({ type, game }) => {
      if (type !== "update") return;
      seq = game.seq;
      if (game.next_game) offer();
    },
  });
}
