// Joins a page's socket to its chat. The chat's own script is fetched only once there is a use for it.

export const panel = document.getElementById("chat");
export const chatQuery = panel ? "chat=1" : "";

/** @param {any} news From the socket, or an event in the panel. */
export function tellChat(news) {
  if (/^(chat|click|submit)/.test(news.type)) import("./chat.js").then(({ hear }) => hear(news));
}

panel?.addEventListener("click", tellChat);
panel?.querySelector(".chat-form")?.addEventListener("submit", (event) => {
  event.preventDefault();
  tellChat(event);
});
// No key that is pressed in the chat reaches the game. Escape goes back to it.
panel?.addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.key === "Escape") /** @type {HTMLElement} */ (event.target).blur();
});
