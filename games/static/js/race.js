// Playing a race: picking cards, calling, and asking for more.

import { inThemeWords } from "./cards.js";
import { byId, setAttributes, setText } from "./dom.js";
import { isForGame } from "./keys.js";
import { play } from "./sounds.js";
import { answer } from "./status.js";
import { signed } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

export class Race {
  /** @type {Set<string>} */
  #selected = new Set();
  /** @type {Set<string>} Claimed, and not yet judged. */
  #pending = new Set();
  #calling = false;
  #asking = false;
  #session;
  #board;

  /**
   * @param {Session} session
   * @param {Board} board
   */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
    board.onPick = (code) => this.#pick(code);
    byId("call").addEventListener("click", () => this.#call());
    byId("more").addEventListener("click", () => this.#askForCards());
    document.addEventListener("keydown", (event) => this.#press(event));
    session.watch((_events, previous) => this.#update(previous));
    setInterval(() => this.#showCall(), 100);
  }

  get #hasTheCall() {
    const { caller } = this.#session.view;
    return caller !== null && this.#session.isMine(caller);
  }

  get #mayPick() {
    return !this.#session.view.rules.call_seconds || this.#hasTheCall || this.#calling;
  }

  /** @param {View} previous */
  #update(previous) {
    const { view, canPlay } = this.#session;
    if (view.caller !== previous.caller || !canPlay) this.#calling = false;
    for (const cards of [this.#selected, this.#pending]) {
      for (const code of cards) if (!view.table.includes(code) || !canPlay) cards.delete(code);
    }
    this.#show();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!isForGame(event) || !this.#session.canPlay || event.repeat) return;
    const onControl =
      event.target instanceof Element && event.target.closest("a, summary, button:not(.card)");
    if (event.key === "Escape" || event.key === "Backspace") {
      this.#selected.clear();
      this.#show();
    } else if (event.code === "Space" && !this.#mayPick && !onControl) {
      event.preventDefault();
      this.#call();
    } else if (["Equal", "NumpadAdd"].includes(event.code) || event.key === "+") {
      this.#askForCards();
    }
  }

  /** @param {string} code */
  #pick(code) {
    if (this.#pending.has(code)) return;
    const { view } = this.#session;
    if (!this.#mayPick) {
      if (view.caller === null) answer("Call first.", "Press “Set!”, then pick the cards.");
      else answer("Wait.", `${this.#session.nameOf(view.caller)} has called.`);
      return;
    }
    if (!this.#selected.delete(code)) this.#selected.add(code);
    play("pick");
    if (this.#selected.size === view.rules.set_size) this.#claim([...this.#selected]);
    this.#show();
  }

  /** @param {string[]} cards */
  async #claim(cards) {
    this.#selected.clear();
    for (const code of cards) this.#pending.add(code);
    const result = await this.#session.send("claim", { cards });
    // The cards of a good claim stay pending until the update takes them away.
    if (result.outcome === "ok") return;
    for (const code of cards) this.#pending.delete(code);
    this.#show();
    if (result.outcome === "wrong") {
      const { penalty } = this.#session.view.rules;
      answer(
        `Not a set${penalty ? ` (${signed(-penalty)})` : ""}.`,
        inThemeWords(result.detail),
        "bad",
      );
      this.#board.flashWrong(cards);
      play("wrong");
    } else {
      explainRefusal(result);
    }
  }

  async #call() {
    const { view } = this.#session;
    if (this.#mayPick || view.caller !== null) return;
    // Picking may begin at once: the claim travels behind the call.
    this.#calling = true;
    const result = await this.#session.send("call", { seen: view.seq });
    if (result.outcome !== "ok" || result.seq <= this.#session.view.seq) this.#calling = false;
    this.#show();
    explainRefusal(result);
  }

  async #askForCards() {
    if (this.#asking || byId("more").hidden) return;
    this.#asking = true;
    explainRefusal(await this.#session.send("more_cards"));
    this.#asking = false;
  }

  #show() {
    const { view, canPlay, me } = this.#session;
    if (!this.#mayPick) this.#selected.clear();
    this.#board.mark({ enabled: canPlay, selected: this.#selected, pending: this.#pending });
    this.#showCall();

    const more = byId("more");
    const asked = view.asked ?? [];
    const inPlay = view.players.filter((player) => !player.resigned).length;
    const note =
      view.rules.extra_cards === "paid"
        ? " (−1)"
        : asked.length
          ? ` (${asked.length}/${inPlay})`
          : "";
    more.hidden = !this.#showsButtons || view.rules.extra_cards === "auto";
    setText(more, `More cards${note}`);
    setAttributes(more, {
      "aria-disabled": !canPlay || !view.deck_left || asked.includes(me?.seat ?? -1),
    });
  }

  /** From the countdown on, so that the board keeps its size at the deal. */
  get #showsButtons() {
    const { view, me } = this.#session;
    return me?.resigned === false && !view.ended_at;
  }

  #showCall() {
    const { view, canPlay } = this.#session;
    const call = byId("call");
    call.hidden = !this.#showsButtons || !view.rules.call_seconds;
    const left =
      view.call_ends_at && Math.max(0, Math.ceil(this.#session.msUntil(view.call_ends_at) / 1000));
    setText(
      call,
      view.caller === null ? "Set!" : `${this.#hasTheCall ? "Pick" : "Wait"} · ${left}`,
    );
    setAttributes(call, {
      "aria-disabled": !canPlay || (view.caller !== null && !this.#hasTheCall),
    });
  }
}

/** @param {Result} result */
function explainRefusal({ outcome, detail }) {
  if (outcome === "late") answer("Too late.", `${detail} It cost you nothing.`);
  else if (outcome === "refused") answer("", detail);
}
