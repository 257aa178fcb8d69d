// The scores during a game, and the standings after it.

import { byId, element, long, redraw } from "./dom.js";
import { counted, signed } from "./words.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {View} previous
 */
export function showScores(session, previous) {
  const { players, turn, rules } = session.view;
  const inTurns = rules.play === "memory";
  // Leaders first, but the player's own score never scrolls out of a long list.
  const pinned = (/** @type {Player} */ { seat }) =>
    Number(players.length > 3 && session.isMine(seat));
  const order = inTurns
    ? players
    : [...players].sort(
        (a, b) =>
          pinned(b) - pinned(a) || Number(a.resigned) - Number(b.resigned) || b.score - a.score,
      );
  byId("scores").style.setProperty("--players", String(players.length));
  byId("scores-title").textContent = inTurns ? "Piles" : "Scores";
  redraw(byId("scores"), [order, turn], () =>
    order.map((player) => {
      const { seat, name, score, resigned } = player;
      const mine = session.isMine(seat);
      const changed = score !== (previous.players[seat]?.score ?? 0);
      const pile = `${counted(score, "card")}, ${counted(Math.floor(score / rules.set_size), "set")}`;
      return element(
        "li",
        { class: resigned ? "resigned" : "", "aria-current": String(seat === turn) },
        element("bdi", { class: mine ? "long" : "" }, name),
        mine && element("span", {}, long("("), "you", long(")")),
        player.away && !mine && element("span", {}, "(not here)"),
        resigned && element("span", { class: "visually-hidden" }, "resigned"),
        element("strong", { class: changed ? "changed" : "" }, signed(score)),
        inTurns &&
          element(
            "small",
            {},
            long([pile, fines(player)].filter(Boolean).join(" · ")),
            player.fines &&
              element(
                "span",
                { class: "short", "aria-hidden": "true" },
                counted(player.fines.in_play, "fine"),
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

/** @param {Player} player */
function fines({ fines: tally }) {
  if (!tally || !(tally.in_play + tally.behind + tally.fingers)) return "";
  const owed = [
    counted(tally.in_play + tally.behind, "fine") +
      (tally.behind ? ` (${tally.behind} for being behind)` : ""),
  ];
  if (tally.fingers) owed.push(counted(tally.fingers, "finger"), counted(tally.wafers, "wafer"));
  return owed.join(", ");
}

/** @param {Session} session */
export function showStandings(session) {
  const { players, started_at, rules } = session.view;
  const table = /** @type {HTMLTableElement} */ (byId("standings"));
  table.hidden = !started_at || session.view.called_off;
  table.classList.toggle("alone", players.length === 1);
  const headings = [
    "Place",
    "Player",
    "Sets",
    ...(rules.play === "memory" ? ["Misses", "Cards"] : ["Wrong", "Score"]),
  ];
  redraw(table.rows[0], headings, () =>
    headings.map((text) => element("th", { scope: "col" }, text)),
  );
  const order = [...players].sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  redraw(table.tBodies[0], order, () =>
    order.map((player) => {
      const { seat, rank, name, sets, wrong, score, resigned } = player;
      const tags = [
        session.isMine(seat) && "you",
        player.kind === "bot" && "bot",
        resigned && "resigned",
      ];
      const who = tags.flatMap((tag) => (tag ? [" ", element("span", { class: "tag" }, tag)] : []));
      return element(
        "tr",
        {},
        element("td", {}, String(rank)),
        element(
          "th",
          { scope: "row" },
          player.kind === "user"
            ? element(
                "a",
                { href: `/users/${encodeURIComponent(name)}/` },
                element("bdi", {}, name),
              )
            : element("bdi", {}, name),
          ...who,
          element("small", {}, fines(player)),
        ),
        ...[rules.play === "memory" ? Math.floor(score / rules.set_size) : sets, wrong, score].map(
          (value) => element("td", {}, signed(value)),
        ),
      );
    }),
  );
}
