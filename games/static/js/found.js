// The sets found so far: the latest in a race, and all of them, with blanks, in a puzzle.

import { cardRow } from "./cards.js";
import { byId, element, redraw, setText } from "./dom.js";
import { preciseSeconds } from "./formats.js";
import { gettext, pgettext } from "./i18n.js";
import { seatChip } from "./seat-colors.js";

/** @import { Session } from "./session.js" */

/** The server sends no more than this. */
const MOST_LEFT_SETS = 12;

/** @param {Session} session */
export function showFound({ view }) {
  const { sets: wanted, set_size } = view.rules;
  const sets = (view.recent_sets ?? []).map((set) => ({
    ...set,
    // A child would count the names.
    name: view.scores_hidden ? "" : view.players[set.seat].name,
  }));
  const missed = view.missed ?? [];
  setText(byId("found-title"), title(sets.length, missed.length, wanted));
  byId("found").style.setProperty("--set-size", String(set_size));
  redraw(byId("found"), [sets, missed, wanted, set_size], () => {
    const rows = sets.map(({ seat, name, cards, took_ms }, index) => {
      const time = element("span", { class: "muted" }, preciseSeconds(took_ms));
      const who = name && seatChip({ seat, name });
      return element(
        "li",
        { class: index === sets.length - 1 ? "newest" : "" },
        element("p", {}, who, element("bdi", {}, name), " ", time),
        cardRow(cards),
      );
    });
    const left = missed.map((cards) =>
      element(
        "li",
        { class: wanted ? "missed" : "" },
        wanted ? element("p", { class: "muted" }, gettext("Not found")) : null,
        cardRow(cards),
      ),
    );
    if (!wanted && left.length) return left;
    if (!wanted)
      return rows.length
        ? rows.reverse()
        : [element("li", { class: "muted" }, gettext("No set has been found yet."))];
    rows.push(...left);
    while (rows.length < wanted) rows.push(blank(set_size));
    return rows;
  });
}

/**
 * @param {number} found
 * @param {number} missed
 * @param {number} [total] In a puzzle.
 */
function title(found, missed, total) {
  // Translators: A heading over the sets of a puzzle.
  if (total) return gettext("Found %(found)s of %(total)s", { found, total });
  if (!missed) return pgettext("heading over the sets found", "Found");
  return missed < MOST_LEFT_SETS
    ? gettext("Sets that were left")
    : gettext("Some sets that were left");
}

/** @param {number} size */
function blank(size) {
  const places = Array.from({ length: size }, () => element("span", { class: "blank" }));
  return element(
    "li",
    {},
    element(
      "div",
      { class: "card-row", role: "img", "aria-label": gettext("Not found yet") },
      ...places,
    ),
  );
}
