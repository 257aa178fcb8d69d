// The host sets handicaps in the waiting room.

import { byId, element, redraw } from "./dom.js";
import { seconds } from "./formats.js";
import { gettext } from "./i18n.js";

/** @import { Session } from "./session.js" */

const LONGEST_REST_SECONDS = 30;

/**
 * @param {Session} session
 * @param {(result: Result) => void} explain
 */
export function startHandicaps(session, explain) {
  const list = byId("handicap-list");
  const showChoices = () => {
    for (const [seat, select] of list.querySelectorAll("select").entries())
      select.value = String(session.view.players[seat].handicap ?? 0);
  };

  list.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLSelectElement)) return;
    const result = await session.send("handicap", {
      seat: Number(target.dataset.seat),
      seconds: Number(target.value),
      seen: session.view.seq,
    });
    explain(result);
    if (result.outcome !== "ok") showChoices();
  });

  session.watch(() => {
    const { players, status } = session.view;
    if (status !== "waiting") return;
    const names = players.map(({ name }) => name);
    redraw(list, names, () => names.map(drawChoice));
    showChoices();
  });
}

/**
 * @param {string} name
 * @param {number} seat
 */
function drawChoice(name, seat) {
  const options = Array.from({ length: LONGEST_REST_SECONDS + 1 }, (_, count) =>
    element("option", { value: String(count) }, count ? seconds(count) : gettext("No rest")),
  );
  return element(
    "label",
    {},
    element("bdi", {}, name),
    element("select", { "data-seat": String(seat) }, ...options),
  );
}
