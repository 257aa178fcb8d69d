// The buttons under the table of a race or a puzzle: call, more cards and hint.

import { byId, setAttributes, setText } from "./dom.js";
import { gettext, numeral } from "./i18n.js";
import { isForGame, shortcutOf } from "./keys.js";
import { explainRefusal } from "./status.js";

/** @import { Session } from "./session.js" */

export class Actions {
  /** A call is on its way. Picking may begin at once, since the claim travels behind it. */
  #calling = false;
  /** @type {Set<string>} So that a double click does not pay twice. */
  #asking = new Set();
  #session;

  onCallChange = () => {};
  /** Whether a press of “Hint” was answered in words, so that no further card need be marked. */
  hintInWords = () => false;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    byId("call").addEventListener("click", () => this.#call());
    byId("more").addEventListener("click", () => this.#ask("more_cards", "more"));
    byId("hint").addEventListener("click", () => this.#hint());
    byId("confirm-hint").addEventListener("click", () => this.#ask("hint", "hint"));
    document.addEventListener("keydown", (event) => this.#press(event));
    session.watch(() => this.#show());
    setInterval(() => this.#showCall(), 100);
  }

  /** Why the player must call or wait before picking cards, if they must. */
  obstacle() {
    const { rules, caller } = this.#session.view;
    if (!rules.call_seconds || this.#calling || this.#session.isMine(caller)) return "";
    if (caller === null) return gettext("Call first: press “Set!”, then pick the cards.");
    return gettext("Wait: %(name)s has called.", { name: this.#session.nameOf(caller) });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!isForGame(event) || !this.#session.canPlay || event.repeat) return;
    const onControl =
      event.target instanceof Element && event.target.closest("a, summary, button:not(.card)");
    if (event.code === "Space" && this.obstacle() && !onControl) {
      event.preventDefault();
      this.#call();
    } else if (shortcutOf(event) === "more") this.#ask("more_cards", "more");
    else if (shortcutOf(event) === "hint") this.#hint();
  }

  #hint() {
    if (this.hintInWords()) return;
    const { view, me, canPlay } = this.#session;
    if (view.daily && canPlay && !me?.hints)
      /** @type {HTMLDialogElement} */ (byId("first-hint")).showModal();
    else this.#ask("hint", "hint");
  }

  async #call() {
    const { view } = this.#session;
    if (this.#calling || view.caller !== null) return;
    this.#calling = true;
    const result = await this.#session.send("call", { seen: view.seq });
    if (result.outcome === "ok") await this.#session.reached(result.seq);
    this.#calling = false;
    this.onCallChange();
    explainRefusal(result);
  }

  /**
   * @param {string} type
   * @param {string} button
   */
  async #ask(type, button) {
    if (this.#asking.has(type) || byId(button).hidden) return;
    this.#asking.add(type);
    explainRefusal(await this.#session.send(type));
    this.#asking.delete(type);
  }

  #show() {
    const { view, canPlay, me } = this.#session;
    const { extra_cards, call_seconds, hints } = view.rules;
    // From the countdown on, so that the board keeps its size at the deal.
    const shown = me?.resigned === false && !view.ended_at;
    byId("call").hidden = !shown || !call_seconds;
    byId("hint").hidden = !shown || !hints;
    byId("more").hidden = !shown || !extra_cards || extra_cards === "auto";

    const asked = view.asked ?? [];
    const inPlay = view.players.filter((player) => !player.resigned).length;
    const note =
      extra_cards === "paid" ? numeral(-1) : asked.length ? `${asked.length}/${inPlay}` : "";
    // Translators: A button. The note is its price, “−1”, or how many have asked, “1/3”.
    const label = note ? gettext("More cards (%(note)s)", { note }) : gettext("More cards");
    setText(byId("more"), label);
    setAttributes(byId("more"), {
      "aria-disabled": !canPlay || !view.deck_left || asked.includes(me?.seat ?? -1),
    });
    this.#showCall();
  }

  #showCall() {
    const { view, canPlay } = this.#session;
    const mine = this.#session.isMine(view.caller);
    const left = view.call_ends_at
      ? Math.max(0, Math.ceil(this.#session.msUntil(view.call_ends_at) / 1000))
      : null;
    setText(byId("call"), callLabel(mine, left));
    setAttributes(byId("call"), {
      "aria-disabled": !canPlay || (Boolean(view.call_ends_at) && !mine),
    });
  }
}

/**
 * @param {boolean} mine
 * @param {number | null} seconds That are left of a call.
 */
function callLabel(mine, seconds) {
  // Translators: What a player calls out on seeing a set.
  if (seconds === null) return gettext("Set!");
  // Translators: On a button: pick your cards now. The seconds count down.
  if (mine) return gettext("Pick · %(seconds)s", { seconds });
  // Translators: On a button: wait while somebody else picks. The seconds count down.
  return gettext("Wait · %(seconds)s", { seconds });
}
