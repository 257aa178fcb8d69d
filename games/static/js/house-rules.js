// The rules in the room, and the host's way of changing them.

import { all, byId, setText } from "./dom.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Record<string, Rules>} rulesets
 */
export function startHouseRules(session, rulesets) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("house-rules"));
  const choice = /** @type {HTMLSelectElement} */ (byId("ruleset"));
  const listed = /** @type {HTMLInputElement} */ (byId("public"));
  const fields = /** @type {HTMLInputElement[]} */ (all("#house-keys [name]"));
  const error = byId("rules-error");

  /** The rules that the form started from, which may have keys that it does not show. */
  let shown = session.view.rules;
  /** @param {Rules} rules */
  const fill = (rules) => {
    shown = rules;
    error.hidden = true;
    for (const field of fields) field.value = String(rules[field.name] ?? "");
  };

  byId("change-rules").addEventListener("click", () => {
    choice.value = session.view.ruleset;
    fill(session.view.rules);
    dialog.showModal();
  });
  choice.addEventListener("change", () => fill(rulesets[choice.value]));

  byId("rules-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const wanted = {
      ...shown,
      ...Object.fromEntries(fields.map((field) => [field.name, read(field)])),
    };
    const standard = rulesets[choice.value];
    const changes = Object.entries(wanted).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(standard[key]),
    );
    const fault = await change(session, {
      ruleset: choice.value,
      rules: Object.fromEntries(changes),
    });
    error.hidden = !fault;
    setText(error, fault);
    if (!fault) dialog.close();
  });

  listed.addEventListener("change", async () => {
    const fault = await change(session, { private: !listed.checked });
    if (!fault) return;
    listed.checked = !session.view.private;
    setText(byId("room-status"), fault);
  });

  session.watch((_events, previous) => {
    const { view } = session;
    if (view === previous || view.private !== previous.private) listed.checked = !view.private;
    for (const heading of all("[data-ruleset-name]")) setText(heading, view.ruleset_name);
    for (const tag of all("[data-house-rules]")) tag.hidden = !view.house_rules;
    document.title = `${view.ruleset_name} · Tercet`;
    if (JSON.stringify(view.rules) !== JSON.stringify(previous.rules)) fetchRulesInWords(session);
  });
}

/** @param {HTMLInputElement} field */
function read(field) {
  if (field.type !== "number") return field.value;
  return field.value === "" ? null : field.valueAsNumber;
}

/**
 * @param {Session} session
 * @param {object} changes
 * @returns {Promise<string>} What went wrong, if anything.
 */
async function change(session, changes) {
  const token = /** @type {HTMLInputElement} */ (all("[name=csrfmiddlewaretoken]")[0]).value;
  try {
    const response = await fetch(`/api/v1/games/${session.view.id}/`, {
      method: "PATCH",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: JSON.stringify(changes),
    });
    if (response.ok) return "";
    const { detail, fields } = await response.json();
    return fields ? Object.values(fields).flat().join(" ") : detail;
  } catch {
    return "The server cannot be reached. Try again.";
  }
}

/** @param {Session} session */
async function fetchRulesInWords(session) {
  const asked = JSON.stringify(session.view.rules);
  const response = await fetch(`/games/${session.view.id}/rules/`).catch(() => null);
  const html = response?.ok && (await response.text());
  if (asked !== JSON.stringify(session.view.rules)) return;
  if (!html) setTimeout(() => fetchRulesInWords(session), 2000);
  else for (const place of all("[data-rules]")) place.innerHTML = html;
}
