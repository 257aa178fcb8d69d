// The table of results after a game.

import { byId, element, redraw } from "./dom.js";
import { seconds } from "./formats.js";
import { gettext, numeral, pgettext } from "./i18n.js";
import { fines } from "./scores.js";
import { seatChip } from "./seat-colors.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function showStandings(session) {
  const { players, started_at, rules } = session.view;
  const table = /** @type {HTMLTableElement} */ (byId("standings"));
  table.hidden = !started_at || session.view.called_off || Boolean(session.view.scores_hidden);
  if (session.view.scores_hidden) return;
  table.classList.toggle("alone", players.length === 1);
  const headings = [
    pgettext("column of a game’s standings", "Place"),
    gettext("Player"),
    pgettext("column of a game’s standings", "Sets"),
    ...(rules.play === "memory"
      ? [
          pgettext("column of a game’s standings", "Misses"),
          pgettext("column of a game’s standings", "Cards"),
        ]
      : [
          rules.face_down
            ? // Translators: How many cards a player turned up.
              pgettext("column of a game’s standings", "Flips")
            : pgettext("column of a game’s standings", "Wrong"),
          gettext("Score"),
        ]),
  ];
  redraw(table.rows[0], headings, () =>
    headings.map((text) => element("th", { scope: "col" }, text)),
  );
  const order = [...players].sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  redraw(table.tBodies[0], order, () =>
    order.map((player) => {
      const { seat, rank, name, sets, wrong, score, resigned, away } = player;
      const tags = [
        session.isMine(seat) && gettext("you"),
        player.kind === "bot" && pgettext("beside a player’s name", "bot"),
        player.automated && pgettext("beside a player’s name", "program"),
        resigned && !away && pgettext("beside a player’s name", "resigned"),
        // Translators: They did not come to the table in time.
        resigned && away && pgettext("beside a player’s name", "absent"),
        // Translators: Beside the name of a player with a handicap. The time is such as “9 s”.
        player.handicap && gettext("rests %(time)s", { time: seconds(player.handicap) }),
      ];
      const who = tags.flatMap((tag) => (tag ? [" ", element("span", { class: "tag" }, tag)] : []));
      return element(
        "tr",
        {},
        element("td", {}, String(rank)),
        element(
          "th",
          { scope: "row" },
          seatChip(player),
          " ",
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
        ...[
          rules.play === "memory" ? Math.floor(score / rules.set_size) : sets,
          player.flips ?? wrong,
          score,
        ].map((value) => element("td", {}, numeral(value))),
      );
    }),
  );
}
