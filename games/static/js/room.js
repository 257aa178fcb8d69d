// The waiting room: who is here, and the link that brings more.

import { all, byId, element, redraw, setText } from "./dom.js";
import { seconds } from "./formats.js";
import { startHouseRules } from "./house-rules.js";
import { gettext, ngettext, pgettext } from "./i18n.js";
import { seatChip } from "./seat-colors.js";
import { play } from "./sounds.js";
import { announce } from "./status.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Start} start
 */
export function startRoom(session, start) {
  let removed = false;
  let wasSeated = false;
  let leaving = false;
  let forecastFor = "";

  /** @param {Result} result */
  const explain = ({ outcome, detail }) => outcome === "ok" || setText(byId("room-status"), detail);

  startHouseRules(session, start);
  byId("handicaps").addEventListener(
    "toggle",
    async () => (await import("./handicaps.js")).startHandicaps(session, explain),
    { once: true },
  );
  byId("start-game").addEventListener("click", () =>
    session.send("start", { countdown: start.countdown }).then(explain),
  );
  for (const button of all("#add-bot button")) {
    const level = Number(button.getAttribute("value"));
    button.addEventListener("click", () => session.send("add_bot", { level }).then(explain));
  }
  byId("invite-more").addEventListener("click", () => {
    byId("room").classList.add("inviting");
    byId("invite-title").focus();
  });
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
    byId("room").classList.toggle("rematch", Boolean(view.auto_start));
    byId("join").hidden =
      isSeated || full || removed || view.seats_reserved || view.keeper_id !== null;
    byId("add-bot").hidden = !isHost || full;
    byId("handicaps").hidden = !isHost || !takesHandicaps(view);
    byId("seated").hidden = !isSeated;
    byId("start-game").hidden = !isHost;
    // A game that starts by itself needs no press, which would leave the others behind.
    byId("start-game").classList.toggle("primary", !view.auto_start);
    byId("start-game").toggleAttribute("disabled", view.players.length < view.rules.min_players);
    for (const control of all("[data-host-only]")) control.hidden = !isHost;
    setText(
      byId("room-status"),
      removed
        ? gettext(
            "You are no longer in this game: the host removed you, or you left it on another page.",
          )
        : waitingFor(session, full),
    );
    redraw(byId("room-players"), [view.players, view.host], () =>
      view.players.map((player) => drawPlayer(session, player, explain)),
    );
    const { rated, ruleset, starts_at, players } = view;
    const table = String([rated, ruleset, starts_at, players.map(({ user_id }) => user_id)]);
    if (table !== forecastFor) {
      forecastFor = table;
      fetchForecast(view).then((html) => {
        // Rendered and escaped by the server's templates.
        if (table === forecastFor) for (const box of all("[data-forecast]")) box.innerHTML = html;
      });
    }
    for (const event of events) comment(session, event);
    if (view.auto_start || byId("room-sitting").firstChild)
      import("./sitting.js").then(({ showSitting }) =>
        showSitting(view.id, byId("room-sitting"), false),
      );
  });
}

/** @param {View} view */
const takesHandicaps = ({ players, rules, seats_reserved }) =>
  (players.length > 1 || players.some(({ handicap }) => handicap)) &&
  !seats_reserved &&
  rules.play !== "memory";

/** @param {View} view */
async function fetchForecast({ id, rated_asked }) {
  if (!rated_asked) return "";
  const response = await fetch(`/games/${id}/forecast/`).catch(() => null);
  return response?.ok ? (await response.text()).trim() : "";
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
      ? gettext("Change the rules if you like, then start.")
      : gettext("They play on one device. Stay here to watch.");
  if (!me)
    return full
      ? gettext("Every seat is taken. Stay here to watch.")
      : gettext("Or just stay here to watch.");
  if (missing > 0)
    return ngettext(
      "Waiting for %(count)s more player.",
      "Waiting for %(count)s more players.",
      missing,
    );
  if (!isHost && view.players[view.host ?? 0].away) {
    return gettext("The host is away. If they stay away for a minute, somebody here takes over.");
  }
  if (view.auto_start) return gettext("It starts when all who played have agreed.");
  if (!isHost)
    return gettext("You are in. %(name)s starts the game.", {
      name: session.nameOf(view.host ?? -1),
    });
  if (view.players.some(({ kind }) => kind === "bot")) return gettext("Start when you are ready.");
  return view.players.length > 1 || full
    ? gettext("Start when everybody is here.")
    : gettext("Friends appear here as they join.");
}

/**
 * @param {Session} session
 * @param {Player} player
 * @param {(result: Result) => void} explain
 */
function drawPlayer(session, player, explain) {
  const { seat, name, kind, away, handicap } = player;
  const mine = session.isMine(seat);
  const tags = [
    mine && gettext("you"),
    seat === session.view.host && kind !== "local" && pgettext("beside a player’s name", "host"),
    kind === "bot" && pgettext("beside a player’s name", "bot"),
    player.automated && pgettext("beside a player’s name", "program"),
    away && !mine && pgettext("beside a player’s name", "away"),
    // Translators: Beside the name of a player with a handicap. The time is such as “9 s”.
    handicap ? gettext("rests %(time)s", { time: seconds(handicap) }) : "",
  ];
  const row = element(
    "li",
    { class: away && !mine ? "away" : "" },
    seatChip(player),
    element("bdi", {}, name),
    ...tags.map((tag) => tag && element("span", { class: "tag" }, tag)),
  );
  if (mine && kind === "guest") {
    row.append(element("button", { class: "link", "data-opens": "rename" }, gettext("Rename")));
  } else if (session.isHost && !mine && kind !== "local") {
    const remove = element(
      "button",
      { class: "link", "aria-label": gettext("Remove %(name)s", { name }) },
      gettext("Remove"),
    );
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
    announce(
      session.isMine(seat)
        ? gettext("You joined.")
        : gettext("%(name)s joined.", { name: session.nameOf(seat) }),
    );
    play("joined");
  } else if (type === "left") announce(gettext("%(name)s left.", { name }));
  else if (type === "removed") announce(gettext("%(name)s was removed.", { name }));
  else if (type === "configured" || type === "handicap")
    announce(gettext("The host changed the game's settings."));
}
