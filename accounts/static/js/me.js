// The person's own socket, on every page. The rest is fetched when the first notice comes.

import { byId } from "./dom.js";
import { LiveSocket } from "./socket.js";
// Loaded now, since a browser allows sound only from a gesture on.
import "./sounds.js";

const refresh = async () => (await import("./toasts.js")).refreshToasts();

const socket = new LiveSocket("/ws/me/?waiting=1", {
  inBackground: true,
  ping: () => ({ type: "ping" }),
  open: () => {
    // This socket may have nothing to say, and silence would count as a failure.
    socket.send({ type: "ping" });
    // A notice may have ended during the break.
    if (byId("toasts").firstChild) refresh();
  },
  message: ({ type }) => type.startsWith("notice") && refresh(),
});
