// This page's place in one game: the latest view, the server's time, and commands on their way.

import { chatQuery, tellChat } from "./chat-link.js";
import { byId, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { withShownName, withShownNames } from "./names.js";
import { LiveSocket } from "./socket.js";

const RESEND_AFTER_MS = 1000;

export class Session {
  /** @type {(number | null)[]} The users who have lost their connection to this game. */
  lost = [];
  onConnections = () => {};
  onLag = () => {};
  /** @type {Map<string, {command: object, resolve: (result: Result) => void}>} */
  #unanswered = new Map();
  /** @type {((events: GameEvent[], previous: View) => void)[]} */
  #listeners = [];
  /** @type {(() => void)[]} */
  #onNextView = [];
  #clockOffset;
  #userId;
  #pageNames;
  #socket;

  /**
   * @param {Start} start
   * @param {new (...args: ConstructorParameters<typeof LiveSocket>) => Pick<LiveSocket, "send">} Socket
   */
  constructor(start, Socket = LiveSocket) {
    this.#pageNames = start;
    this.view = withShownNames(start.game, start);
    this.#userId = start.user_id;
    this.#clockOffset = start.now_ms - Date.now();
    this.#socket = new Socket(`/ws/games/${this.view.id}/?connections=1&lag=1&${chatQuery}`, {
      message: (message) => this.#receive(message),
      ping: () => ({ type: "ping", seq: this.view.seq }),
      open: () => this.#resend(),
      isTimed: true,
    });
  }

  /** The player at this page, unless they are watching. */
  get me() {
    return this.view.players.find(({ user_id }) => user_id !== null && user_id === this.#userId);
  }

  /** In pass and play, whether this is the device that everybody plays on. */
  get isKeeper() {
    return this.#userId !== null && this.view.keeper_id === this.#userId;
  }

  /** Whether this page plays, for one seat or for all. */
  get isSeated() {
    return this.isKeeper || this.me !== undefined;
  }

  get isHost() {
    return this.isKeeper || (this.me !== undefined && this.me.seat === this.view.host);
  }

  get isInPlay() {
    return this.view.status === "playing" && (this.isKeeper || this.me?.resigned === false);
  }

  get canPlay() {
    return this.isInPlay && !this.view.paused;
  }

  /** @param {Player | undefined} player The milliseconds for which they still have to rest. */
  restLeft(player) {
    const end = !this.view.ended_at && player?.rest_ends_at;
    return end ? Math.max(0, this.msUntil(end)) : 0;
  }

  /** @param {number | null | undefined} seat */
  isMine(seat) {
    return this.me !== undefined && seat === this.me.seat;
  }

  /** @param {number | null | undefined} seat */
  movesFor(seat) {
    return (this.isKeeper && this.view.players[seat ?? -1]?.kind !== "bot") || this.isMine(seat);
  }

  /** @param {number} seat */
  nameOf(seat) {
    // Translators: Stands for the name of a player who has gone.
    return this.view.players[seat]?.name ?? gettext("Somebody");
  }

  /** @param {string} time By the server's clock, which stands in a pause. Negative once past. */
  msUntil(time) {
    const { paused_at } = this.view;
    return Date.parse(time) - (paused_at ? Date.parse(paused_at) : Date.now() + this.#clockOffset);
  }

  /**
   * Calls `listener` now, and with every newer view.
   * @param {(events: GameEvent[], previous: View) => void} listener
   * @param {View} [since] For a part that has loaded late: the last view that it should have seen.
   */
  watch(listener, since = this.view) {
    this.#listeners.push(listener);
    listener([], since);
  }

  /**
   * Starts a part of the page once a view needs it. The page comes with the modules that its first
   * view needs (see `game.html`), and the others are fetched.
   * @param {(view: View) => unknown} isNeeded
   * @param {(previous: View) => Promise<unknown>} load Gets the view before the one that needed it.
   * @returns {() => void} Looks again, for a change that is no update.
   */
  whenNeeded(isNeeded, load) {
    let hasBegun = false;
    const look = (previous = this.view) => {
      if (hasBegun || !isNeeded(this.view)) return;
      hasBegun = true;
      const loading = load(previous);
      // A browser does not try a failed import again.
      if (previous !== this.view) loading.catch(() => location.reload());
    };
    this.watch((_events, previous) => look(previous));
    return look;
  }

  /**
   * A result can come before the update that shows it.
   * @param {number} seq
   * @returns {Promise<void>}
   */
  reached(seq) {
    return new Promise((resolve) => {
      if (this.view.seq >= seq) resolve();
      else this.#onNextView.push(() => resolve(this.reached(seq)));
    });
  }

  /**
   * Sends a command, and again under the same id after any break, until it is answered.
   * @param {string} type
   * @param {object} fields
   * @returns {Promise<Result>}
   */
  send(type, fields = {}) {
    // `crypto.randomUUID` is missing on a LAN over plain HTTP.
    const id = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
    const command = { id, type, ...fields };
    this.#socket.send(command);
    return new Promise((resolve) => this.#unanswered.set(id, { command, resolve }));
  }

  #resend() {
    for (const { command } of this.#unanswered.values()) this.#socket.send(command);
  }

  /** @param {any} message */
  #receive(message) {
    tellChat(message);
    if (message.now_ms) this.#clockOffset = message.now_ms - Date.now();
    if (message.type === "update" && message.game.seq > this.view.seq) {
      const previous = this.view;
      this.view = withShownNames(message.game, this.#pageNames);
      /** @type {GameEvent[]} */
      const told = message.events;
      const events = told.map((event) => withShownName(event, this.#pageNames.names));
      for (const listener of this.#listeners) listener(events, previous);
      for (const waiting of this.#onNextView.splice(0)) waiting();
    } else if (message.type === "pong" && message.user_id !== this.#userId) {
      // Somebody has logged in or out in another tab.
      reloadAsSomebodyElse();
    } else if (message.type === "error" && message.code === "not_authenticated") {
      reloadAsSomebodyElse();
    } else if (message.type === "connections") {
      this.lost = message.lost;
      this.onConnections();
    } else if (message.type === "lag") {
      for (const each of this.view.players) each.lag_ms = message.lag_ms[each.seat] ?? undefined;
      this.onLag();
    } else if (message.type === "result") {
      this.#unanswered.get(message.id)?.resolve(message);
      this.#unanswered.delete(message.id);
    } else if (message.type === "error" && message.code === "unavailable") {
      setText(byId("connection"), gettext("The server cannot save moves just now. Trying again…"));
      const waiting = this.#unanswered.get(message.id);
      if (waiting) setTimeout(() => this.#socket.send(waiting.command), RESEND_AFTER_MS);
    }
  }
}

function reloadAsSomebodyElse() {
  // The socket may hear of a log-out before its form is answered, and a reload would cancel that.
  if (!document.querySelector(".logging-out")) location.reload();
}
