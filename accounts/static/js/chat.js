// Shows a chat's messages, and sends the reader's. Its words are in the panel's template.

import { byId, setText } from "./dom.js";

/** @typedef {{id: number, username: string, name: string, text: string, by_watcher: boolean}} Said */

const MOST_LINES = 200;
const NEAR_THE_END_PX = 30;

const [panel, log, fault] = ["chat", "chat-log", "chat-fault"].map(byId);
const field = /** @type {HTMLInputElement | null} */ (document.getElementById("chat-text"));
const { address = "", token = "", username, failed = "" } = panel.dataset;
let isAtTheEnd = true;

/** @param {any} news */
export function hear(news) {
  if (news.type === "submit") sendText();
  else if (news.type === "click") {
    const preset = news.target.closest("div.chat-presets button")?.value;
    if (preset) send({ preset });
  } else if (news.type === "chat") show(news.message);
  else if (news.type === "chat_removed") lineOf(news.id)?.remove();
  else if (news.type === "chat_history") restore(news.messages);
}

/** @param {Said[]} messages All of the latest, as sent whenever the socket opens. */
function restore(messages) {
  const ids = messages.map(({ id }) => id);
  for (const line of lines()) if (idOf(line) > ids[0] && !ids.includes(idOf(line))) line.remove();
  for (const message of messages) show(message);
}

/** @param {Said} message */
function show(message) {
  if (lineOf(message.id)) return;
  const template = /** @type {HTMLTemplateElement} */ (byId("chat-line"));
  const line = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  const [name, words] = line.querySelectorAll("bdi");
  line.dataset.id = String(message.id);
  name.textContent = message.name;
  words.textContent = message.text;
  if (!message.by_watcher) line.querySelector(".tag")?.remove();
  const link = line.querySelector("a");
  if (message.username === username) link?.remove();
  else panel.dataset.unread = "";
  if (link) link.href = String(link.dataset.href).replace(/0\/$/, `${message.id}/`);
  // A watcher's words come late, and belong where they were said.
  log.insertBefore(line, lines().find((each) => idOf(each) > message.id) ?? null);
  if (log.children.length > MOST_LINES) log.children[0].remove();
  keepTheEndInSight();
}

const lines = () => /** @type {HTMLElement[]} */ ([...log.children]);
const idOf = (/** @type {HTMLElement} */ line) => Number(line.dataset.id);
const lineOf = (/** @type {number} */ id) => lines().find((line) => idOf(line) === id);

function keepTheEndInSight() {
  if (isAtTheEnd) log.scrollTop = log.scrollHeight;
}

async function sendText() {
  const text = field?.value.trim();
  if (!field || !text) return;
  field.value = "";
  // Nothing typed is lost, not even what was added meanwhile.
  if (!(await send({ text }))) field.value = `${text} ${field.value}`.trim();
}

/** @param {{text: string} | {preset: string}} body */
async function send(body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const options = { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(address, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  const isSent = Boolean(response?.ok && answer);
  setText(fault, isSent ? "" : (answer?.fields?.text?.[0] ?? answer?.detail ?? failed));
  isAtTheEnd = true;
  if (isSent) show(answer);
  return isSent;
}

log.addEventListener("scroll", () => {
  isAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX;
});
// A card takes no focus when it is clicked, so the keys would go on typing.
document.addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Node && !panel.contains(target)) field?.blur();
});
new ResizeObserver(keepTheEndInSight).observe(log);
