// The cards on the table. Knows neither the rules nor the socket.

import { FACE_DOWN } from "./card-codes.js";
import { roomFor } from "./cards.js";
import { closeGaps, followTable } from "./gaps.js";
import { listenForKeys } from "./keys.js";
import { applyLayout, fitBacks, fitCards } from "./layout.js";
import { aim, aimSymbols, deal, flash, LINGER_MS, leavingCopy, stamp } from "./motion.js";
import { preferences, watchPreferences } from "./preferences.js";
import { isFaceUp, Slot, turnsOver } from "./slot.js";

/** @import { Order } from "./gaps.js" */
/** @import { Key } from "./keys.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Marks } from "./slot.js" */

const VERDICT_MS = 450;
/** Gaps close only once the table and the player's hand have been still for this long. */
const STILL_MS = 350;

export class Board {
  /** @type {Slot[]} */
  #slots = [];
  #usualSlots = 0;
  /** @type {(string | null)[]} */
  #table = [];
  /** @type {Order | undefined} Only once gaps have been closed. */
  #order;
  /** @type {number | undefined} The slot that a finger or the mouse is on. */
  #held;
  #stillness = 0;
  /** @type {Map<number, string>} */
  #turned = new Map();
  /** @type {Marks} */
  #marks = { enabled: false, selected: new Set(), pending: new Set() };
  #art = { width: 1, height: 1, drawnWidth: 1 };
  /** @type {Layout | undefined} */
  #layout;
  /** The corner from which leaving cards are placed, as last measured. */
  #origin = { left: 0, top: 0 };
  /** @type {DOMRect | undefined} */
  #deckPlace;
  /** @type {Map<string, number>} The slots of the cards that have just left. */
  #departed = new Map();
  /** @type {string[]} Cards whose copies are on their way to a player. */
  #taken = [];
  /** @type {DOMRect[] | undefined} Where the slots were when those were taken. */
  #takenAt;
  #root;
  /** @type {Key[]} */
  #keys = [];
  #keysFor;

  /** @type {((code: string, slot: number) => void)[]} */
  pickListeners = [];
  /** Whether players are remembering where the cards lie. */
  placesMatter = false;
  /** Off where cards are compared with those of another board. */
  mayTurn = true;
  /** Off where a slot's number means something. */
  mayCloseGaps = true;
  /** @type {Element | undefined} Where new cards come from. */
  deck;

