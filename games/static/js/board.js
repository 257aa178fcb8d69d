// The cards on the table. Knows neither the rules nor the socket.

import { FACE_DOWN } from "./card-codes.js";
import { cardName } from "./card-words.js";
import { cardClass, drawCard, roomFor } from "./cards.js";
import { element, setAttributes } from "./dom.js";
import { gettext, pgettext } from "./i18n.js";
import { keyLabel, listenForKeys } from "./keys.js";
import { fitBacks, fitCards } from "./layout.js";

/** @import { Key } from "./keys.js" */
/** @import { Layout } from "./layout.js" */

/** Nobody reacts this fast, so such a tap was aimed at what lay there before. */
const TOO_FRESH_MS = 300;
const CLICK_FOLLOWS_MS = 500;
const FLASH_MS = 450;
const LEAVING_MS = 1000;

/** @typedef {Set<string | number>} Marked Cards by code, or face-down ones by slot. */
/** @typedef {{button: HTMLElement, code: string | null, changedAt: number}} Slot */

export class Board {
  /** @type {Slot[]} */
  #slots = [];
  #usualSlots = 0;
  /** @type {(string | null)[]} */
  #table = [];
  /** @type {Map<number, string>} */
  #turned = new Map();
  #enabled = false;
  #art = { width: 1, height: 1, drawnWidth: 1 };
  /** @type {Layout | undefined} */
  #layout;
  /** Where each slot was before the last change. */
  #before = { at: -Infinity, places: /** @type {DOMRect[]} */ ([]) };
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
  }

  /**
   * @param {(string | null)[]} table
   * @param {number} usualSlots The board never has fewer, so cards stay put as the deck runs out.
   * @param {Record<string, string[]>} pack
   */
  show(table, usualSlots, pack) {
    this.#art = roomFor(pack);
    const count = Math.max(table.length, usualSlots);
    this.#table = table;
    const codes = Array.from({ length: count }, (_, index) => this.#codeAt(index));
    const same =
      count === this.#slots.length && codes.every((code, i) => code === this.#slots[i].code);
    if (same && usualSlots === this.#usualSlots) return;
    const inPlay = this.#slots.some(({ code }) => code && code !== FACE_DOWN);
    const now = inPlay ? performance.now() : -Infinity;
    this.#before = {
      at: now,
      places: this.#slots.map(({ button }) => button.getBoundingClientRect()),
    };
    this.#usualSlots = usualSlots;
    const old = this.#slots.map(({ code }) => (code === FACE_DOWN ? null : code));
    const focused = old[this.#slots.findIndex(({ button }) => button === document.activeElement)];
    while (this.#slots.length < count) this.#addSlot();
    for (const { button } of this.#slots.splice(count)) button.parentElement?.remove();
    for (const [index, code] of codes.entries()) {
      if (this.#slots[index].code !== code) this.#lay(index, code, now, codes);
    }
    this.#fit();
    for (const [index, { button, code }] of this.#slots.entries()) {
      const from = code ? old.indexOf(code) : -1;
      if (from < 0 || from === index) continue;
      slide(button, this.#before.places[from]);
      if (code === focused) button.focus();
    }
  }

  /** @param {Map<number, string>} cards By slot, the face-down cards that this player can see. */
  turnUp(cards) {
    this.#turned = cards;
    for (const [index, { code }] of this.#slots.entries()) {
      if (code !== this.#codeAt(index)) this.#lay(index, this.#codeAt(index), -Infinity);
    }
  }

  /**
   * Shows a card leaving a slot that was face down, and may be so again.
   * @param {number} index
   * @param {string} code
   */
  renew(index, code) {
    const slot = this.#slots[index];
    if (slot) seeOff(slot.button, code);
  }

  /** @param {{enabled: boolean, selected: Marked, pending: Marked, hinted?: string[]}} marks */
  mark({ enabled, selected, pending, hinted = [] }) {
    this.#enabled = enabled;
    this.#root.classList.toggle("inert", !enabled);
    for (const [index, { button, code }] of this.#slots.entries()) {
      const isPending = code !== null && (pending.has(code) || pending.has(index));
      const isHinted = code !== null && code !== FACE_DOWN && hinted.includes(code);
      button.classList.toggle("pending", isPending);
      button.parentElement?.classList.toggle("hinted", isHinted);
      setAttributes(button, {
        "aria-pressed": code !== null && (isPending || selected.has(code) || selected.has(index)),
        "aria-description": isHinted ? pgettext("a card that a hint has marked", "hinted") : null,
        "aria-busy": isPending || null,
        "aria-disabled": !enabled || code === null || null,
      });
    }
  }

  /**
   * @param {string[]} codes
   * @param {"ok" | "wrong"} verdict
   */
  flash(codes, verdict) {
    for (const { button, code } of this.#slots) {
      if (code && codes.includes(code)) flash(button, verdict);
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
    const code = this.#table[index] ?? null;
    return (code === FACE_DOWN && this.#turned.get(index)) || code;
  }

  #addSlot() {
    const index = this.#slots.length;
    const button = element("button", { type: "button", class: "card gap" });
    // A press picks at once, without waiting for the finger to lift. The click that follows it is
    // spent; one that comes alone is from a keyboard or a screen reader.
    let pressed = false;
    let liftedAt = -Infinity;
    button.addEventListener("pointerdown", (event) => {
      pressed = event.button === 0 && !this.scrolls;
      if (pressed && !this.#movedUnder(event, index)) this.#pick(index);
    });
    button.addEventListener("pointerup", ({ timeStamp }) => {
      liftedAt = pressed ? timeStamp : -Infinity;
    });
    button.addEventListener("click", ({ timeStamp }) => {
      if (timeStamp - liftedAt > CLICK_FOLLOWS_MS) this.#pick(index);
      liftedAt = -Infinity;
    });
    this.#slots.push({ button, code: null, changedAt: -Infinity });
    this.#root.append(element("div", { class: "slot" }, button));
    this.#label(index);
  }

  /**
   * @param {number} index
   * @param {string | null} code
   * @param {number} now
   * @param {(string | null)[]} table All of it, since a card may only be changing places.
   */
  #lay(index, code, now, table = []) {
    const slot = this.#slots[index];
    const { button } = slot;
    const turnsOver = code !== null && slot.code !== null && [code, slot.code].includes(FACE_DOWN);
    if (slot.code && slot.code !== FACE_DOWN && !turnsOver && !table.includes(slot.code))
      seeOff(button, slot.code);
    Object.assign(slot, { code, changedAt: turnsOver ? -Infinity : now });
    const faceUp = code !== null && code !== FACE_DOWN;
    button.className = `card ${code ? cardClass(code) : "gap"}`;
    button.replaceChildren(
      faceUp ? drawCard(code) : "",
      code ? element("span", { class: "key", "aria-hidden": "true" }) : "",
    );
    setAttributes(button, { "data-card": faceUp ? code : null });
    this.#label(index);
    if (turnsOver || faceUp) flash(button, turnsOver ? "turned" : "dealt");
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
    if (!this.#enabled || !slot?.code) return false;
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
    const keptLanes = this.placesMatter && !this.scrolls ? this.#layout?.lanes : undefined;
    let layout = fitCards(
      box,
      this.#art,
      this.#slots.length,
      this.#usualSlots || this.#slots.length,
      keptLanes,
      this.mayTurn,
    );
    if (layout.scrolls && (this.placesMatter || this.#table.includes(FACE_DOWN)))
      layout = fitBacks(box, this.#art, this.#slots.length) ?? layout;
    this.#layout = layout;
    this.#keys = this.#keysFor(layout.byColumns ? layout.lanes : 3);
    this.#labelAll();
    const { style, classList } = this.#root;
    style.setProperty("--columns", String(layout.columns));
    style.setProperty("--rows", String(layout.rows));
    style.setProperty("--gap", `${layout.gap}px`);
    style.setProperty("--card-width", `${layout.cardWidth}px`);
    style.setProperty("--card-height", `${layout.cardHeight}px`);
    style.setProperty("--art", `${layout.scale * this.#art.drawnWidth}px`);
    classList.toggle("by-columns", layout.byColumns);
    classList.toggle("upright", layout.upright);
    classList.toggle("scrolls", layout.scrolls);
    classList.toggle("crowded", Boolean(layout.crowded));
  }
}

/**
 * @param {HTMLElement} button
 * @param {string} code
 */
function seeOff(button, code) {
  const leaving = element("div", { class: `card leaving ${cardClass(code)}` }, drawCard(code));
  button.after(leaving);
  setTimeout(() => leaving.remove(), LEAVING_MS);
}

/**
 * @param {HTMLElement} target
 * @param {string} className
 */
function flash(target, className) {
  target.classList.add(className);
  setTimeout(() => target.classList.remove(className), FLASH_MS);
}

/**
 * @param {HTMLElement} card
 * @param {DOMRect} from
 */
function slide(card, from) {
  card.classList.remove("dealt");
  const { left, top } = card.getBoundingClientRect();
  card.style.setProperty("--from", `${from.left - left}px ${from.top - top}px`);
  flash(card, "moved");
}
