// Playing a memory game: flipping cards, whose turn it is, and saying what is face up.

import { startAnnouncing } from "./announcing.js";
import { FACE_DOWN } from "./card-codes.js";
import { cardName, sentencesOf, valueWord } from "./card-words.js";
import { packOf } from "./cards.js";
import { byId, element, redraw, setAttributes, setText } from "./dom.js";
import { isForGame } from "./keys.js";
import { play } from "./sounds.js";
import { announce, explainRefusal, forget, report } from "./status.js";
import { counted } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

const RUNNING_OUT_SECONDS = 5;

export class Memory {
  /** @type {Set<number>} Slots whose flip is on its way. */
  #pending = new Set();
  #endingTurn = false;
  #session;
  #board;

  /**
   * @param {Session} session
   * @param {Board} board
   */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
    board.pickListeners.push((_code, slot) => this.#applies && this.#flip(slot));
    byId("board").addEventListener("click", () => {
      if (this.#applies && session.canPlay && !this.#hasTheTurn)
        report("Not your turn.", "Watch, and remember.");
    });
    byId("end-turn").addEventListener("click", () => this.#endTurn());
    document.addEventListener("keydown", (event) => {
      const onControl =
        event.target instanceof Element && event.target.closest("a, summary, button:not(.card)");
      if (event.code !== "Space" || !isForGame(event) || onControl || !this.#session.view.miss)
        return;
      event.preventDefault();
      this.#endTurn();
    });
    setInterval(() => this.#showClock(), 100);
    startAnnouncing(session);
    session.watch((events) => {
      this.#show();
      if (this.#applies && session.view.status !== "waiting") this.#comment(events);
    });
  }

  get #applies() {
    return this.#session.view.rules.play === "memory";
  }

  get #hasTheTurn() {
    return this.#session.canPlay && this.#session.movesFor(this.#session.view.turn);
  }

  get #mayEndTurn() {
    const { up, miss, players, sets_this_turn } = this.#session.view;
    // Passing is offered only after a set. On one device, a late "Turn back" would pass for the next player.
    const mayPass = !up?.length && Boolean(sets_this_turn) && players.length > 1;
    return this.#hasTheTurn && (Boolean(miss) || mayPass);
  }

  /** @param {number} slot */
  async #flip(slot) {
    const { view } = this.#session;
    const alone = view.players.length === 1;
    // Alone, the next card turns the miss back. In company, it would be somebody else's turn.
    if (view.miss && alone) this.#endTurn();
    const turnedUp = new Set([...(view.miss && alone ? [] : (view.up ?? [])), ...this.#pending]);
    if (turnedUp.has(slot) || turnedUp.size >= view.rules.set_size) return;
    this.#pending.add(slot);
    this.#show();
    const result = await this.#session.send(
      "flip",
      alone ? { slot } : { slot, seat: view.turn, seen: view.seq },
    );
    await this.#session.reached(result.seq);
    this.#pending.delete(slot);
    this.#show();
    explainRefusal(result);
  }

  async #endTurn() {
    if (!this.#mayEndTurn || this.#endingTurn) return;
    const { turn, seq } = this.#session.view;
    this.#endingTurn = true;
    // If the clock got there first, the result is late and there is nothing to say.
    await this.#session.reached(
      (await this.#session.send("end_turn", { seat: turn, seen: seq })).seq,
    );
    this.#endingTurn = false;
  }

  #show() {
    const { view, isKeeper, me } = this.#session;
    const inPlay = this.#applies && !view.ended_at;
    byId("table").classList.toggle("memory", this.#applies);
    byId("turn-line").hidden = !inPlay;
    byId("end-turn").hidden = !inPlay || !(isKeeper || me?.resigned === false);
    if (!this.#applies) return;
    this.#board.placesMatter = view.status === "playing";
    this.#board.mark({
      enabled: this.#hasTheTurn,
      selected: new Set(inPlay ? view.up : []),
      pending: this.#pending,
    });
    setText(byId("end-turn"), this.#mayEndTurn && !view.miss ? "Pass" : "Turn back");
    setAttributes(byId("end-turn"), { "aria-disabled": !this.#mayEndTurn });
    setText(byId("turn"), this.#whoseTurn());
    byId("turn-line").classList.toggle("mine", this.#hasTheTurn);
    this.#showClock();
    this.#showPack();
  }

  #whoseTurn() {
    const { turn, players, miss } = this.#session.view;
    if (typeof turn !== "number") return "";
    if (miss) return "A miss";
    if (players.length === 1) return `Turn ${players[0].turns}`;
    return this.#session.isMine(turn) ? "Your turn" : `${players[turn].name}’s turn`;
  }

  #showClock() {
    const { turn_ends_at, miss } = this.#session.view;
    const left = turn_ends_at
      ? Math.max(0, Math.ceil(this.#session.msUntil(turn_ends_at) / 1000))
      : null;
    setText(byId("turn-clock"), left === null ? "" : `${left} s`);
    byId("turn-clock").classList.toggle(
      "running-out",
      !miss && left !== null && left <= RUNNING_OUT_SECONDS,
    );
  }

  #showPack() {
    const { rules, recent_sets = [] } = this.#session.view;
    const only = Object.entries(rules.pack).flatMap(([name, [value, other]]) => {
      if (other) return [];
      if (name === "number") return `${value} symbol${value === "one" ? "" : "s"} each`;
      return `all ${valueWord(value)}${name === "shape" ? "s" : ""}`;
    });
    const which = only.join(", ") || counted(rules.pack_size, "card");
    setText(
      byId("show-pack"),
      `Pack: ${which} · ${rules.purity} set${rules.purity === "any" ? "" : "s"}`,
    );
    const won = recent_sets.flatMap(({ cards }) => cards);
    redraw(byId("pack-cards"), [rules, won], () =>
      packOf(rules).map((code) =>
        element("tercet-card", won.includes(code) ? { code, "aria-description": "won" } : { code }),
      ),
    );
  }

  /**
   * Made from the view, so that nothing is said of a card once it is face down again.
   * @param {GameEvent[]} events
   */
  #comment(events) {
    const session = this.#session;
    const { view } = session;
    const happened = (/** @type {string} */ type) => events.find((event) => event.type === type);
    const cards = (view.up ?? []).map((slot) => view.table[slot] ?? FACE_DOWN);
    const [set, flipped, timeout, announced] = ["set", "flipped", "timeout", "announced"].map(
      happened,
    );
    const resigned = happened("resigned");
    forget();
    if (view.ended_at) return report("");
    if (set)
      announce(`${session.nameOf(set.seat)}: ${counted(view.players[set.seat].score, "card")}.`);
    if (flipped) this.#board.reveal(flipped.slot);

    if (announced) {
      const { sets = 0, lost = 0 } = view.announcements?.at(-1) ?? {};
      report(`${session.nameOf(announced.seat)} announced wrongly.`, [
        `${counted(sets, "set")} still there.`,
        lost
          ? `It cost ${counted(lost, "card")} and the right to announce.`
          : "It cost the right to announce.",
      ]);
    } else if (resigned) {
      report(`${session.nameOf(resigned.seat)} resigned.`, `${this.#whoseTurn()}.`);
    } else if (set) {
      const last = `The last card: ${cardName(set.cards.at(-1) ?? FACE_DOWN)}.`;
      report(
        `${session.nameOf(set.seat)} took a set.`,
        [this.#hasTheTurn ? "Go again." : "", last],
        set.cards,
      );
    } else if (view.miss) {
      const last = `The last card: ${cardName(cards.at(-1) ?? FACE_DOWN)}.`;
      // On a table that scrolls, the three may not be in sight together.
      report(
        "A miss.",
        [...sentencesOf(view.miss, view.miss_parts), last],
        this.#board.scrolls ? cards : [],
      );
    } else if (cards.length) {
      const name = cardName(cards.at(-1) ?? FACE_DOWN);
      report(`${name[0].toUpperCase()}${name.slice(1)}.`, "", cards);
    } else {
      const late = timeout ? `${session.nameOf(timeout.seat)} ran out of time.` : "";
      const next = this.#hasTheTurn
        ? `Turn up ${view.rules.set_size} cards.`
        : session.isSeated
          ? ""
          : "You are watching.";
      report(`${this.#whoseTurn()}.`, [late, next]);
    }

    if (set) play(session.movesFor(set.seat) ? "set" : "theirs");
    else if (announced || happened("miss")) play("wrong");
    else if (flipped) play("pick");
    else if (happened("turn") && this.#hasTheTurn && view.players.length > 1) play("start");
  }
}
