// Keeps a lesson's page, or its projector, up to date.

import { byId, setText } from "./dom.js";
import { gettext } from "./i18n.js";

const EVERY_MS = 2000;
const PATIENCE_MS = 10_000;

async function refresh() {
  const live = byId("live");
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const response = await fetch(live.dataset.source ?? "", { signal: giveUp.signal });
  // The teacher was logged out, or the class is gone.
  if (response.redirected || [403, 404].includes(response.status)) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  // Rendered and escaped by the server's templates.
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = /** @type {HTMLElement} */ (page.getElementById("live"));
  // A colleague has started or ended something, so the forms are out of date too.
  if (fresh.dataset.round !== live.dataset.round) return location.assign(location.pathname);
  const focused = document.activeElement?.id;
  bringUpToDate(live, fresh);
  if (focused && document.activeElement === document.body)
    document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * Replaces as little as it can, so that a button stays put under a finger.
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function bringUpToDate(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  if (olds.length === news.length && old.cloneNode().isEqualNode(fresh.cloneNode()))
    for (const [index, child] of olds.entries()) bringUpToDate(child, news[index]);
  else old.replaceWith(fresh);
}

async function poll() {
  try {
    if (!document.hidden) await refresh();
    setText(byId("connection"), "");
  } catch {
    setText(byId("connection"), gettext("The server cannot be reached. Trying again…"));
  }
  setTimeout(poll, EVERY_MS);
}

setTimeout(poll, EVERY_MS);
