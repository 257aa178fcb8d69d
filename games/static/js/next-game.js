// Keeps "Play again" up to date for a player who is reading the review or the replay.

import { byId, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { playAgainOnEnter, showSitting } from "./sitting.js";
import { LiveSocket } from "./socket.js";
import { play } from "./sounds.js";

const [sitting, button] = [byId("sitting"), byId("play-again")];
const { game: id = "", seq: firstSeq } = byId("next-game").dataset;
let seq = Number(firstSeq);

sitting.addEventListener("change", () => {
  const isOpen = sitting.querySelector("[data-open]");
  setText(button, isOpen ? gettext("Join the next game") : gettext("Play again"));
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
