// Has the service worker keep the offline game, and offers to install the site.

import { all } from "./dom.js";

const [{ dataset }] = all("link[rel=manifest]");

async function keepOfflineGame() {
  await navigator.serviceWorker.register(dataset.worker ?? "");
  (await navigator.serviceWorker.ready).active?.postMessage(dataset.edition);
}

// Plain HTTP has no workers, and a browser that blocks storage refuses them.
if ("serviceWorker" in navigator && dataset.edition)
  addEventListener("load", () => keepOfflineGame().catch(() => {}));

/** @param {(() => void) | null} install Null withdraws the offer. */
function offer(install) {
  for (const part of all("[data-install-offer]")) part.hidden = !install;
  for (const button of all("#install")) button.onclick = install;
}

addEventListener("beforeinstallprompt", (event) => {
  // Instead of the browser's own banner, which could cover anything.
  event.preventDefault();
  offer(() => {
    /** @type {Event & {prompt(): void}} */ (event).prompt();
    offer(null);
  });
});
addEventListener("appinstalled", () => offer(null));

// An iPhone or iPad installs only from its own menu. There `standalone` says whether it has.
const { standalone } = /** @type {{standalone?: boolean}} */ (navigator);
if (standalone === false && navigator.maxTouchPoints && isSecureContext) {
  const steps = /** @type {HTMLDialogElement} */ (document.getElementById("install-by-hand"));
  offer(() => steps.showModal());
}
