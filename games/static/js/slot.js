// One place on a board, with the card that lies in it.

import { FACE_DOWN } from "./card-codes.js";
import { cardName } from "./card-words.js";
import { cardClass, drawCard } from "./cards.js";
import { element, setAttributes } from "./dom.js";
import { gettext, pgettext } from "./i18n.js";
import { keyLabel } from "./keys.js";
import { flash } from "./motion.js";

/** @import { Key } from "./keys.js" */

/** @typedef {Set<string | number>} Marked Cards by code, or face-down ones by slot. */
/** @typedef {{enabled: boolean, selected: Marked, pending: Marked, hinted?: string[]}} Marks */

/** Nobody reacts this fast, so such a tap was aimed at what lay there before. */
const TOO_FRESH_MS = 300;
const CLICK_FOLLOWS_MS = 500;

export class Slot {
  button = element("button", { type: "button", class: "card gap" });
  /** Takes the taps, since it is in place while its card is still on the way. */
  box = element("div", { class: "slot" }, this.button);
  /** @type {string | null} */
  code = null;
  /** @type {{at: number, place: DOMRect} | undefined} Where it was before the table last changed. */
  before;
  #changedAt = -Infinity;
  #index;

  /**
   * @param {number} index
   * @param {() => void} pick
   * @param {() => boolean} mayScroll Whether a press may be the start of a scroll.
   */
  constructor(index, pick, mayScroll) {
    this.#index = index;
    // A press picks at once, without waiting for the finger to lift. The click that follows it is
    // spent; one that comes alone is from a keyboard or a screen reader.
    let pressed = false;
    let liftedAt = -Infinity;
    this.box.addEventListener("pointerdown", (event) => {
      pressed = event.button === 0 && !mayScroll();
      if (pressed && !this.#hasJustSlidUnder(event)) pick();
    });
    this.box.addEventListener("pointerup", ({ timeStamp }) => {
      liftedAt = pressed ? timeStamp : -Infinity;
    });
    this.box.addEventListener("click", ({ timeStamp }) => {
      if (timeStamp - liftedAt > CLICK_FOLLOWS_MS) pick();
      liftedAt = -Infinity;
    });
  }

  /** Whether its card is too new for anybody to have meant it. */
  get isFresh() {
    return performance.now() - this.#changedAt < TOO_FRESH_MS;
  }

  /**
   * @param {string | null} code
   * @param {number} now
   */
  lay(code, now) {
    const { button } = this;
    const turns = turnsOver(this.code, code);
    this.code = code;
    this.#changedAt = turns ? -Infinity : now;
    const faceUp = code && isFaceUp(code);
    button.className = `card ${code ? cardClass(code) : "gap"}`;
    button.replaceChildren(
      faceUp ? drawCard(code) : "",
      code ? element("span", { class: "key", "aria-hidden": "true" }) : "",
    );
    setAttributes(button, { "data-card": faceUp ? code : null });
    if (turns) flash(button, "turned");
  }

  /** @param {Key} key */
  label(key) {
    const { button, code } = this;
    setAttributes(button, {
      "aria-label":
        code === FACE_DOWN
          ? gettext("face-down card %(number)s", { number: this.#index + 1 })
          : code
            ? cardName(code)
            : gettext("empty place"),
      "aria-keyshortcuts": (code && keyLabel(key, "Shift+")) || null,
      tabindex: code ? null : -1,
    });
    button.querySelector(".key")?.setAttribute("data-label", keyLabel(key, "⇧"));
  }

  /** @param {Marks} marks */
  mark({ enabled, selected, pending, hinted = [] }) {
    const { box, button, code } = this;
    const isIn = (/** @type {Marked} */ marked) =>
      code !== null && (marked.has(code) || marked.has(this.#index));
    const isHinted = code !== null && code !== FACE_DOWN && hinted.includes(code);
    button.classList.toggle("pending", isIn(pending));
    box.classList.toggle("hinted", isHinted);
    setAttributes(button, {
      "aria-pressed": isIn(pending) || isIn(selected),
      "aria-description": isHinted ? pgettext("a card that a hint has marked", "hinted") : null,
      "aria-busy": isIn(pending) || null,
      "aria-disabled": !enabled || code === null || null,
    });
  }

  /** @param {PointerEvent} event Cards slide as the table grows or shrinks. */
  #hasJustSlidUnder({ clientX: x, clientY: y }) {
    if (!this.before || performance.now() - this.before.at >= TOO_FRESH_MS) return false;
    const { left, right, top, bottom } = this.before.place;
    return x < left || x > right || y < top || y > bottom;
  }
}

/** @param {string | null} code */
export const isFaceUp = (code) => code !== null && code !== FACE_DOWN;

/** @type {(old: string | null, code: string | null) => boolean} */
export const turnsOver = (old, code) => Boolean(old && code) && [old, code].includes(FACE_DOWN);
