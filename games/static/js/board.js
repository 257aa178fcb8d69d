// The cards on the table. Knows neither the rules nor the socket.

import { FACE_DOWN } from "./card-codes.js";
import { cardName } from "./card-words.js";
import { cardClass, drawCard, roomFor } from "./cards.js";
import { element, setAttributes } from "./dom.js";
import { closeGaps, followTable } from "./gaps.js";
import { gettext, pgettext } from "./i18n.js";
import { keyLabel, listenForKeys } from "./keys.js";
import { fitBacks, fitCards } from "./layout.js";
import { aim, aimSymbols, flash, LINGER_MS, leavingCopy, overlay } from "./motion.js";
import { preferences, watchPreferences } from "./preferences.js";

/** @import { Order } from "./gaps.js" */
/** @import { Key } from "./keys.js" */
/** @import { Layout } from "./layout.js" */

/** Nobody reacts this fast, so such a tap was aimed at what lay there before. */
const TOO_FRESH_MS = 300;
const CLICK_FOLLOWS_MS = 500;
const VERDICT_MS = 450;
/** Gaps close only once the table and the player's hand have been still for this long. */
const STILL_MS = 350;

/** @typedef {Set<string | number>} Marked Cards by code, or face-down ones by slot. */
/** @typedef {{enabled: boolean, selected: Marked, pending: Marked, hinted?: string[]}} Marks */
/** @typedef {{box: HTMLElement, button: HTMLElement, code: string | null, changedAt: number}} Slot */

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
  /** Where each slot was before the last change. */
  #before = { at: -Infinity, places: /** @type {DOMRect[]} */ ([]) };
  /** @type {Map<string, DOMRect>} Where the cards that have just left lay. */
  #departed = new Map();
  /** @type {string[]} Cards whose copies are on their way to a player. */
  #taken = [];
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
  }

  /** @param {Map<number, string>} cards By slot, the face-down cards that this player can see. */
  turnUp(cards) {
    this.#turned = cards;
    for (const [index, { code }] of this.#slots.entries()) {
      if (code !== this.#codeAt(index)) this.#lay(index, this.#codeAt(index), -Infinity);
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
    for (const [nth, code] of codes.entries()) {
      const slot = slots ? this.#slots[slots[nth]] : this.#slotWith(code);
      if (!slot) continue;
      const place = slot.box.getBoundingClientRect();
      this.#seeOff(code, place, to).classList.add(className);
      if (sign) overlay(this.#root, place, "stamp", sign());
    }
  }

  /** @param {number[]} slots Face-down ones, whose new cards look just like the old. */
  renew(slots) {
    this.#deal(slots.flatMap((index) => this.#slots[index] ?? []));
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    const { enabled, selected, pending, hinted = [] } = marks;
    this.#closeGapsWhenStill();
    this.#root.classList.toggle("inert", !enabled);
    for (const [index, { box, button, code }] of this.#slots.entries()) {
      const isPending = code !== null && (pending.has(code) || pending.has(index));
      const isHinted = code !== null && code !== FACE_DOWN && hinted.includes(code);
      button.classList.toggle("pending", isPending);
      box.classList.toggle("hinted", isHinted);
      setAttributes(button, {
        "aria-pressed": code !== null && (isPending || selected.has(code) || selected.has(index)),
        "aria-description": isHinted ? pgettext("a card that a hint has marked", "hinted") : null,
        "aria-busy": isPending || null,
        "aria-disabled": !enabled || code === null || null,
      });
    }
  }

  /**
   * Marks the cards of the player's own claim, or the places that they have just left.
   * @param {string[]} codes
   * @param {"ok" | "wrong" | "late"} verdict
   */
  flash(codes, verdict) {
    for (const code of codes) {
      const slot = this.#slotWith(code);
      const place = slot?.box.getBoundingClientRect() ?? this.#departed.get(code);
      if (slot) flash(slot.button, verdict, VERDICT_MS);
      if (place) overlay(this.#root, place, `stamp stamp-${verdict}`);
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
  #slotWith(code) {
    return this.#slots.find((slot) => slot.code === code);
  }

  #measure() {
    return this.#slots.map(({ box }) => box.getBoundingClientRect());
  }

  #draw(isNewTable = false) {
    const slots = this.#slots;
    const length = Math.max((this.#order ?? this.#table).length, this.#usualSlots);
    const codes = Array.from({ length }, (_, index) => this.#codeAt(index));
    const old = slots.map(({ code }) => code);
    if (String(codes) === String(old) && length === old.length && !isNewTable) return;
    const now = old.some(isFaceUp) ? performance.now() : -Infinity;
    const before = this.#measure();
    this.#before = { at: now, places: before };
    const focused = slots.find(({ button }) => button === document.activeElement)?.code;
    for (const [index, code] of old.entries()) {
      const stays = codes[index] === FACE_DOWN || [...codes, ...this.#taken].includes(code);
      if (code && isFaceUp(code) && !stays) this.#seeOff(code, before[index]);
    }
    while (slots.length < length) this.#addSlot();
    for (const { box } of slots.splice(length)) box.remove();
    for (const [index, code] of codes.entries()) {
      if (slots[index].code !== code) this.#lay(index, code, now);
      slots[index].box.classList.remove("shifted");
    }
    const oldLayout = this.#layout;
    this.#fit();
    if (oldLayout && this.#layout) aimSymbols(this.#root, oldLayout, this.#layout);
    const after = this.#measure();
    const fresh = slots.filter(({ box, button, code }, index) => {
      const from = isFaceUp(code) ? old.indexOf(code) : -1;
      if (from >= 0 && from !== index) {
        aim(button, after[index], before[from], true);
        flash(button, "moved");
        if (code === focused) button.focus();
      } else if (before[index] && length !== old.length) {
        aim(box, after[index], before[index], true);
        flash(box, "shifted");
        // Chrome takes symbols that glide for a layout shift, unless they are put in afresh.
        button.replaceChildren(...button.childNodes);
      }
      return code && from < 0 && code !== old[index] && !turnsOver(old[index], code);
    });
    this.#deal(fresh);
  }

  /** @param {Slot[]} slots */
  #deal(slots) {
    const deck = this.deck?.getBoundingClientRect();
    const places = slots.map(({ box }) => box.getBoundingClientRect());
    for (const [nth, { button }] of slots.entries()) {
      aim(button, places[nth], deck);
      button.style.setProperty("--wait", String(nth / slots.length));
      flash(button, "dealt");
    }
  }

  /**
   * @param {string} code
   * @param {DOMRect} place
   * @param {DOMRect} [to]
   */
  #seeOff(code, place, to) {
    const copy = leavingCopy(this.#root, place, code);
    // The table may be laid out afresh while the copy is on its way.
    copy.style.setProperty("--art", this.#artWidth);
    aim(copy, place, to);
    this.#departed.set(code, place);
    setTimeout(() => this.#departed.delete(code), LINGER_MS);
    return copy;
  }

  get #artWidth() {
    return `${(this.#layout?.scale ?? 0) * this.#art.drawnWidth}px`;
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
    const button = element("button", { type: "button", class: "card gap" });
    // The box takes the taps, since it is in place while its card is still on the way.
    const box = element("div", { class: "slot" }, button);
    box.addEventListener("pointermove", () => this.#hold(index));
    box.addEventListener("pointerleave", () => this.#hold());
    // A press picks at once, without waiting for the finger to lift. The click that follows it is
    // spent; one that comes alone is from a keyboard or a screen reader.
    let pressed = false;
    let liftedAt = -Infinity;
    box.addEventListener("pointerdown", (event) => {
      this.#hold(index);
      pressed = event.button === 0 && !this.scrolls;
      if (pressed && !this.#movedUnder(event, index)) this.#pick(index);
    });
    box.addEventListener("pointerup", ({ timeStamp }) => {
      liftedAt = pressed ? timeStamp : -Infinity;
    });
    box.addEventListener("click", ({ timeStamp }) => {
      if (timeStamp - liftedAt > CLICK_FOLLOWS_MS) this.#pick(index);
      liftedAt = -Infinity;
    });
    this.#slots.push({ box, button, code: null, changedAt: -Infinity });
    this.#root.append(box);
    this.#label(index);
  }

  /**
   * @param {number} index
   * @param {string | null} code
   * @param {number} now
   */
  #lay(index, code, now) {
    const slot = this.#slots[index];
    const { button } = slot;
    const turns = turnsOver(slot.code, code);
    Object.assign(slot, { code, changedAt: turns ? -Infinity : now });
    const faceUp = code && isFaceUp(code);
    button.className = `card ${code ? cardClass(code) : "gap"}`;
    button.replaceChildren(
      faceUp ? drawCard(code) : "",
      code ? element("span", { class: "key", "aria-hidden": "true" }) : "",
    );
    setAttributes(button, { "data-card": faceUp ? code : null });
    this.#label(index);
    if (turns) flash(button, "turned");
  }

  #labelAll() {
    for (const index of this.#slots.keys()) this.#label(index);
  }

  /** @param {number} index */
  #label(index) {
    const { button, code } = this.#slots[index];
    setAttributes(button, {
      "aria-label":
        code === FACE_DOWN
          ? gettext("face-down card %(number)s", { number: index + 1 })
          : code
            ? cardName(code)
            : gettext("empty place"),
      "aria-keyshortcuts": (code && keyLabel(this.#keys[index], "Shift+")) || null,
      tabindex: code ? null : -1,
    });
    button.querySelector(".key")?.setAttribute("data-label", keyLabel(this.#keys[index], "⇧"));
  }

  /** @param {number} index */
  #pick(index) {
    const slot = this.#slots[index];
    if (!this.#marks.enabled || !slot?.code) return false;
    if (performance.now() - slot.changedAt < TOO_FRESH_MS) return true;
    for (const listener of this.pickListeners) listener(slot.code, index);
    return true;
  }

  /**
   * Whether a card has only just slid to this spot, as the table grew or shrank.
   * @param {PointerEvent} event
   * @param {number} index
   */
  #movedUnder({ clientX: x, clientY: y }, index) {
    const place = this.#before.places[index];
    if (!place || performance.now() - this.#before.at >= TOO_FRESH_MS) return false;
    return x < place.left || x > place.right || y < place.top || y > place.bottom;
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
    const { style, classList } = this.#root;
    style.setProperty("--columns", String(layout.columns));
    style.setProperty("--rows", String(layout.rows));
    style.setProperty("--gap", `${layout.gap}px`);
    style.setProperty("--card-width", `${layout.cardWidth}px`);
    style.setProperty("--card-height", `${layout.cardHeight}px`);
    style.setProperty("--art", this.#artWidth);
    classList.toggle("by-columns", layout.byColumns);
    classList.toggle("upright", layout.upright);
    classList.toggle("scrolls", layout.scrolls);
    classList.toggle("crowded", Boolean(layout.crowded));
  }
}

/** @param {string | null} code */
const isFaceUp = (code) => code !== null && code !== FACE_DOWN;

/** @type {(old: string | null, code: string | null) => boolean} */
const turnsOver = (old, code) => Boolean(old && code) && [old, code].includes(FACE_DOWN);
