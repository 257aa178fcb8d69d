// How cards come, go and are judged. This only aims: `motion.css` does the moving.

import { cardClass, drawCard } from "./cards.js";
import { element } from "./dom.js";

/** @import { Layout } from "./layout.js" */

const MOTION_MS = 300;
/** Long enough to read a mark, or to see the card that completed a face-down set. */
export const LINGER_MS = 1000;

/**
 * @param {HTMLElement} target
 * @param {string} className
 */
export function flash(target, className, ms = MOTION_MS) {
  target.classList.add(className);
  setTimeout(() => target.classList.remove(className), ms);
}

/**
 * Notes the far end of a movement, as `--away`. If that end is out of sight, the target only fades.
 * @param {HTMLElement} target
 * @param {DOMRect} own Where it lies.
 * @param {DOMRect} [other]
 * @param {boolean} [fills] Whether it takes the other's shape, and not only its width.
 */
export function aim(target, own, other, fills) {
  let away = "scale(.85)";
  if (other?.width) {
    const x = other.left - own.left + (other.width - own.width) / 2;
    const y = other.top - own.top + (other.height - own.height) / 2;
    const [wide, high] = [other.width / own.width, other.height / own.height];
    away = `translate(${x}px,${y}px) scale(${fills ? [wide, high] : Math.min(wide, high)})`;
  }
  target.style.setProperty("--away", away);
}

/**
 * @param {HTMLElement} card
 * @param {DOMRect} place
 * @param {DOMRect | undefined} deck
 * @param {number} turn From 0 for the first card of a deal, towards 1 for the last.
 */
export function deal(card, place, deck, turn) {
  aim(card, place, deck);
  card.style.setProperty("--wait", String(turn));
  flash(card, "dealt");
}

/**
 * A card that glides to a new shape is stretched at first. This lets its symbols start as they were.
 * @param {HTMLElement} root
 * @param {Layout} from
 * @param {Layout} to
 */
export function aimSymbols(root, from, to) {
  const size = from.scale / to.scale;
  const scale = [(size * to.cardWidth) / from.cardWidth, (size * to.cardHeight) / from.cardHeight];
  const [back, forth] = [to.upright ? -90 : 0, from.upright ? 90 : 0];
  root.style.setProperty("--art-away", `rotate(${back}deg) scale(${scale}) rotate(${forth}deg)`);
}

/**
 * Lays something over the cards for a moment, where it takes no tap and is not read out.
 * @param {HTMLElement} parent
 * @param {string} className
 * @param {Node} [content]
 */
function overlay(parent, className, content) {
  const made = element("div", { class: `overlay ${className}`, "aria-hidden": "true" }, content);
  parent.append(made);
  setTimeout(() => made.remove(), LINGER_MS);
  return made;
}

/**
 * A mark that goes with its slot as the table grows or shrinks, and so never covers a symbol.
 * @param {HTMLElement} slot
 * @param {string} className
 * @param {Node} [content]
 */
export const stamp = (slot, className, content) => overlay(slot, `stamp ${className}`, content);

/**
 * A copy of a card, which leaves in its stead.
 * @param {HTMLElement} root
 * @param {{left: number, top: number}} origin Where the board's content starts on the screen.
 * @param {DOMRect} place
 * @param {string} code
 */
export function leavingCopy(root, origin, { left, top, width, height }, code) {
  const copy = overlay(root, `card leaving ${cardClass(code)}`, drawCard(code));
  const sizes = { left: left - origin.left, top: top - origin.top, width, height };
  for (const [name, size] of Object.entries(sizes)) copy.style.setProperty(name, `${size}px`);
  return copy;
}
