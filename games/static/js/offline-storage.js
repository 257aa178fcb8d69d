// What the device keeps of offline games: the one in play, and the best times.

import { shuffledDeck } from "./offline-rules.js";

/** @import { Move } from "./offline-rules.js" */
/** @typedef {{deck: string[], moves: Move[], played_ms: number}} Saved */

const GAME_KEY = "offline-game";
const TIMES_KEY = "offline-times";
const TIMES_KEPT = 5;

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    // Storage is blocked or damaged.
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is blocked or full, so this lasts only as long as the page.
  }
}

/** @returns {Saved} The game that was left unfinished, or else a new one. */
export function loadGame() {
  const [saved, deck] = [read(GAME_KEY), shuffledDeck()];
  const isWhole =
    saved?.deck?.length === deck.length &&
    deck.every((card) => saved.deck.includes(card)) &&
    Array.isArray(saved.moves) &&
    saved.moves.every((/** @type {Move | null} */ move) => Number.isFinite(move?.at)) &&
    Number.isFinite(saved.played_ms);
  if (!isWhole) return { deck, moves: [], played_ms: 0 };
  // The page may have come up unasked, and been left standing.
  return saved.moves.length ? saved : { ...saved, played_ms: 0 };
}

/** @param {Saved | null} game */
export const saveGame = (game) => write(GAME_KEY, game);

/** @returns {number[]} In milliseconds, the quickest first. */
export function bestTimes() {
  const times = read(TIMES_KEY);
  return Array.isArray(times) ? times.filter(Number.isFinite) : [];
}

/** @param {number} ms */
export function recordTime(ms) {
  const times = [...bestTimes(), ms].sort((a, b) => a - b).slice(0, TIMES_KEPT);
  write(TIMES_KEY, times);
  return times;
}
