// The classic game for one player, as games/rules/race.py plays it. A test holds the two together.

const RECENT_SETS_SHOWN = 5;

/** @typedef {{type: string, cards?: string[], at: number}} Move `at` is the time played, in ms. */
/** @typedef {Partial<GameEvent> & {ending?: string}} Told */

/**
 * @param {string[]} cards
 * @param {number} property
 */
const digitsOf = (cards, property) => cards.map((card) => card[property]);

/** @param {string[]} cards The properties that are neither all the same nor all different. */
const faultsOf = (cards) =>
  [0, 1, 2, 3].filter((property) => new Set(digitsOf(cards, property)).size === 2);

/** @param {string[]} cards */
const holdsASet = (cards) =>
  cards.some((first, i) =>
    cards.some(
      (second, j) =>
        j > i && cards.some((third, k) => k > j && !faultsOf([first, second, third]).length),
    ),
  );

/** Every card, in a random order. */
export function shuffledDeck() {
  const deck = Array.from({ length: 81 }, (_, index) => index.toString(3).padStart(4, "0"));
  for (let last = deck.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return deck;
}

export class SoloGame {
  /** @type {(string | null)[]} */
  #table = [];
  /** @type {FoundSet[]} */
  #found = [];
  #wrong = 0;
  #lookingSince = 0;
  /** @type {string | null} */
  #ending = null;
  #endedAt = 0;
  /** @type {Told[]} What the move in hand has brought about. */
  #events = [];
  #deck;
  #start;

  /**
   * @param {OfflineStart} start
   * @param {string[]} deck
   */
  constructor(start, deck) {
    this.#start = start;
    this.#deck = [...deck];
    this.#refill(0);
  }

  /**
   * @param {Move} move
   * @returns {{verdict: Pick<Result, "outcome"> & Partial<Result>, events: Told[]}}
   */
  play({ type, cards = [], at }) {
    const events = /** @type {Told[]} */ ([]);
    this.#events = events;
    const isClaim = new Set(cards).size === 3 && cards.every((card) => this.#table.includes(card));
    if (this.#ending || !(isClaim || type === "resign"))
      return { verdict: { outcome: "refused" }, events };
    if (type === "resign") {
      events.push({ type: "resigned", seat: 0 });
      this.#end("resigned", at);
    } else if (faultsOf(cards).length) return { verdict: this.#penalise(cards), events };
    else this.#take(cards, at);
    return { verdict: { outcome: "ok" }, events };
  }

  /**
   * @param {number} startedAt By the device's clock.
   * @returns {View}
   */
  view(startedAt) {
    const { game } = this.#start;
    const [sets, wrong, ending] = [this.#found.length, this.#wrong, this.#ending];
    const score = sets - wrong * this.#cost.points;
    const standing = { rank: ending ? 1 : null, resigned: ending === "resigned" };
    return {
      ...game,
      status: ending ? "finished" : "playing",
      ending,
      started_at: new Date(startedAt).toISOString(),
      ended_at: ending && new Date(startedAt + this.#endedAt).toISOString(),
      players: [{ ...game.players[0], sets, wrong, score, ...standing }],
      penalty_ms: wrong * this.#cost.seconds * 1000,
      table: [...this.#table],
      deck_left: this.#deck.length,
      last_set: this.#found.at(-1)?.cards ?? null,
      recent_sets: this.#found.slice(-RECENT_SETS_SHOWN),
    };
  }

  get #cost() {
    return this.#start.game.wrong_cost ?? { points: 0, seconds: 0 };
  }

  get #cards() {
    return this.#table.filter((card) => card !== null);
  }

  /** @param {string[]} cards */
  #penalise(cards) {
    this.#wrong++;
    this.#events.push({ type: "wrong", seat: 0, cards, points: -this.#cost.points });
    const parts = faultsOf(cards).flatMap(
      (property) => this.#start.reasons[property][digitsOf(cards, property).sort().join("")],
    );
    return { outcome: /** @type {const} */ ("wrong"), code: "not_a_set", parts };
  }

  /**
   * @param {string[]} cards
   * @param {number} at
   */
  #take(cards, at) {
    const found = { seat: 0, cards, took_ms: at - this.#lookingSince };
    this.#found.push(found);
    this.#lookingSince = at;
    this.#events.push({ type: "set", ...found });
    this.#table = this.#table.map((card) => (card && cards.includes(card) ? null : card));
    this.#refill(at);
  }

  /** @param {number} at */
  #refill(at) {
    const { table = 0, extra } = this.#start.game.rules;
    this.#lay(table - this.#cards.length, false);
    const holdsASetWith = (/** @type {number} */ more) =>
      holdsASet([...this.#cards, ...this.#deck.slice(0, more)]);
    let needed = 0;
    while (needed < this.#deck.length && !holdsASetWith(needed)) needed += extra;
    this.#lay(needed, true);
    while (this.#table.at(-1) === null) this.#table.pop();
    if (!holdsASet(this.#cards)) this.#end("played_out", at);
  }

  /**
   * @param {number} count
   * @param {boolean} extra
   */
  #lay(count, extra) {
    const cards = this.#deck.splice(0, count);
    for (const card of cards) {
      const gap = this.#table.indexOf(null);
      this.#table[gap < 0 ? this.#table.length : gap] = card;
    }
    if (cards.length) this.#events.push({ type: "dealt", cards, extra });
  }

  /**
   * @param {string} ending
   * @param {number} at
   */
  #end(ending, at) {
    [this.#ending, this.#endedAt] = [ending, at];
    this.#events.push({ type: "ended", ending });
  }
}
