// The cards that this player has up in a face-down race. No view has them, so the page keeps track.

/** @typedef {{slot: number, card: string, seq: number}} Turned */

export class Hand {
  /** @type {Turned[]} */
  #cards = [];
  /** @type {Map<number, number>} By slot, the `seq` at which its card was last taken. */
  #takenAt = new Map();

  /** All of them turn back once any is taken. */
  get cards() {
    return this.#wasSpoiledBy(Infinity) ? [] : this.#cards;
  }

  /**
   * @param {Turned} turned
   * @param {number} setSize
   */
  add(turned, setSize) {
    // The news of a later set may have come first, so only earlier ones end the earlier attempt.
    if (this.#cards.length === setSize || this.#wasSpoiledBy(turned.seq)) this.#cards = [];
    this.#cards.push(turned);
  }

  /** @param {Turned[]} cards */
  replace(cards) {
    this.#cards = cards;
  }

  /**
   * @param {number[]} slots
   * @param {number} seq
   */
  noteTaken(slots, seq) {
    for (const slot of slots) this.#takenAt.set(slot, seq);
  }

  /** @param {number} latest Sets after this `seq` do not count. */
  #wasSpoiledBy(latest) {
    return this.#cards.some(({ slot, seq }) => {
      const takenAt = this.#takenAt.get(slot) ?? -1;
      return seq <= takenAt && takenAt <= latest;
    });
  }
}
