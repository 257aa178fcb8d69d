// The waiting room: who is here, and the link that brings more.

import { all, byId, element, redraw, setText } from "./dom.js";
import { play } from "./sounds.js";
import { announce } from "./status.js";
import { counted } from "./words.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {number} countdown
 */
export function startRoom(session, countdown) {
  let removed = false;
  let wasSeated = false;
  let leaving = false;

  /** @param {Result} result */
  const explain = ({ outcome, detail }) => outcome === "ok" || setText(byId("room-status"), detail);

  byId("start-game").addEventListener("click", () =>
    session.send("start", { countdown }).then(explain),
  );
  for (const button of all("#add-bot button")) {
    const level = Number(button.getAttribute("value"));
    button.addEventListener("click", () => session.send("add_bot", { level }).then(explain));
  }
  byId("leave").addEventListener("click", async () => {
    leaving = true;
    await session.send("leave");
    location.assign("/");
  });

  session.watch((events) => {
    const { view, me, isHost, isSeated } = session;
    if (view.status !== "waiting") return;
    // The server marks a player away when one of their pages closes. This one is still open.
    if (me?.away) session.send("back");
    removed ||= wasSeated && !me && !leaving;
    wasSeated = Boolean(me);

    const full = view.players.length >= view.rules.max_players;
    byId("join").hidden = isSeated || full || removed || view.sealed || view.keeper_id !== null;
    byId("add-bot").hidden = !isHost || full;
    byId("seated").hidden = !isSeated;
    byId("start-game").hidden = !isHost;
    byId("start-game").toggleAttribute("disabled", view.players.length < view.rules.min_players);
    for (const control of all("[data-host-only]")) control.hidden = !isHost;
    setText(
      byId("room-status"),
      removed
        ? "You are no longer in this game: the host removed you, or you left it on another page."
        : waitingFor(session, full),
    );
    redraw(byId("room-players"), [view.players, view.host], () =>
      view.players.map((player) => drawPlayer(session, player, explain)),
    );
    for (const event of events) comment(session, event);
  });
}

/**
 * @param {Session} session
 * @param {boolean} full
 */
function waitingFor(session, full) {
  const { view, me, isHost } = session;
  const missing = view.rules.min_players - view.players.length;
  if (view.keeper_id !== null)
    return session.isKeeper
      ? "Change the rules if you like, then start."
      : "They play on one device. Stay here to watch.";
  if (!me) return full ? "Every seat is taken. Stay here to watch." : "Or just stay here to watch.";
  if (missing > 0) return `Waiting for ${counted(missing, "more player")}.`;
  if (!isHost && view.players[view.host ?? 0].away) {
    return "The host is away. If they stay away for a minute, somebody here takes over.";
  }
  if (!isHost) return `You are in. ${session.nameOf(view.host ?? -1)} starts the game.`;
  if (view.players.some(({ kind }) => kind === "bot")) return "Start when you are ready.";
  return view.players.length > 1 || full
    ? "Start when everybody is here."
    : "Friends appear here as they join.";
}

/**
 * @param {Session} session
 * @param {Player} player
 * @param {(result: Result) => void} explain
 */
function drawPlayer(session, { seat, name, kind, away }, explain) {
  const mine = session.isMine(seat);
  const tags = [
    mine && "you",
    seat === session.view.host && kind !== "local" && "host",
    kind === "bot" && "bot",
    away && !mine && "away",
  ];
  const row = element(
    "li",
    { class: away && !mine ? "away" : "" },
    element("bdi", {}, name),
    ...tags.map((tag) => tag && element("span", { class: "tag" }, tag)),
  );
  if (mine && kind === "guest") {
    row.append(element("button", { class: "link", "data-opens": "rename" }, "Rename"));
  } else if (session.isHost && !mine && kind !== "local") {
    const remove = element("button", { class: "link", "aria-label": `Remove ${name}` }, "Remove");
    remove.addEventListener("click", () =>
      session.send("remove", { seat, seen: session.view.seq }).then(explain),
    );
    row.append(remove);
  }
  return row;
}

/**
 * @param {Session} session
 * @param {GameEvent} event
 */
function comment(session, { type, seat, name }) {
  if (type === "joined") {
    announce(`${session.nameOf(seat)} joined.`);
    play("joined");
  } else if (type === "left") announce(`${name} left.`);
  else if (type === "removed") announce(`${name} was removed.`);
  else if (type === "configured") announce("The host changed the game's settings.");
}
