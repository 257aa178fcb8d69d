import { byId } from "./dom.js";
import { LiveSocket } from "./socket.js";

const lists = byId("lobby-lists");

new LiveSocket("/ws/lobby/", {
  ping: () => ({ type: "ping" }),
  message: ({ type, html }) => {
    if (type !== "lobby") return;
    const focused = lists.querySelector("a:focus")?.getAttribute("href");
    // Rendered and escaped by the server's templates.
    lists.innerHTML = html;
    if (focused)
      /** @type {HTMLElement | null} */ (lists.querySelector(`a[href="${focused}"]`))?.focus();
  },
});
