// Connects a club's page to its chat.

import { chatQuery, panel, tellChat } from "./chat-link.js";
import { byId } from "./dom.js";
import { LiveSocket } from "./socket.js";

if (panel) {
  new LiveSocket(`/ws/clubs/${byId("club").dataset.id}/?${chatQuery}`, {
    ping: () => ({ type: "ping" }),
    message: (news) => (news.code === "not_member" ? location.reload() : tellChat(news)),
  });
}
