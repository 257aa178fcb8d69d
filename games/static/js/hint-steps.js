// What a gentle game says with each hint, so that a player learns how to find the set.

import { cardName } from "./card-words.js";
import { gettext, locale, pgettext } from "./i18n.js";

/** @typedef {{headline: string, detail: string[], cards?: string[]}} Step */

/** In the order of a code's digits. */
const PROPERTIES = {
  color: pgettext("property", "colour"),
  shape: pgettext("property", "shape"),
  shading: pgettext("property", "shading"),
  number: pgettext("property", "number"),
  orientation: pgettext("property", "orientation"),
};

/**
 * What there is to say about the cards that are marked now, from the least help to the most.
 * @param {View} view
 * @returns {Step[]}
 */
export function stepsFor({ rules, hinted, table, last_set }) {
  const marked = hinted ?? [];
  if (!marked.length) return [];
  if (marked.length === rules.set_size)
    return [{ headline: gettext("Here is a set."), detail: [gettext("Pick the marked cards.")] }];

  const last = marked.length === rules.set_size - 1 && rules.match === "standard";
  const cards = [...table, ...((rules.chain && last_set) || [])];
  const missing = last && cards.find((card) => card && completes(marked, card));
  if (!missing) {
    const headline = marked.length === 1 ? gettext("Start here.") : gettext("Here is one more.");
    const card = cardName(marked.at(-1) ?? "");
    // Translators: The card is such as “two solid red ovals”, in the nominative.
    return [{ headline, detail: [gettext("This card is in a set: %(card)s.", { card })] }];
  }
  return [
    { headline: gettext("Find the last card."), detail: whatItNeeds(marked, rules) },
    {
      // Translators: The card is such as “two solid red ovals”, in the nominative.
      headline: gettext("The last card: %(card)s.", { card: cardName(missing) }),
      detail: [gettext("Can you find it?")],
      cards: [missing],
    },
  ];
}

/**
 * @param {string[]} cards
 * @param {number} digit
 */
const valuesAmong = (cards, digit) => new Set(cards.map((card) => card[digit])).size;

/**
 * @param {string[]} marked
 * @param {string} card
 */
function completes(marked, card) {
  const group = [...marked, card];
  return [...card].every((_, digit) => [1, group.length].includes(valuesAmong(group, digit)));
}

/**
 * Leaves out a property that the whole pack shares, such as Beginner's colour.
 * @param {string[]} marked
 * @param {Rules} rules
 */
function whatItNeeds(marked, { pack }) {
  /** @type {Record<"same" | "different", string[]>} */
  const names = { same: [], different: [] };
  for (const [digit, [property, name]] of Object.entries(PROPERTIES).entries()) {
    if (pack[property]?.length > 1)
      names[valuesAmong(marked, digit) === 1 ? "same" : "different"].push(name);
  }
  const list = new Intl.ListFormat(locale);
  const [same, different] = [list.format(names.same), list.format(names.different)];
  // Translators: “It” is the card that would complete a set. Each list is such as “shape and number”.
  if (!same) return [gettext("It must be different in %(different)s.", { different })];
  const lists = { same, different };
  return [gettext("It must be the same in %(same)s, and different in %(different)s.", lists)];
}
