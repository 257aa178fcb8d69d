// The person's own socket, on every page. The rest is fetched when the first notice comes.

import { byId } from "./dom.js";
import { LiveSocket } from "./socket.js";
// Loaded now, since a browser allows sound only from a gesture on.
import "./sounds.js";

const toasts = () => import("./toasts.js");

const socket = new LiveSocket("/ws/me/?waiting=1", {
  inBackground: true,
  ping: () => ({ type: "ping" }),
  open: () => {
    // This socket may have nothing to say, and silence would count as a failure.
    socket.send({ type: "ping" });
    // A notice may have ended during the break.
    if (byId("toasts").firstChild) toasts().then((them) => them.refreshToasts());
  },
  message: (news) => news.type.startsWith("notice") && toasts().then((them) => them.hear(news)),
});
