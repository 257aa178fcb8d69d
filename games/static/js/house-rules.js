// The rules in the room, and the host's way of changing them.

import { all, byId, same, setText } from "./dom.js";
import { inARow } from "./formats.js";
import { gettext } from "./i18n.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Start} start
 */
export function startHouseRules(session, start) {
  /** @type {(() => void) | undefined} */
  let openForm;
  byId("change-rules").addEventListener("click", async () => {
    const { startRulesForm } = await import("./rules-form.js");
    openForm ??= startRulesForm(session, start);
    openForm();
  });

  byId("standard-rules").addEventListener("click", async () => {
    const fault = await change(session, { rules: null });
    if (fault) setText(byId("room-status"), fault);
    else byId("change-rules").focus();
  });

  bindSwitch(
    session,
    "public",
    (view) => !view.private,
    (on) => ({ private: !on }),
  );
  bindSwitch(
    session,
    "rated",
    (view) => view.rated_asked,
    (on) => ({ rated: on }),
  );

  session.watch((_events, previous) => {
    const { view } = session;
    byId("rated-note").hidden = !view.rated_asked;
    setText(byId("rated-note"), ratedNote(session));
    for (const tag of all("[data-house-rules]")) tag.hidden = !view.house_rules;
    byId("leave-gentle").hidden = !(view.house_rules && view.rules.free_mistakes);
    if (!same(view.rules, previous.rules))
      import("./rule-words.js").then(({ fetchRulesInWords }) => fetchRulesInWords(session));
  }, start.game);
}

/**
 * @param {Session} session
 * @param {string} id Of a checkbox.
 * @param {(view: View) => boolean} isOn
 * @param {(on: boolean) => object} changesFor
 */
function bindSwitch(session, id, isOn, changesFor) {
  const box = /** @type {HTMLInputElement} */ (byId(id));
  box.addEventListener("change", async () => {
    const fault = await change(session, changesFor(box.checked));
    if (!fault) return;
    box.checked = isOn(session.view);
    setText(byId("room-status"), fault);
  });
  session.watch((_events, previous) => {
    const { view } = session;
    if (view === previous || isOn(view) !== isOn(previous)) box.checked = isOn(view);
  });
}

/** @param {Session} session */
function ratedNote({ view, me }) {
  if (!view.rated) return inARow(gettext("This game will not be rated."), view.unrated_reason);
  if (!me && !document.documentElement.dataset.accountToken)
    return gettext("This game will be rated, unless a guest joins. Log in first to keep it so.");
  return view.players.length < 2
    ? gettext("This game will be rated, once a second player is here.")
    : gettext("This game will be rated.");
}

/**
 * @param {Session} session
 * @param {object} changes
 * @returns {Promise<string>} What went wrong, if anything.
 */
export async function change(session, changes) {
  const token = /** @type {HTMLInputElement} */ (all("[name=csrfmiddlewaretoken]")[0]).value;
  try {
    const response = await fetch(`/api/v1/games/${session.view.id}/`, {
      method: "PATCH",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify(changes),
    });
    if (response.ok) return "";
    const { detail, fields } = await response.json();
    return fields ? inARow(...Object.values(fields).flat()) : detail;
  } catch {
    return gettext("The server cannot be reached. Try again.");
  }
}
