// The service worker. It keeps the offline game, and shows it when the site cannot be reached.
// It keeps nothing else: every other page comes from the network, each time.
//
// `games/offline/views.py` serves this file from the root, with `SITE` in front.

/** What a proxy answers when the site behind it is down. */
const GATEWAY_ERRORS = [502, 503, 504];
/** How long the offline game waits for a network that neither answers nor fails. */
const PATIENCE_MS = 2500;
/** Under a fingerprint, which a server in development does not use. */
const UNCHANGING_FILE = /^\/(static|strings)\/[0-9a-f]{10}\//;
const CACHE_PREFIX = "offline-";

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  // A first worker waits to be asked. After an upgrade, the game that is kept is out of date.
  if (worker.registration.active) event.waitUntil(renew());
});

worker.addEventListener("activate", (event) => {
  // With this, a page is requested while the worker is still waking up.
  event.waitUntil(worker.registration.navigationPreload?.enable());
  event.waitUntil(worker.clients.claim());
});

/** Tabs ask one after another, so that none deletes a cache that another is filling. */
let keeping = Promise.resolve();

// A page names the edition that fits it: its version and its language.
worker.addEventListener("message", (event) => {
  keeping = keeping
    .then(async () => {
      const options = { cacheName: CACHE_PREFIX + event.data, ignoreVary: true };
      if (!(await caches.match(SITE.page, options))) await renew();
    })
    // The game that is kept stays, and the next page asks again.
    .catch(() => {});
  event.waitUntil(keeping);
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  // A form that fails is left to the browser, which can send it again.
  if (request.method !== "GET") return;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate") event.respondWith(navigate(event, pathname));
  else if (UNCHANGING_FILE.test(pathname))
    event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
});

/** Fetches the whole of the current edition, and only then deletes the others. */
async function renew() {
  const { edition, files } = await (await fetch(SITE.list)).json();
  const name = CACHE_PREFIX + edition;
  const afterOthers = (/** @type {string} */ file) => new Request(file, { priority: "low" });
  await (await caches.open(name)).addAll(files.map(afterOthers));
  for (const other of await caches.keys()) if (other !== name) await caches.delete(other);
}

/** @param {string} address */
const kept = (address) => caches.match(address, { ignoreVary: true }).catch(() => undefined);

/**
 * The offline game takes the place of the page that was asked for, so a reload tries that again.
 * @param {WorkerEvent} event
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function navigate(event, path) {
  const asked = Promise.resolve(event.preloadResponse).then((page) => page ?? fetch(event.request));
  const waits = path === SITE.page ? [asked, timeOut()] : [asked];
  const page = await Promise.race(waits).catch(() => undefined);
  return page && !isFromProxy(page) ? page : ((await kept(SITE.page)) ?? asked);
}

/** @returns {Promise<undefined>} */
const timeOut = () => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));

/** @param {Response} page Tercet's own error pages, which say more, all have a policy. */
const isFromProxy = ({ status, headers }) =>
  GATEWAY_ERRORS.includes(status) && !headers.has("Content-Security-Policy");
