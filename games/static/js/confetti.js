// A short burst of the cards' symbols. It takes no taps, and moves nothing else.

import { cardClass, drawCard } from "./cards.js";
import { element } from "./dom.js";

const PIECES = 27;
const FLIGHT_MS = 1500;

let hasBurst = false;

/** @param {HTMLElement} from Once for a game, though a daily may also be a new best. */
export function throwConfetti(from) {
  if (hasBurst || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  hasBurst = true;
  const { left, top, width } = from.getBoundingClientRect();
  const layer = element("div", { class: "confetti", "aria-hidden": "true" });
  layer.style.setProperty("--x", `${left + width / 2}px`);
  layer.style.setProperty("--y", `${top + 60}px`);
  layer.style.setProperty("--flight", `${FLIGHT_MS}ms`);
  for (let index = 0; index < PIECES; index++) {
    // Each colour, shape and shading once, as a card of one symbol.
    const code = `${index.toString(3).padStart(3, "0")}0`;
    const piece = element("i", { class: cardClass(code) }, drawCard(code));
    // Steps of ten mix the colours, while spreading the pieces evenly.
    const across = ((index * 10) % PIECES) / (PIECES - 1) - 0.5;
    piece.style.setProperty("--across", `${across * Math.max(width, 340)}px`);
    piece.style.setProperty("--up", `${-20 - Math.random() * 90}px`);
    piece.style.setProperty("--down", `${120 + Math.random() * 160}px`);
    piece.style.setProperty("--spin", `${(Math.random() - 0.5) * 900}deg`);
    layer.append(piece);
  }
  document.body.append(layer);
  setTimeout(() => layer.remove(), FLIGHT_MS);
}
