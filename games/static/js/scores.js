// The scores during a game.

import { byId, element, long, redraw, setText } from "./dom.js";
import { withCommas } from "./formats.js";
import { gettext, ngettext, numeral, pgettext } from "./i18n.js";
import { preferences } from "./preferences.js";
import { seatChip, seatClass } from "./seat-colors.js";

/** @import { Session } from "./session.js" */

/** So few scores are read at a glance, and are easier to find if they keep their places. */
const FEW_PLAYERS = 3;

/**
 * @param {Session} session
 * @param {View} previous
 */
export function showScores(session, previous) {
  const { players, turn, rules, team_score, scores_hidden } = session.view;
  const inTurns = rules.play === "memory";
  // Leaders first, but the player's own score never scrolls out of a long list.
  const pinned = (/** @type {Player} */ { seat }) => Number(session.isMine(seat));
  // A team has one score, and its members are in no order of merit.
  const asTeam = team_score !== undefined && players.length > 1;
  const hidesLeader = scores_hidden || (preferences.focus_mode && session.isSeated);
  const order =
    inTurns || asTeam || hidesLeader || players.length <= FEW_PLAYERS
      ? players
      : [...players].sort(
          (a, b) =>
            pinned(b) - pinned(a) || Number(a.resigned) - Number(b.resigned) || b.score - a.score,
        );
  byId("scores").style.setProperty("--players", String(players.length));
  setText(
    byId("scores-title"),
    inTurns ? pgettext("the cards that each player has won", "Piles") : gettext("Scores"),
  );
  byId("team").hidden = !asTeam;
  setText(byId("team-score"), numeral(team_score ?? 0));
  redraw(byId("scores"), [order, turn, session.lost], () =>
    order.map((player) => {
      const { seat, name, score, resigned } = player;
      const mine = session.isMine(seat);
      const isShown = mine || !scores_hidden;
      const before = previous.players[seat] ?? player;
      const change = player.sets > before.sets ? "scored" : score < before.score ? "fined" : "";
      return element(
        "li",
        {
          class: `${seatClass(seat)} ${resigned ? "resigned" : change}`,
          "aria-current": String(seat === turn),
          id: `score-${seat}`,
        },
        seatChip(player),
        element("bdi", { class: mine ? "long" : "" }, name),
        mine && element("span", {}, long("("), gettext("you"), long(")")),
        Boolean(player.automated) &&
          element("span", { class: "tag" }, pgettext("beside a player’s name", "program")),
        (player.away || session.lost.includes(player.user_id)) &&
          !mine &&
          element("span", {}, pgettext("beside a player’s name", "(not here)")),
        resigned &&
          element(
            "span",
            { class: "visually-hidden" },
            pgettext("beside a player’s name", "resigned"),
          ),
        // Drawn by `rests.js`.
        Boolean(player.handicap) &&
          element("span", { class: "rest", role: "timer", "data-seat": String(seat), hidden: "" }),
        isShown && !asTeam && element("strong", {}, numeral(score)),
        isShown &&
          inTurns &&
          element(
            "small",
            {},
            long([pile(score, rules), !scores_hidden && fines(player)].filter(Boolean).join(" · ")),
            player.fines &&
              element(
                "span",
                { class: "short", "aria-hidden": "true" },
                countOfFines(player.fines.in_play),
              ),
          ),
      );
    }),
  );
  if (turn !== previous.turn)
    byId("scores")
      .querySelector("[aria-current=true]")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {number} seat Where their sets fly to: their chip, or the edge that it has scrolled past. */
export function placeOfScore(seat) {
  const list = byId("scores").getBoundingClientRect();
  const chip = byId(`score-${seat}`).children[0].getBoundingClientRect();
  const within = (/** @type {number} */ at, /** @type {number} */ from, /** @type {number} */ to) =>
    Math.max(from, Math.min(at, to - chip.width));
  chip.x = within(chip.x, list.left, list.right);
  chip.y = within(chip.y, list.top, list.bottom);
  return chip;
}

/** @type {(cards: number, rules: Rules) => string} */
const pile = (cards, { set_size }) =>
  withCommas([
    ngettext("%(count)s card", "%(count)s cards", cards),
    ngettext("%(count)s set", "%(count)s sets", Math.floor(cards / set_size)),
  ]);

/** @param {number} count */
const countOfFines = (count) =>
  // Translators: A playful penalty that the memory game keeps a tally of.
  ngettext("%(count)s fine", "%(count)s fines", count);

/** @param {Player} player */
export function fines({ fines: tally }) {
  if (!tally || !(tally.in_play + tally.behind + tally.fingers)) return "";
  const { in_play, behind, fingers, wafers } = tally;
  return withCommas([
    behind
      ? ngettext(
          // Translators: Some of the fines are for being whole sets behind the leader.
          "%(count)s fine (%(behind)s for being behind)",
          "%(count)s fines (%(behind)s for being behind)",
          in_play + behind,
          { behind },
        )
      : countOfFines(in_play),
    // Translators: A playful name for a large fine, as in the rules: “a finger a set”.
    fingers && ngettext("%(count)s finger", "%(count)s fingers", fingers),
    // Translators: A playful name for a small fine, as in the rules: “a wafer a card”.
    fingers && ngettext("%(count)s wafer", "%(count)s wafers", wafers),
  ]);
}
