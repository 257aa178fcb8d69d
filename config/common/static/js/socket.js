// A WebSocket that keeps itself open, and says on the page when it is not.

import { byId, setText } from "./dom.js";
import { gettext } from "./i18n.js";

const PING_EVERY_MS = 5000;
/** A phone that slept has a socket that looks open and is dead. Only silence shows it. */
const SILENCE_MS = 4000;
const CONNECT_MS = 10000;
const LONGEST_WAIT_MS = 4000;
/** A break shorter than this is not worth a warning. */
const WARN_AFTER_MS = 500;

/** A socket in the background pings, and at length retries, this many times less often. */
const BACKGROUND_PACE = 5;

/** The server needs three round trips at once. More follow, as those may meet a page that loads. */
const FIRST_PAUSES_MS = [0, 0, 400, 400, 400, 400];

const FAILURES_BEFORE_ADVICE = 6;

/** A browser is never told why a socket was refused, but it can see whether the site is up. */
async function advise() {
  const response = await fetch("/healthz").catch(() => null);
  const warning = byId("connection");
  if (response?.ok && warning.textContent) {
    setText(
      warning,
      gettext(
        "The site is up, but its live connection is blocked. Still trying; a reload may help.",
      ),
    );
  }
}

/** @param {string} version The server's. If it is new, its own script renews this page. */
function followUpgrade(version) {
  if (!import.meta.url.includes(version))
    import(`../../${version}/js/upgrading.js`).catch(() => {});
}

export class LiveSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #giveUp = 0;
  #retry = 0;
  #warning = 0;
  #echoes = 0;
  #path;
  #handlers;
  #pace;

  /**
   * @param {string} path
   * @param {object} handlers
   * @param {(data: any) => void} handlers.message
   * @param {() => object} handlers.ping
   * @param {() => void} [handlers.open]
   * @param {boolean} [handlers.inBackground] The page works without it, so no break is shown.
   * @param {boolean} [handlers.isTimed] Lets the server measure the round trip.
   */
  constructor(path, handlers) {
    this.#path = path;
    this.#handlers = handlers;
    this.#pace = handlers.inBackground ? BACKGROUND_PACE : 1;
    this.#connect();
    setInterval(() => this.#ping(), PING_EVERY_MS * this.#pace);
    const wake = () => (this.#socket ? this.#ping() : this.#connect());
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
    addEventListener("offline", () => this.#ping());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
  }

  /** @param {object} message Dropped while the connection is down. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#giveUp ||= setTimeout(() => this.#lost(), SILENCE_MS);
  }

  #ping() {
    this.send(this.#handlers.ping());
  }

  #connect() {
    clearTimeout(this.#retry);
    const socket = new WebSocket(location.origin.replace("http", "ws") + this.#path);
    this.#socket = socket;
    this.#giveUp = setTimeout(() => this.#lost(), CONNECT_MS);
    socket.onopen = () => {
      this.#handlers.open?.();
      this.#echoes = 0;
      if (this.#handlers.isTimed) this.#ping();
    };
    socket.onclose = () => this.#lost();
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#giveUp);
      clearTimeout(this.#warning);
      this.#giveUp = this.#warning = this.#failures = 0;
      if (!this.#handlers.inBackground) setText(byId("connection"), "");
      const message = JSON.parse(data);
      if (message.probe && this.#handlers.isTimed) {
        // Not through `send`, which expects an answer.
        socket.send(JSON.stringify({ type: "echo", probe: message.probe }));
        const pause = FIRST_PAUSES_MS[this.#echoes++];
        if (pause !== undefined) setTimeout(() => this.#ping(), pause);
      }
      // A page that only listens for notices may show what a reload would lose.
      if (message.version && !this.#handlers.inBackground) followUpgrade(message.version);
      this.#handlers.message(message);
    };
  }

  #lost() {
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    }
    this.#socket = null;
    clearTimeout(this.#giveUp);
    if (!this.#handlers.inBackground) {
      if (this.#failures === FAILURES_BEFORE_ADVICE) advise();
      const warn = () => setText(byId("connection"), gettext("Connection lost. Reconnecting…"));
      this.#warning ||= setTimeout(warn, WARN_AFTER_MS);
    }
    const longest = LONGEST_WAIT_MS * this.#pace;
    // Spread out, so that a restarted server is not met by everybody at once.
    const wait = Math.min(longest, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#connect(), wait);
  }
}
