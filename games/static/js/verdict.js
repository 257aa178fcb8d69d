// Asks the server whether some cards are a set, and shows why, property by property.

import { inThemeWords } from "./card-words.js";
import { gettext, pgettext } from "./i18n.js";
import "./cards.js";
import { element } from "./dom.js";

/**
 * @typedef {object} Verdict
 * @property {boolean} [valid] Missing if the server could not say.
 * @property {string} reason
 * @property {{fits: boolean, words: string, parts?: Parts}[]} explanation
 * @property {Pair[]} [pairs]
 */

/** @typedef {(string | null)[]} Pair Two cards and the card that they need. Null is unknown. */

/**
 * @param {string} slug
 * @param {string[]} cards
 * @returns {Promise<Verdict>}
 */
export async function check(slug, cards) {
  try {
    const response = await fetch(`/api/v1/rulesets/${slug}/check/`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ cards }),
    });
    const answer = await response.json();
    if (response.ok) return answer;
    const reason = answer.fields
      ? gettext("One of these cards is not in this pack.")
      : answer.detail;
    return { reason, explanation: [] };
  } catch {
    return { reason: gettext("The server cannot be reached. Try again."), explanation: [] };
  }
}

/**
 * @param {HTMLElement} place
 * @param {Verdict} verdict
 * @param {string} headline
 * @param {boolean} isGood
 */
export function showVerdict(place, { valid, reason, explanation, pairs = [] }, headline, isGood) {
  const lines = explanation.map(({ fits, words, parts }) =>
    element(
      "li",
      {},
      element(
        "strong",
        {
          class: fits ? "good" : "bad",
          role: "img",
          "aria-label": fits
            ? pgettext("a property of some cards", "fits")
            : pgettext("a property of some cards", "fails"),
        },
        fits ? "✓" : "✕",
      ),
      ` ${inThemeWords(words, parts)}`,
    ),
  );
  const hasOtherReason = !valid && explanation.every(({ fits }) => fits);
  place.replaceChildren(
    valid === undefined ? "" : element("h2", { class: isGood ? "good" : "bad" }, headline),
    pairs.length ? drawPairs(pairs) : "",
    element("ul", {}, ...lines),
    hasOtherReason ? element("p", {}, reason) : "",
  );
}

/** @param {Pair[]} pairs One to a row, so that the needed cards line up for comparing. */
export function drawPairs(pairs) {
  const card = (/** @type {string | null} */ code) =>
    code ? element("tercet-card", { code }) : element("span", { class: "unknown" }, "?");
  // Translators: Between pictures: these two cards “need” that card to make a set.
  const need = gettext("need");
  const rows = pairs.map(([first, second, needed]) =>
    element("div", {}, card(first), card(second), element("small", {}, need), card(needed)),
  );
  return element("div", { class: "pairs" }, ...rows);
}
