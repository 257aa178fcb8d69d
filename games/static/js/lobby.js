// Keeps the home page and the lobby up to date, and joins a table in one tap.

import { all, byId } from "./dom.js";
import { LiveSocket } from "./socket.js";
import { showTimes } from "./times.js";

const page = byId("live").dataset.page;

new LiveSocket(`/ws/lobby/?page=${page}`, {
  ping: () => ({ type: "ping" }),
  message: ({ type, id, html }) => {
    if (type !== "part") return;
    const part = byId(id);
    const focused = part.querySelector("a:focus")?.getAttribute("href");
    // Rendered and escaped by the server's templates.
    part.innerHTML = html;
    for (const own of id === "home-tables" ? all("#own-games + ul a") : [])
      part.querySelector(`li:has(a[href="${own.getAttribute("href")}"])`)?.remove();
    showTimes();
    if (focused)
      /** @type {HTMLElement | null} */ (part.querySelector(`a[href="${focused}"]`))?.focus();
  },
});

// All readers share the rows, so only the page can hold the form with this visitor's token.
byId("live").addEventListener("click", (event) => {
  const row = /** @type {Element} */ (event.target).closest("a[data-join]");
  if (!(row instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // A guest would make a rated table unrated, so they look at its room first.
  if ("rated" in row.dataset && !document.documentElement.dataset.accountToken) return;
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (byId("join-table"));
  form.action = row.dataset.join ?? "";
  form.requestSubmit();
});
