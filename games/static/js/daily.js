// Starting a daily: tells the server the player's time zone, and starts the installed app's puzzle.

import { preferences } from "./preferences.js";

/** @param {Event} event */
function addTimeZone(event) {
  const zone = preferences.time_zone || Intl.DateTimeFormat().resolvedOptions().timeZone;
  /** @type {FormDataEvent} */ (event).formData.set("time_zone", zone);
}

document.addEventListener("submit", ({ target, submitter }) => {
  const form = /** @type {HTMLFormElement} */ (target);
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  if (address?.startsWith("/daily/"))
    form.addEventListener("formdata", addTimeZone, { once: true });
});

/** There is one attempt, so only a person who has tapped the app's icon may spend it unasked. */
function startIfOpenedFromIcon() {
  const form = /** @type {HTMLFormElement | null} */ (document.querySelector("[data-starts]"));
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  // A phone also opens the app for a link on another site.
  if (!form || !isInstalled || document.referrer || document.hidden) return;
  form.removeAttribute("data-starts");
  form.requestSubmit();
}

// Neither going back nor a reload at midnight may start another.
if (new URLSearchParams(location.search).has("start"))
  history.replaceState(null, "", location.pathname);
document.addEventListener("visibilitychange", startIfOpenedFromIcon);
startIfOpenedFromIcon();
