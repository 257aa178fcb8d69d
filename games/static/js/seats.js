// A dialog that confirms a command. In pass and play, it first asks who is acting.

import { byId, element, redraw } from "./dom.js";
import { gettext } from "./i18n.js";
import { explainRefusal } from "./status.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {string} type The command, which is also the id of its dialog.
 * @param {(player: Player) => boolean} may
 */
export function confirmForSeat(session, type, may) {
  const form = /** @type {HTMLFormElement} */ (byId(type).querySelector("form.stack"));
  const select = /** @type {HTMLSelectElement} */ (form.querySelector("select"));

  form.addEventListener("submit", ({ submitter }) => {
    if (submitter !== byId(`confirm-${type}`)) return;
    session.send(type, session.isKeeper ? { seat: Number(select.value) } : {}).then(explainRefusal);
  });
  // No name is ever chosen beforehand: a hasty tap would cost the wrong person dearly.
  byId(type).addEventListener("close", () => form.reset());

  session.watch(() => {
    const choices = session.view.players
      .filter((each) => !each.resigned && each.kind !== "bot" && may(each))
      .map(({ seat, name }) => [String(seat), name]);
    select.disabled = !session.isKeeper;
    select.parentElement?.toggleAttribute("hidden", !session.isKeeper);
    redraw(select, choices, () =>
      [["", gettext("Choose a name")], ...choices].map(([value, name]) =>
        element("option", { value }, name),
      ),
    );
  });
}
