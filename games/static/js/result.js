// The end of a game, and the way on to the next.

import { byId, element, redraw, setAttributes, setText } from "./dom.js";
import { play } from "./sounds.js";
import { clockTime, counted, listed, seconds, signed } from "./words.js";

/** @import { Session } from "./session.js" */

/** No longer than a countdown, or a quick host would start without the others. */
const FOLLOW_AFTER_SECONDS = 3;

/** @param {Session} session */
export function startResult(session) {
  session.watch((events, previous) => {
    const { view, me } = session;
    byId("result").hidden = !view.ended_at;
    if (!view.ended_at) return;
    setText(byId("result-title"), headline(session));
    setText(byId("result-detail"), howItEnded(view));
    showStandings(session);
    byId("play-again").hidden = !me || view.sealed;
    setText(
      byId("play-again"),
      view.next_game && view.players.length > 1 ? "Join the next game" : "Play again",
    );
    byId("watch-next").hidden = Boolean(me) || !view.next_game;
    if (view.next_game) setAttributes(byId("watch-next"), { href: `/games/${view.next_game}/` });

    if (!previous.ended_at) {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      byId("result-title").focus();
      play("end");
    }
    const asker = events.find(({ type }) => type === "again")?.seat ?? -1;
    if (view.next_game && !previous.next_game && !session.isMine(asker)) follow(session, asker);
  });
}

/** @param {Session} session */
function headline({ view, me }) {
  if (!view.started_at) return "This room has closed";
  if (view.status === "abandoned") return "The game was abandoned";
  if (view.players.length === 1) {
    const [{ sets, resigned }] = view.players;
    return resigned ? "Game over" : `${counted(sets, "set")} in ${clockTime(duration(view))}`;
  }
  const winners = view.players.filter(({ rank }) => rank === 1);
  const names = winners.map((player) => (player === me ? "you" : player.name));
  if (winners.length > 3) return `A tie between ${winners.length} players`;
  if (winners.length > 1) return `A tie: ${listed(names)}`;
  return winners[0] === me ? "You win!" : `${names[0]} wins`;
}

/** @param {View} view */
const duration = (view) =>
  Date.parse(view.ended_at ?? "") - Date.parse(view.started_at ?? "") + (view.penalty_ms ?? 0);

/** @param {View} view */
function howItEnded(view) {
  if (!view.started_at) return "Everybody left, or nobody started the game in time.";
  const left = view.table.filter(Boolean).length;
  const alone = view.players.length === 1;
  /** @type {Record<string, string>} */
  const reasons = {
    played_out: view.found
      ? "Every set was found."
      : view.deck_left
        ? "The table is full, and holds no set."
        : left
          ? `The deck is empty, and the last ${counted(left, "card")} hold no set.`
          : "Every card was taken.",
    target: `The target of ${view.rules.target} was reached.`,
    time_up: "Time ran out.",
    resigned: alone ? "It ended with a resignation." : "Everybody else resigned.",
    abandoned: "Nobody made a move for too long.",
  };
  const { sets, resigned } = view.players[0];
  const pace =
    alone && sets && !resigned ? ` That is ${seconds(duration(view) / sets)} a set.` : "";
  const penalty = view.penalty_ms
    ? ` The time includes ${view.penalty_ms / 1000} s for wrong claims.`
    : "";
  const hints = view.players.reduce((sum, player) => sum + player.hints, 0);
  return `${reasons[view.ending ?? ""] ?? ""}${pace}${penalty}${hints ? ` Played with ${counted(hints, "hint")}.` : ""}`;
}

/** @param {Session} session */
function showStandings(session) {
  const { players, started_at } = session.view;
  const table = /** @type {HTMLTableElement} */ (byId("standings"));
  table.hidden = !started_at;
  const order = [...players].sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  redraw(table.tBodies[0], order, () =>
    order.map(({ seat, rank, name, sets, wrong, score, resigned }) => {
      const tags = [session.isMine(seat) && "you", resigned && "resigned"];
      const who = tags.flatMap((tag) => (tag ? [" ", element("span", { class: "tag" }, tag)] : []));
      return element(
        "tr",
        {},
        element("td", {}, String(rank)),
        element("th", { scope: "row" }, element("bdi", {}, name), ...who),
        ...[sets, wrong, score].map((value) => element("td", {}, signed(value))),
      );
    }),
  );
}

/**
 * Takes this page along to the game that somebody else has opened.
 * @param {Session} session
 * @param {number} asker
 */
function follow(session, asker) {
  const [notice, stay, home] = [byId("following"), byId("stay"), byId("go-home")];
  // Hidden from screen readers, which would otherwise read the notice out every second.
  const count = element("span", { "aria-hidden": "true" });
  const action = session.me ? "You join them" : "You follow them";
  notice.replaceChildren(
    element("strong", {}, `${session.nameOf(asker)} wants to play again.`),
    ` ${action} in a moment.`,
    count,
  );
  let left = FOLLOW_AFTER_SECONDS;
  /** @param {boolean} shown */
  const show = (shown) => {
    notice.hidden = stay.hidden = !shown;
    home.hidden = shown;
    if (!shown) clearInterval(timer);
  };
  const tick = () => {
    setText(count, ` (${left})`);
    if (left-- > 0) return;
    show(false);
    byId(session.me ? "play-again" : "watch-next").click();
  };
  const timer = setInterval(tick, 1000);
  stay.onclick = () => show(false);
  show(true);
  notice.scrollIntoView({ block: "nearest" });
  tick();
  play("joined");
}