  /**
   * @param {HTMLElement} root
   * @param {(lanes: number) => Key[]} keysFor The key for each slot.
   */
  constructor(root, keysFor) {
    this.#keysFor = keysFor;
    this.#root = root;
    new ResizeObserver(() => this.#fit()).observe(root);
    root.addEventListener("keydown", (event) => this.#moveFocus(event));
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    const relabel = () => this.#labelAll();
    listenForKeys(
      () => this.#keys,
      (slot) => this.#pick(slot),
    );
    document.addEventListener("keyschange", relabel);
    document.addEventListener("palettechange", relabel);
    watchPreferences(() => {
      if (this.#order && !preferences.close_gaps) this.#rearrange();
      this.#fit();
      this.#closeGapsWhenStill();
    });
  }

  /**
   * @param {(string | null)[]} table
   * @param {number} usualSlots The board never has fewer, so cards stay put as the deck runs out.
   * @param {Record<string, string[]>} pack
   */
  show(table, usualSlots, pack) {
    this.#art = roomFor(pack);
    this.#table = table;
    const isNewTable = usualSlots !== this.#usualSlots;
    this.#order = this.#order && !isNewTable ? followTable(this.#order, table) : undefined;
    this.#usualSlots = usualSlots;
    this.#draw(isNewTable);
    this.#taken = [];
    this.#takenAt = undefined;
  }

  /** @param {Map<number, string>} cards By slot, the face-down cards that this player can see. */
  turnUp(cards) {
    this.#turned = cards;
    for (const [index, slot] of this.#slots.entries()) {
      if (slot.code !== this.#codeAt(index)) this.#lay(index, -Infinity);
    }
  }

  /**
   * Sends copies of a set to whoever took it. Call it before showing the table that follows.
   * @param {string[]} codes
   * @param {{to?: DOMRect, className: string, sign?: () => Node}} taker The sign stays a moment.
   * @param {number[]} [slots] Where face-down cards lay.
   */
  take(codes, { to, className, sign }, slots) {
    this.#taken = codes;
    this.#takenAt ??= this.#measure();
    const places = this.#takenAt;
    for (const [nth, code] of codes.entries()) {
      const index = slots ? slots[nth] : this.#indexOf(code);
      if (!places[index]) continue;
      this.#seeOff(code, index, places[index], to).classList.add(className);
      if (sign) stamp(this.#slots[index].box, "", sign());
    }
  }

  /** @param {number[]} slots Face-down ones, whose new cards look just like the old. */
  renew(slots) {
    const renewed = this.#slots.filter((_, index) => slots.includes(index));
    this.#deal(renewed, this.#measure());
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    this.#closeGapsWhenStill();
    this.#root.classList.toggle("inert", !marks.enabled);
    for (const slot of this.#slots) slot.mark(marks);
  }

  /**
   * Marks the cards of the player's own claim, or the places that they have just left.
   * @param {string[]} codes
   * @param {"ok" | "wrong" | "late"} verdict
   */
  flash(codes, verdict) {
    for (const code of codes) {
      const holder = this.#slots[this.#indexOf(code)];
      const slot = holder ?? this.#slots[this.#departed.get(code) ?? -1];
      if (holder) flash(holder.button, verdict, VERDICT_MS);
      if (slot) stamp(slot.box, `stamp-${verdict}`);
    }
  }

  get scrolls() {
    return this.#layout?.scrolls ?? false;
  }

  /** Whether upturned cards may be out of sight or too small, and must be shown elsewhere too. */
  get isCramped() {
    return this.scrolls || Boolean(this.#layout?.crowded);
  }

  /** @param {number} index Brings a slot into sight, on a table that scrolls. */
  reveal(index) {
    if (this.scrolls) this.#slots[index]?.button.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index */
  #codeAt(index) {
    const code = this.#table[this.#order ? (this.#order[index] ?? -1) : index] ?? null;
    return (code === FACE_DOWN && this.#turned.get(index)) || code;
  }

  /** @param {string} code */
  #indexOf(code) {
    return this.#slots.findIndex((slot) => slot.code === code);
  }

  /** All at once and before any change, since measuring after a change lays the page out again. */
  #measure() {
    const { left, top } = this.#root.getBoundingClientRect();
    this.#origin = { left, top: top - this.#root.scrollTop };
    this.#deckPlace = this.deck?.getBoundingClientRect();
    return this.#slots.map(({ box }) => box.getBoundingClientRect());
  }

  #draw(isNewTable = false) {
    const slots = this.#slots;
    const length = Math.max((this.#order ?? this.#table).length, this.#usualSlots);
    const codes = Array.from({ length }, (_, index) => this.#codeAt(index));
    const old = slots.map(({ code }) => code);
    if (String(codes) === String(old) && length === old.length && !isNewTable) return;
    const now = old.some(isFaceUp) ? performance.now() : -Infinity;
    const focused = slots.find(({ button }) => button === document.activeElement)?.code;
    const oldLayout = this.#layout;
    const before = this.#takenAt ?? this.#measure();
    for (const { box } of slots) box.classList.remove("shifted");
    while (slots.length < length) this.#addSlot();
    for (const { box } of slots.splice(length)) box.remove();
    // After most sets the slots stay where they are, which spares the browser a layout.
    const staysPut = this.#takenAt && length === old.length;
    if (!staysPut) this.#fit();
    const after = staysPut ? before : this.#measure();

    if (oldLayout && this.#layout) aimSymbols(this.#root, oldLayout, this.#layout);
    for (const [index, code] of old.entries()) {
      const stays = codes[index] === FACE_DOWN || [...codes, ...this.#taken].includes(code);
      if (code && isFaceUp(code) && !stays)
        this.#seeOff(code, index, before[index], undefined, oldLayout);
    }
    for (const [index, slot] of slots.entries()) {
      slot.before = before[index] && { at: now, place: before[index] };
      if (slot.code !== codes[index]) this.#lay(index, now);
    }
    const fresh = slots.filter(({ box, button, code }, index) => {
      const from = isFaceUp(code) ? old.indexOf(code) : -1;
      if (from >= 0 && from !== index) {
        aim(button, after[index], before[from], true);
        flash(button, "moved");
        if (code === focused) button.focus();
      } else if (before[index] && length !== old.length) {
        aim(box, after[index], before[index], true);
        flash(box, "shifted");
        // Chrome takes what glides within a slot for a layout shift, unless it is put in afresh.
        const hasFocus = button === document.activeElement;
        box.replaceChildren(...box.childNodes);
        if (hasFocus) button.focus();
      }
      return code && from < 0 && code !== old[index] && !turnsOver(old[index], code);
    });
    this.#deal(fresh, after);
  }

  /**
   * @param {Slot[]} slots
   * @param {DOMRect[]} places Of all slots.
   */
  #deal(slots, places) {
    for (const [nth, slot] of slots.entries())
      deal(slot.button, places[this.#slots.indexOf(slot)], this.#deckPlace, nth / slots.length);
  }

  /**
   * @param {string} code
   * @param {number} index
   * @param {DOMRect} place
   * @param {DOMRect} [to]
   * @param {Layout} [layout] The one in which the card lay.
   */
  #seeOff(code, index, place, to, layout = this.#layout) {
    const copy = leavingCopy(this.#root, this.#origin, place, code);
    // The table may be laid out afresh while the copy is on its way.
    copy.style.setProperty("--art", `${(layout?.scale ?? 0) * this.#art.drawnWidth}px`);
    aim(copy, place, to);
    this.#departed.set(code, index);
    setTimeout(() => this.#departed.delete(code), LINGER_MS);
    return copy;
  }

  #closeGapsWhenStill() {
    clearTimeout(this.#stillness);
    const { selected, pending } = this.#marks;
    if (!preferences.close_gaps || !this.mayCloseGaps || selected.size || pending.size) return;
    this.#stillness = setTimeout(() => {
      if (this.#table.includes(FACE_DOWN)) return;
      const order = this.#order ?? this.#table.map((code, slot) => (code ? slot : null));
      const closed = closeGaps(order, this.#held);
      if (String(closed) !== String(order)) this.#rearrange(closed);
    }, STILL_MS);
  }

  /** @param {Order} [order] */
  #rearrange(order) {
    this.#order = order;
    this.#draw();
    this.mark(this.#marks);
  }

  /** @param {number} [index] */
  #hold(index) {
    this.#held = index;
    this.#closeGapsWhenStill();
  }

  #addSlot() {
    const index = this.#slots.length;
    const slot = new Slot(
      index,
      () => this.#pick(index),
      () => this.scrolls,
    );
    for (const type of ["pointerdown", "pointermove"])
      slot.box.addEventListener(type, () => this.#hold(index));
    slot.box.addEventListener("pointerleave", () => this.#hold());
    this.#slots.push(slot);
    this.#root.append(slot.box);
    slot.label(this.#keys[index]);
  }

  /**
   * @param {number} index
   * @param {number} now
   */
  #lay(index, now) {
    this.#slots[index].lay(this.#codeAt(index), now);
    this.#slots[index].label(this.#keys[index]);
  }

  #labelAll() {
    for (const [index, slot] of this.#slots.entries()) slot.label(this.#keys[index]);
  }

  /** @param {number} index */
  #pick(index) {
    const slot = this.#slots[index];
    if (!this.#marks.enabled || !slot?.code) return false;
    if (!slot.isFresh) for (const listener of this.pickListeners) listener(slot.code, index);
    return true;
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const { byColumns, lanes = 1 } = this.#layout ?? {};
    const [right, down] = byColumns ? [lanes, 1] : [1, lanes];
    const step = { ArrowRight: right, ArrowLeft: -right, ArrowDown: down, ArrowUp: -down }[
      event.key
    ];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const from = this.#slots.findIndex(({ button }) => button === event.target);
    this.#slots[from + step]?.button.focus();
  }

  #fit() {
    const box = this.#root.getBoundingClientRect();
    if (!box.width || !this.#slots.length) return;
    const { card_orientation, card_keys } = preferences;
    // Own keys were chosen on a picture of three rows of four.
    const keyLanes = card_keys.length && this.#usualSlots === 12 ? 3 : undefined;
    const keptLanes = this.placesMatter && !this.scrolls ? this.#layout?.lanes : keyLanes;
    let layout = fitCards(
      box,
      this.#art,
      this.#slots.length,
      this.#usualSlots || this.#slots.length,
      keptLanes,
      this.mayTurn ? card_orientation : "sideways",
    );
    if (layout.scrolls && (this.placesMatter || this.#table.includes(FACE_DOWN)))
      layout = fitBacks(box, this.#art, this.#slots.length, card_orientation) ?? layout;
    this.#layout = layout;
    this.#keys = this.#keysFor(layout.byColumns ? layout.lanes : 3);
    this.#labelAll();
    applyLayout(this.#root, layout, this.#art.drawnWidth);
  }
}
