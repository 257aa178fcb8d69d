// Keeps an event's page up to date, sends its small forms, and takes a player to their table.

import "./countdown.js";
import { replaceKeepingBrackets } from "./brackets.js";
import { hasBeenAt, takeTo } from "./calls.js";
import { chatQuery, tellChat } from "./chat-link.js";
import { all, byId, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { oneAtATime } from "./one-at-a-time.js";
import { LiveSocket } from "./socket.js";
import { showTimes } from "./times.js";

/**
 * @typedef {object} Overview What the socket sends to the overview after a change.
 * @property {number} seq
 * @property {Record<string, string>} [parts] Those that everybody sees alike, by their ids.
 * @property {number} [age_ms] How long ago they were made.
 * @property {string} [own] Changes with the rest of the page, which must then be fetched.
 * @property {string | null} [game] The viewer's.
 * @property {number} [wait_ms] With a new game: how long until it is their turn to go there.
 * @property {number} [viewers]
 */

const { id, version, entries, polls, shared, own } = byId("event").dataset;
/** The wait before a refresh grows with the event, to spare the server. A new round skips it. */
const QUIET_MS = 500 + 10 * Number(entries);

/** Viewers of an overview who must all fetch it again take turns, at so many milliseconds each. */
const MS_FOR_A_VIEWER = 20;

let seq = Number(version);
let ownKey = own;
/** @type {Overview | undefined} The last that came with parts. */
let sent;
let sentAt = 0;
/** @type {number | undefined} */
let round;
let waiting = 0;
/** @type {{address: string, timer: number} | undefined} The table that the viewer is called to. */
let call;
/** @type {Map<string, string>} Each part as the server last sent it. */
const known = new Map();

const refresh = oneAtATime(async (signal) => {
  clearTimeout(waiting);
  waiting = 0;
  const response = await fetch(location.href, { signal }).catch(() => null);
  if (response?.status === 404 || response?.status === 403) return location.reload();
  if (!response?.ok) return;
  // Rendered and escaped by the server's templates.
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const about = fresh.getElementById("event")?.dataset ?? {};
  seq = Number(about.version);
  ownKey = about.own;
  for (const part of all("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (next && part.isConnected && needsReplacing(part, next)) {
      known.set(part.id, gist(next));
      const hadFocus = part.contains(document.activeElement);
      replaceKeepingBrackets(part, next);
      if (hadFocus) next.querySelector("summary")?.focus({ preventScroll: true });
    }
  }
  if (sent && sent.seq > Number(about.shared)) showParts(sent);
  showTimes();
  goToTable();
});

/** @param {Overview} news */
function hearOverview(news) {
  if (news.parts) {
    [sent, sentAt] = [news, Date.now()];
    showParts(news);
  }
  // The page itself may be newer than the parts that it came with.
  const isNew = news.seq > seq;
  const address = `${location.origin}/games/${news.game}/`;
  if (call && news.game !== undefined && call.address !== address) dropCall();
  if (isNew && news.game && !hasBeenAt(address)) {
    if (news.wait_ms !== undefined) awaitTurn(address, news.wait_ms);
    if (news.parts?.pairings) byId("pairings").hidden = false;
    // The page lives on until the game's has come, and a busy server should be asked for no more.
    clearTimeout(waiting);
    waiting = 0;
    return;
  }
  if (isNew && news.own && news.own !== ownKey)
    waiting ||= setTimeout(refresh, Math.random() * MS_FOR_A_VIEWER * (news.viewers ?? 0));
}

/**
 * A large round is called table after table, which can take most of a minute.
 * @param {string} address
 * @param {number} wait
 */
function awaitTurn(address, wait) {
  clearTimeout(call?.timer);
  call = { address, timer: setTimeout(() => takeTo(address), wait) };
  if (!wait) return;
  const { content } = /** @type {HTMLTemplateElement} */ (byId("turn-to-go"));
  const line = document.importNode(content, true);
  line.querySelector("tercet-countdown")?.setAttribute("ms", String(wait));
  // What the page said about the viewer is out of date now, and so is “open”.
  byId("next-up").replaceChildren(byId("state"), line);
  byId("heading").querySelector("[data-status=open]")?.remove();
  known.delete("next-up");
}

/** The round was taken back, or the viewer withdrawn. */
function dropCall() {
  clearTimeout(call?.timer);
  call = undefined;
  ownKey = undefined;
}

/** @param {Overview} news */
function showParts({ parts = {}, age_ms = 0 }) {
  for (const [partId, html] of Object.entries(parts)) {
    const [part, next] = [byId(partId), document.createElement("template")];
    // Rendered and escaped by the server's templates.
    next.innerHTML = html;
    const late = age_ms + Date.now() - sentAt;
    for (const clock of next.content.querySelectorAll("[ms]"))
      clock.setAttribute("ms", String(Number(clock.getAttribute("ms")) - late));
    const focused = part.querySelector("a:focus")?.getAttribute("href");
    part.replaceChildren(next.content);
    known.delete(part.closest("[data-live]")?.id ?? "");
    const links = [...part.querySelectorAll("a")];
    links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  }
  showTimes();
}

/**
 * A list with a key in `data-live` is replaced when that changes; its items are parts of their own.
 * Any other part is replaced when its HTML changes, unless somebody is using it.
 * @param {HTMLElement} part
 * @param {HTMLElement} next
 */
function needsReplacing(part, next) {
  if (part.dataset.live) return part.dataset.live !== next.dataset.live;
  const inUse = part.querySelector("[data-edited], input:focus, select:focus, .keeps[open]");
  return !inUse && known.get(part.id) !== gist(next);
}

/**
 * A part's HTML without its CSRF token, which is new in every answer.
 * @param {HTMLElement} part
 */
const gist = (part) => part.outerHTML.replace(/ value="\w{64}"/g, "");

function goToTable() {
  const link = /** @type {HTMLAnchorElement | null} */ (byId("event").querySelector("[data-go]"));
  if (link) takeTo(link.href);
}

new LiveSocket(`/ws/tournaments/${id}/?${chatQuery}${shared ? `&overview=${shared}` : ""}`, {
  ping: () => ({ type: "ping", seq }),
  message: (news) => {
    tellChat(news);
    if (news.type === "overview") hearOverview(news);
    if (news.type === "overview_gone") refresh();
    if (news.type !== "tournament") return;
    if (news.seq > seq && news.round !== round) refresh();
    else if (news.seq > seq) waiting ||= setTimeout(refresh, QUIET_MS);
    round = news.round;
  },
});
// The socket says nothing of scores in running games, so the desk polls for them.
if (polls) setInterval(() => document.hidden || refresh(), 5000 + QUIET_MS);
// Nor does it say when a round at real tables has run out of time.
document.addEventListener("time-up", () => {
  waiting ||= setTimeout(refresh, QUIET_MS * Math.random());
});

// A field of one line would join a pasted list into one name, so that goes to the roster's preview.
document.getElementById("new-entry")?.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!/[\n\r\t;]|,.*,/.test(text.trim())) return;
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (byId("pasted-list"));
  /** @type {HTMLInputElement} */ (form.elements.namedItem("names")).value = text;
  form.submit();
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element) target.closest("form")?.setAttribute("data-edited", "");
});

