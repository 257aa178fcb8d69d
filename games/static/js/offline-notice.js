// Where the offline game stands in for another page: says why, and leads back when the site is up.

import { byId, setText } from "./dom.js";
import { gettext } from "./i18n.js";

const ASK_EVERY_MS = 2000;
const GATEWAY_ERRORS = [502, 503, 504];

/** Asks for the very page, since going back to one that still fails would only lead here again. */
async function isBack() {
  const options = /** @type {const} */ ({ method: "HEAD", redirect: "manual", cache: "no-store" });
  const response = await fetch(location.href, options).catch(() => null);
  return response !== null && !GATEWAY_ERRORS.includes(response.status);
}

/** @param {() => boolean} isPlaying Somebody who is not is taken back without being asked. */
export async function explainStandingIn(isPlaying) {
  // Coming back must not start the daily's one attempt behind the player's back.
  if (location.search === "?start") history.replaceState(null, "", location.pathname);
  byId("no-server").hidden = false;
  byId("go-back").addEventListener("click", () => location.reload());
  do await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  while (document.hidden || !(await isBack()));
  // At a game on the site a clock is running, and others may be waiting.
  if (!isPlaying() || location.pathname.startsWith("/games/")) return location.reload();
  // The cards must stay put, whatever the length of the new words.
  byId("no-server").style.height = `${byId("no-server").offsetHeight}px`;
  setText(byId("no-server-reason"), gettext("The site is back. This game will keep."));
  setText(byId("go-back"), gettext("Go back"));
  byId("go-back").classList.add("primary");
}
