// Playing a memory game: flipping cards, and whose turn it is.

import { startAnnouncing } from "./announcing.js";
import { valueWord } from "./card-words.js";
import { packOf } from "./cards.js";
import { byId, element, redraw, setAttributes, setText } from "./dom.js";
import { seconds, withCommas } from "./formats.js";
import { gettext, ngettext, pgettext } from "./i18n.js";
import { isForGame } from "./keys.js";
import { commentOnMemory } from "./memory-commentary.js";
import { seatChip } from "./seat-colors.js";
import { explainRefusal, report } from "./status.js";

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
        report(gettext("Not your turn."), gettext("Watch, and remember."));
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
      if (this.#applies && session.view.status !== "waiting" && !session.view.paused)
        commentOnMemory(session, board, events);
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
    const label =
      this.#mayEndTurn && !view.miss
        ? // Translators: A button: end my turn without turning up more cards.
          pgettext("verb", "Pass")
        : // Translators: A button: turn the cards face down again.
          gettext("Turn back");
    setText(byId("end-turn"), label);
    setAttributes(byId("end-turn"), { "aria-disabled": !this.#mayEndTurn });
    setText(byId("turn"), whoseTurn(this.#session));
    const mover = view.players.length > 1 ? view.players[view.turn ?? -1] : undefined;
    byId("turn-chip").replaceChildren(mover ? seatChip(mover) : "");
    byId("turn-line").classList.toggle("mine", this.#hasTheTurn);
    this.#showClock();
    this.#showPack();
  }

  #showClock() {
    const { turn_ends_at, miss } = this.#session.view;
    const left = turn_ends_at
      ? Math.max(0, Math.ceil(this.#session.msUntil(turn_ends_at) / 1000))
      : null;
    setText(byId("turn-clock"), left === null ? "" : seconds(left));
    byId("turn-clock").classList.toggle(
      "running-out",
      !miss && left !== null && left <= RUNNING_OUT_SECONDS,
    );
  }

  #showPack() {
    const { rules, recent_sets = [] } = this.#session.view;
    setText(byId("show-pack"), packLabel(rules));
    const won = recent_sets.flatMap(({ cards }) => cards);
    redraw(byId("pack-cards"), [rules, won], () =>
      packOf(rules).map((code) =>
        element(
          "tercet-card",
          won.includes(code)
            ? { code, "aria-description": pgettext("a card that a player has taken", "won") }
            : { code },
        ),
      ),
    );
  }
}

/** @param {Session} session */
function whoseTurn(session) {
  const { turn, players, miss } = session.view;
  if (typeof turn !== "number") return "";
  // Translators: The cards that were turned up are not a set.
  if (miss) return gettext("A miss");
  // Translators: A player who is alone counts their turns.
  if (players.length === 1) return gettext("Turn %(number)s", { number: players[0].turns ?? 0 });
  return session.isMine(turn)
    ? gettext("Your turn")
    : gettext("%(name)s’s turn", { name: players[turn].name });
}

/** @param {Rules} rules */
function packLabel({ pack, pack_size, purity }) {
  const shared = Object.entries(pack).map(
    ([name, [value, other]]) => !other && allAre(name, value),
  );
  const cards = withCommas(shared) || ngettext("%(count)s card", "%(count)s cards", pack_size);
  const sets =
    {
      pure: pgettext("the sets that count", "pure sets"),
      impure: pgettext("the sets that count", "impure sets"),
    }[purity] ?? pgettext("the sets that count", "any set");
  // Translators: A button, such as “Pack: all red · pure sets” or “Pack: 81 cards · any set”.
  return gettext("Pack: %(cards)s · %(sets)s", { cards, sets });
}

/**
 * @param {string} property
 * @param {string} value The only one that the pack has.
 */
function allAre(property, value) {
  // Translators: After “Pack:”. The shapes are a plural, such as “ovals”.
  if (property === "shape") return gettext("all %(shapes)s", { shapes: valueWord(value, 3) });
  // Translators: After “Pack:”. The value is a colour or shading in form 0, such as “red”.
  if (property !== "number") return gettext("all %(value)s", { value: valueWord(value) });
  return {
    one: gettext("one symbol each"),
    two: gettext("two symbols each"),
    three: gettext("three symbols each"),
    four: gettext("four symbols each"),
  }[value];
}
