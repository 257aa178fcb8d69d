// Shows the person's notices, which the server words, and takes them to a game that waits.

import { isOnTheWay, takeTo } from "./calls.js";
import { all, byId } from "./dom.js";
import { play, wakeSound } from "./sounds.js";

const RETRY_MS = 3000;
/** Longer than a game's page takes to come, even at the start of a large round. */
const ON_THE_WAY_MS = 15_000;

const toasts = byId("toasts");
/** @type {WeakMap<Element, string>} Each toast as the server sent it. */
const drawnFrom = new WeakMap();
let isFetching = false;
let isStale = false;
/** What stands before the page's own title. */
let titlePrefix = "";

/** @type {Set<string>} The ids of notices about the game on this page, which are never shown. */
const unshown = new Set();
/** @type {Map<string, number>} By a call's id, its timer. A round may be taken back meanwhile. */
const turns = new Map();

/**
 * A large event calls all its players at once, so each waits their turn, and asks nothing first.
 * @param {{type: string, id: string, game?: string, tournament?: string, wait_ms?: number}} news
 */
export function hear({ type, id, game, tournament, wait_ms }) {
  clearTimeout(turns.get(id));
  if (type === "notice_ended" && unshown.delete(id)) return;
  const path = `/games/${game}/`;
  if (game && path === location.pathname) unshown.add(id);
  else if (tournament && !toasts.querySelector("[data-urgent]"))
    turns.set(
      id,
      setTimeout(() => follow(location.origin + path), wait_ms),
    );
  else refreshToasts();
}

/**
 * The toast comes later, for a player who is still here.
 * @param {string} address
 */
function follow(address) {
  goTo(address, false);
  if (isOnTheWay()) setTimeout(refreshToasts, ON_THE_WAY_MS);
  else refreshToasts();
}

/** Calls that come while an answer is on its way share the next request. */
export async function refreshToasts() {
  isStale = true;
  if (isFetching) return;
  isFetching = true;
  while (isStale) {
    isStale = false;
    const html = await fetchToasts().catch(() => null);
    if (html === null) setTimeout(refreshToasts, RETRY_MS);
    else show(html);
  }
  isFetching = false;
}

async function fetchToasts() {
  const query = new URLSearchParams({ next: location.pathname + location.search });
  const response = await fetch(`${toasts.dataset.source}?${query}`);
  return response.ok ? response.text() : null;
}

/**
 * Leaves unchanged toasts alone, so that focus stays and a screen reader says only what is new.
 * @param {string} html Rendered and escaped by the server's templates.
 */
function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const fresh = [...page.querySelectorAll(".toast")].filter(
    (toast) => linkOf(toast)?.getAttribute("href") !== location.pathname,
  );
  const before = new Map(all("#toasts > .toast").map((toast) => [idOf(toast), toast]));
  let hasNews = false;
  for (const toast of fresh) {
    const old = before.get(idOf(toast));
    before.delete(idOf(toast));
    // The CSRF token is new in every answer.
    drawnFrom.set(toast, toast.outerHTML.replace(/ value="\w{64}"/g, ""));
    if (!old) toasts.append(toast);
    else if (drawnFrom.get(old) !== drawnFrom.get(toast)) old.replaceWith(toast);
    hasNews ||= !old && toast.hasAttribute("data-alert");
  }
  for (const ended of before.values()) ended.remove();
  showInTitle();
  if (hasNews && document.hidden) wakeSound().then(() => document.hidden && play("notice"));
  document.dispatchEvent(new Event("noticeschange"));
  goToGame();
}

/** @param {Element} toast */
const idOf = (toast) => toast.getAttribute("data-notice");

/** @param {Element} within */
const linkOf = (within) =>
  /** @type {HTMLAnchorElement | null} */ (within.querySelector("a[data-go]"));

function showInTitle() {
  const { title } = document;
  const own = title.startsWith(titlePrefix) ? title.slice(titlePrefix.length) : title;
  const alert = document.hidden && all("#toasts [data-alert]").at(-1)?.dataset.alert;
  // A title loses its repeated spaces, and the prefix must be found in it again.
  titlePrefix = alert ? `● ${alert} · `.replace(/[ \n]+/g, " ") : "";
  document.title = titlePrefix + own;
}

/**
 * Only once for each game, so that the back button still works. A tab in the background stays
 * where it is: opening the table would tell the others that this player has come.
 * An urgent call, such as a teacher's, comes first, and takes a player even out of another game.
 */
function goToGame() {
  const urgent = toasts.querySelector("[data-urgent]");
  const link = linkOf(urgent ?? toasts);
  if (link) goTo(link.href, Boolean(urgent));
}

/**
 * @param {string} address
 * @param {boolean} isUrgent
 */
function goTo(address, isUrgent) {
  if (document.hidden) return;
  if (!isUrgent && document.querySelector("[data-do-not-disturb]")) return;
  takeTo(address);
}

document.addEventListener("visibilitychange", () => {
  showInTitle();
  // The tab may have slept, so ask before going anywhere.
  if (!document.hidden && toasts.firstChild) refreshToasts();
});