// A player has a score or is absent, so giving one clears the other.
document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const [kind, entry] = target.name.split("-");
  const [score, absent] = ["score", "absent"].map((each) =>
    target.form?.elements.namedItem(`${each}-${entry}`),
  );
  if (!(score instanceof HTMLInputElement && absent instanceof HTMLInputElement)) return;
  if (kind === "score") absent.checked = false;
  else if (absent.checked) score.value = "";
});

// A play-off between two has one winner, so ticking either clears the other.
document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.name.startsWith("winner-"))) return;
  const boxes = target.form?.querySelectorAll("[name^=winner-]");
  if (boxes?.length !== 2) return;
  for (const box of boxes) {
    if (box instanceof HTMLInputElement && box !== target) box.checked = false;
  }
});

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const question = event.submitter?.dataset.asks;
  if (question && !confirm(question)) return event.preventDefault();
  if (!("inPlace" in form.dataset)) return;
  event.preventDefault();
  const address = event.submitter?.getAttribute("formaction") ?? form.action;
  const options = { method: "POST", body: new FormData(form), headers: { "X-In-Place": "1" } };
  const response = await fetch(address, options).catch(() => null);
  const fault = form.querySelector(".errorlist") ?? byId("connection");
  if (!response?.ok) {
    setText(
      fault,
      response?.status === 409 ? await response.text() : gettext("That was not saved. Try again."),
    );
    return;
  }
  setText(fault, "");
  form.removeAttribute("data-edited");
  form.closest("details")?.removeAttribute("open");
  if ("clears" in form.dataset) form.reset();
  else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  // Slips are typed in one after another. On a phone this would only bring up the keyboard.
  const following = form
    .closest("li")
    ?.nextElementSibling?.querySelector(":scope > form [type=number]");
  if (following instanceof HTMLElement && matchMedia("(hover: hover)").matches) following.focus();
  refresh();
});

goToTable();
