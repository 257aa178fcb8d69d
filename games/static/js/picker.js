// Picking cards and claiming them as a set, in a race or a puzzle.

import { sentencesOf } from "./card-words.js";
import { wrongCost } from "./costs.js";
import { gettext } from "./i18n.js";
import { isForGame } from "./keys.js";
import { play, vibrate } from "./sounds.js";
import { answer, explainRefusal } from "./status.js";

/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

const SLOW_MS = 800;

export class Picker {
  /** @type {Set<string>} */
  #selected = new Set();
  /** @type {Set<string>} Claimed, and not yet judged. */
  #pending = new Set();
  #session;
  #boards;
  #obstacle;

  /**
   * @param {Session} session
   * @param {Board[]} boards
   * @param {() => string} obstacle Why the player may not pick just now, if there is a reason.
   */
  constructor(session, boards, obstacle) {
    this.#session = session;
    this.#boards = boards;
    this.#obstacle = obstacle;
    for (const board of boards) board.pickListeners.push((code) => this.#pick(code));
    document.addEventListener("keydown", (event) => {
      if (!isForGame(event) || !["Escape", "Backspace"].includes(event.key)) return;
      this.#selected.clear();
      this.show();
    });
    session.watch((_events, previous) => this.#update(previous));
  }

  show() {
    const { view, canPlay } = this.#session;
    if (!this.#applies) return;
    if (!canPlay || this.#obstacle()) this.#selected.clear();
    const marks = { selected: this.#selected, pending: this.#pending, hinted: view.hinted };
    for (const board of this.#boards) board.mark({ enabled: canPlay, ...marks });
  }

  /** Face-down cards are flipped instead. */
  get #applies() {
    const { play, face_down } = this.#session.view.rules;
    return play !== "memory" && !face_down;
  }

  /** @param {View} previous */
  #update(previous) {
    const { view } = this.#session;
    const stays = (/** @type {string} */ code) =>
      view.table.includes(code) ||
      (view.last_set?.includes(code) && previous.last_set?.includes(code));
    if (view.table_number !== previous.table_number) this.#selected.clear();
    for (const cards of [this.#selected, this.#pending]) {
      for (const code of cards) if (!stays(code)) cards.delete(code);
    }
    this.show();
  }

  /** @param {string} code */
  #pick(code) {
    if (this.#pending.has(code) || !this.#applies) return;
    if (this.#obstacle()) return answer("", this.#obstacle());
    if (!this.#selected.delete(code)) this.#selected.add(code);
    play("pick");
    if (this.#selected.size === this.#session.view.rules.set_size) this.#claim([...this.#selected]);
    this.show();
  }

  /** @param {string[]} cards */
  async #claim(cards) {
    this.#selected.clear();
    for (const code of cards) this.#pending.add(code);
    const slow = setTimeout(
      () => answer("", gettext("Your claim is waiting for the server…")),
      SLOW_MS,
    );
    const { rules, seq } = this.#session.view;
    // Says which of several tables was meant, since they can share cards.
    const result = await this.#session.send("claim", { cards, ...(rules.tables && { seen: seq }) });
    clearTimeout(slow);
    // Until the update shows what became of them.
    if (result.outcome === "ok") await this.#session.reached(result.seq);
    for (const code of cards) this.#pending.delete(code);
    this.show();
    if (result.outcome !== "refused") {
      for (const board of this.#boards) board.flash(cards, result.outcome);
    }
    if (result.outcome === "wrong" && this.#session.view.rules.free_mistakes) {
      // Translators: Said kindly, to a child whose cards are not a set.
      answer(gettext("Not quite."), sentencesOf(result.detail, result.parts));
    } else if (result.outcome === "wrong") {
      const headline = wrongHeadline(result.code, wrongCost(this.#session.view));
      answer(headline, sentencesOf(result.detail, result.parts), "bad");
      play("wrong");
      vibrate("wrong");
    } else if (result.code === "already_found") answer(gettext("Found before."), result.detail);
    else explainRefusal(result);
  }
}

/**
 * @param {string} code
 * @param {string} cost
 */
function wrongHeadline(code, cost) {
  if (code === "not_a_set")
    // Translators: The cost is in points or seconds, such as “−1” or “+5 s”.
    return cost ? gettext("Not a set (%(cost)s).", { cost }) : gettext("Not a set.");
  // Translators: The cards are a set, but not one that these rules allow.
  return cost ? gettext("No good (%(cost)s).", { cost }) : gettext("No good.");
}
