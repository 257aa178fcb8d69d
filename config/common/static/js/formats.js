// Times and lists as the reader's language writes them.

import { gettext, isolated, locale, pgettext } from "./i18n.js";

const tenths = new Intl.NumberFormat(locale, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  useGrouping: false,
});

/** @param {number | string} count */
export const seconds = (count) => gettext("%(count)s s", { count });

/** @param {number} ms Such as "2.5 s". */
export const preciseSeconds = (ms) => seconds(tenths.format(ms / 1000));

/** @param {number} ms Such as "1:05". */
export function clockTime(ms) {
  const total = Math.max(0, Math.floor(ms / 1000));
  const two = (/** @type {number} */ part) => String(Math.floor(part)).padStart(2, "0");
  if (total < 3600) return `${Math.floor(total / 60)}:${two(total % 60)}`;
  return `${Math.floor(total / 3600)}:${two((total / 60) % 60)}:${two(total % 60)}`;
}

/** @param {string[]} names In alphabetical order, such as "ada, Bo and Émile". */
export const listOfNames = (names) =>
  new Intl.ListFormat(locale).format(
    [...names].sort(new Intl.Collator(locale).compare).map(isolated),
  );

/** @param {unknown[]} items Empty ones are left out. */
export const withCommas = (items) => items.filter(Boolean).join(pgettext("list", ", "));

/** What stands between two sentences. Chinese has nothing there. */
export const SENTENCE_GAP = pgettext("sentences", "%(first)s %(second)s", {
  first: "",
  second: "",
});

/** @param {...unknown} sentences Empty ones are left out. */
export const inARow = (...sentences) => sentences.filter(Boolean).join(SENTENCE_GAP);
