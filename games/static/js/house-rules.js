// The rules in the room, and the host's way of changing them.

import { inThemeWords } from "./card-words.js";
import { all, byId, setAttributes, setText } from "./dom.js";
import { inARow } from "./formats.js";
import { gettext, isolated } from "./i18n.js";

/** @import { Session } from "./session.js" */

/** With fewer, a third of the pack makes the better game. */
const FEWEST_HERO_CARDS = 30;

/**
 * @param {Session} session
 * @param {Start} start
 */
export function startHouseRules(session, { rulesets, aliases }) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("house-rules"));
  const choice = /** @type {HTMLSelectElement} */ (byId("ruleset"));
  const third = /** @type {HTMLSelectElement} */ (byId("id_third"));
  const fields = /** @type {HTMLInputElement[]} */ (all("#house-keys [data-plays]"));
  const error = byId("rules-error");

  /** The rules that the form started from, which may have keys that it does not show. */
  let shown = session.view.rules;
  /** @param {Rules} rules */
  const fill = (rules) => {
    shown = rules;
    error.hidden = true;
    for (const field of fields) {
      offer(field, field.name in rules && suits(field.name, rules));
      if (field.type === "checkbox") field.checked = rules[field.name] === true;
      else field.value = String(rules[field.name] ?? "");
    }
    const whole = Object.values(rules.pack).reduce((count, values) => count * values.length, 1);
    setAttributes(byId("id_pack_size"), {
      min: Math.min(FEWEST_HERO_CARDS, rules.pack_size),
      max: whole,
    });
    const parts = JSON.parse(third.dataset.parts ?? "{}");
    for (const option of third.options)
      option.label = inThemeWords(option.text, parts[option.value]);
    third.value = thirdOf(rules.pack, third);
    offer(third, third.value !== "");
  };

  byId("change-rules").addEventListener("click", () => {
    const { rules } = session.view;
    const ruleset = aliases[session.view.ruleset] ?? session.view.ruleset;
    // Its owner may have deleted it since.
    if (ruleset in rulesets) choice.value = ruleset;
    fill(ruleset in rulesets ? rules : rulesets[choice.value]);
    dialog.showModal();
  });
  choice.addEventListener("change", () => fill(rulesets[choice.value]));

  byId("rules-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const wanted = { ...shown, pack: third.disabled ? shown.pack : packOf(third) };
    for (const field of fields)
      if (!field.disabled) Object.assign(wanted, { [field.name]: read(field) });
    // Whoever asks for a table of one does not mean to wait for a second player.
    wanted.min_players = Math.min(wanted.min_players, wanted.max_players);
    const standard = rulesets[choice.value];
    const changes = Object.entries(wanted).filter(([key, value]) => !same(value, standard[key]));
    const fault = await change(session, {
      ruleset: choice.value,
      rules: Object.fromEntries(changes),
    });
    error.hidden = !fault;
    setText(error, fault);
    if (!fault) dialog.close();
  });

  for (const opener of all("[data-opens=help]"))
    opener.addEventListener("click", () => fetchRulesInWords(session));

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
    for (const heading of all("[data-ruleset-name]")) setText(heading, view.ruleset_name);
    for (const tag of all("[data-house-rules]")) tag.hidden = !view.house_rules;
    document.title = `${isolated(view.ruleset_name)} · Tercet`;
    if (!same(view.rules, previous.rules)) fetchRulesInWords(session);
  });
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

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {boolean} offered
 */
function offer(field, offered) {
  field.disabled = !offered;
  field.closest(".field, .check")?.toggleAttribute("hidden", !offered);
}

/**
 * Some keys that every ruleset has are worth a host's attention only in a memory game.
 * @param {string} key
 * @param {Rules} rules
 */
function suits(key, rules) {
  if (key === "pack_size")
    return (
      rules.play === "memory" && Object.values(rules.pack).every((values) => values.length > 1)
    );
  return rules.play === "memory" || !["purity", "min_players"].includes(key);
}

/** @param {HTMLInputElement} field */
function read(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type !== "number") return field.value;
  return field.value === "" ? null : field.valueAsNumber;
}

/**
 * The classic pack, but for one property with one value.
 * @param {HTMLSelectElement} third Its options, "PROPERTY VALUE", list the whole classic pack.
 * @param {string} chosen
 */
function packOf(third, chosen = third.value) {
  /** @type {Record<string, string[]>} */
  const pack = {};
  for (const [name, value] of [...third.options].map((option) => option.value.split(" "))) {
    pack[name] = [...(pack[name] ?? []), value];
  }
  const [name, value] = chosen.split(" ");
  return { ...pack, [name]: [value] };
}

/**
 * @param {Record<string, string[]>} pack
 * @param {HTMLSelectElement} third
 */
function thirdOf(pack, third) {
  return [...third.options].find(({ value }) => same(packOf(third, value), pack))?.value ?? "";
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
    return fields ? inARow(...Object.values(fields).flat()) : detail;
  } catch {
    return gettext("The server cannot be reached. Try again.");
  }
}

/** @param {Session} session */
async function fetchRulesInWords(session) {
  const asked = session.view.rules;
  const response = await fetch(`/games/${session.view.id}/rules/`).catch(() => null);
  const html = response?.ok && (await response.text());
  if (!same(asked, session.view.rules)) return;
  if (!html) {
    setTimeout(() => fetchRulesInWords(session), 2000);
    return;
  }
  // Rendered and escaped by the server's templates.
  const parts = new DOMParser().parseFromString(html, "text/html");
  for (const place of all("[data-rules]")) {
    place.innerHTML = parts.querySelector(`[data-rules=${place.dataset.rules}]`)?.innerHTML ?? "";
  }
}
