// Keeps "Play again" up to date for a player who is reading the review or the replay.

import { byId } from "./dom.js";
import { playAgainOnEnter, showSitting } from "./sitting.js";
import { LiveSocket } from "./socket.js";
import { play } from "./sounds.js";

const [sitting, button] = [byId("sitting"), byId("play-again")];
const { game: id = "", seq: firstSeq } = byId("next-game").dataset;
let seq = Number(firstSeq);

sitting.addEventListener("change", () => {
  button.hidden = Boolean(sitting.querySelector("[data-gone-on]"));
});
playAgainOnEnter();

new LiveSocket(`/ws/games/${id}/`, {
  inBackground: true,
  ping: () => ({ type: "ping", seq }),
  message: ({ type, game }) => {
    if (type !== "update" || !game.next_game) return;
    if (game.seq > seq) play("joined");
    seq = game.seq;
    showSitting(id, sitting);
  },
});
