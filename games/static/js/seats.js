// In pass and play, a dialog asks which of the people round the device is acting.

import { byId, element, redraw } from "./dom.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {string} id A `select`, which is shown on the keeper's device only.
 * @param {(player: Player) => boolean} may
 */
export function offerSeats(session, id, may) {
  const select = byId(id);
  const players = session.isKeeper
    ? session.view.players.filter((each) => !each.resigned && may(each))
    : [];
  const choices = players.map(({ seat, name }) => ({ seat, name }));
  select.parentElement?.toggleAttribute("hidden", !session.isKeeper);
  redraw(select, choices, () =>
    choices.map(({ seat, name }) => element("option", { value: String(seat) }, name)),
  );
}

/** @param {string} id The fields that a command needs for that choice, if there was one. */
export function chosenSeat(id) {
  const { value } = /** @type {HTMLSelectElement} */ (byId(id));
  return value ? { seat: Number(value) } : {};
}
