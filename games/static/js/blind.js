// Playing a race whose cards lie face down: flipping, and showing this player's own cards.

import { FACE_DOWN } from "./card-codes.js";
import { cardName, sentencesOf } from "./card-words.js";
import { byId } from "./dom.js";
import { withCommas } from "./formats.js";
import { Hand } from "./hand.js";
import { gettext, ngettext } from "./i18n.js";
import { isForGame } from "./keys.js";
import { play } from "./sounds.js";
import { announce, explainRefusal, forget, report } from "./status.js";

/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

export class Blind {
  #hand = new Hand();
  /** @type {Set<number>} Slots whose flip is on its way. */
  #pending = new Set();
  /** How many flips the hand accounts for. The view has more after a reload or in a second tab. */
  #flips = 0;
  /** Whether cards may have turned back unnoticed. */
  #isStale = false;
  #isFetching = false;
  #session;
  #board;

  /**
   * @param {Session} session
   * @param {Board} board
   */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
    board.pickListeners.push((_code, slot) => session.view.rules.face_down && this.#pick(slot));
    document.addEventListener("keydown", (event) => {
      if (isForGame(event) && ["Escape", "Backspace"].includes(event.key)) this.#turnBack();
    });
    session.watch((events, previous) => this.#update(events, previous));
  }

  get #up() {
    return this.#session.canPlay ? this.#hand.cards : [];
  }

  get #pictures() {
    return this.#board.isCramped ? this.#up.map(({ card }) => card) : [];
  }

  get #hasMissed() {
    return this.#up.length === this.#session.view.rules.set_size;
  }

  /**
   * @param {GameEvent[]} events
   * @param {View} previous
   */
  #update(events, previous) {
    const { view } = this.#session;
    byId("table").classList.toggle("blind", Boolean(view.rules.face_down));
    if (!view.rules.face_down) return;
    const set = events.find(({ type }) => type === "set");
    if (set) this.#hand.noteTaken(set.slots, view.seq);
    this.#isStale ||= setsIn(view) - setsIn(previous) > (set ? 1 : 0);
    this.#show();
    if (set && !view.ended_at) {
      this.#board.renew(set.slots);
      // Translators: The places are numbers, such as “2, 5, 9”.
      const places = withCommas(set.slots.map((slot) => String(slot + 1)));
      announce(gettext("The places of that set: %(places)s.", { places }));
    }
    this.#catchUp();
  }

  /** @param {number} slot */
  async #pick(slot) {
    if (this.#pending.has(slot)) return;
    const isUp = this.#up.some((each) => each.slot === slot);
    const isNewAttempt = this.#up.length + this.#pending.size >= this.#session.view.rules.set_size;
    if (isUp && !isNewAttempt) return this.#turnBack();
    this.#pending.add(slot);
    play("pick");
    this.#show();
    const result = await this.#session.send("flip", { slot });
    // Sets that were taken before this flip decide which cards it joins.
    await this.#session.reached(result.seq);
    this.#pending.delete(slot);
    // A pause hides the card of a result that was sent again. The hand is fetched after it.
    if (result.cards && result.cards[0] !== FACE_DOWN) this.#turnUp(slot, result.cards[0], result);
    else explainRefusal(result);
    this.#show();
    this.#catchUp();
  }

  /**
   * @param {number} slot
   * @param {string} card
   * @param {Result} result
   */
  #turnUp(slot, card, { seq, outcome, detail, parts }) {
    this.#flips++;
    this.#hand.add({ slot, card, seq }, this.#session.view.rules.set_size);
    // The two disagree after another tab has turned the cards back.
    this.#isStale ||= this.#hasMissed !== (outcome === "wrong");
    // The commentary tells of a set.
    if (!this.#up.length) return;
    forget();
    if (outcome === "wrong") report(gettext("A miss."), sentencesOf(detail, parts), this.#pictures);
    else this.#askForMore();
    // Translators: For screen readers, such as “Card 5: two solid red ovals.”
    announce(gettext("Card %(number)s: %(card)s.", { number: slot + 1, card: cardName(card) }));
  }

  #askForMore() {
    const left = this.#session.view.rules.set_size - this.#up.length;
    report(
      "",
      this.#up.length
        ? ngettext("Turn up %(count)s more card.", "Turn up %(count)s more cards.", left)
        : ngettext("Turn up %(count)s card.", "Turn up %(count)s cards.", left),
      this.#pictures,
    );
  }

  async #turnBack() {
    if (!this.#up.length) return;
    const { seq, outcome, code } = await this.#session.send("end_turn");
    await this.#session.reached(seq);
    if (outcome !== "ok" && code !== "no_change") return;
    this.#hand.replace(this.#hand.cards.filter((each) => each.seq > seq));
    forget();
    this.#askForMore();
    this.#show();
  }

  /** Asks the server for the hand, if this page has not seen all that made it. */
  async #catchUp() {
    const { view, me, canPlay } = this.#session;
    const isBehind = this.#isStale || (me?.flips ?? 0) > this.#flips;
    if (!isBehind || !canPlay || this.#pending.size || this.#isFetching) return;
    this.#isFetching = true;
    const flipsBefore = this.#flips;
    /** @type {{seq: number, flips: number, slots: number[], cards: string[]} | null} */
    const turned = await fetch(`/api/v1/games/${view.id}/turned/`)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    this.#isFetching = false;
    // After a failure or a pause, the next view tries again.
    if (!turned || turned.cards.includes(FACE_DOWN)) return;
    // A flip that was made meanwhile may or may not be in the answer.
    if (!this.#pending.size && this.#flips === flipsBefore) {
      const { seq, flips, slots, cards } = turned;
      this.#hand.replace(slots.map((slot, index) => ({ slot, card: cards[index], seq })));
      [this.#flips, this.#isStale] = [flips, false];
      this.#show();
    }
    this.#catchUp();
  }

  #show() {
    const { view, canPlay } = this.#session;
    this.#board.placesMatter = view.status === "playing";
    this.#board.turnUp(new Map(this.#up.map(({ slot, card }) => [slot, card])));
    const selected = new Set(this.#hasMissed ? [] : this.#up.map(({ slot }) => slot));
    this.#board.mark({ enabled: canPlay, selected, pending: this.#pending });
  }
}

/** @param {View} view */
const setsIn = ({ players }) => players.reduce((sum, { sets }) => sum + sets, 0);
