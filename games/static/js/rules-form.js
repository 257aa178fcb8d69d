// The host's form for changing the rules. Loaded when it is first opened.

import { inThemeWords } from "./card-words.js";
import { all, byId, same, setAttributes, setText } from "./dom.js";
import { change } from "./house-rules.js";

/** @import { Session } from "./session.js" */

/** With fewer, a third of the pack makes the better game. */
const FEWEST_HERO_CARDS = 30;

/**
 * @param {Session} session
 * @param {Start} start
 * @returns {() => void} Opens the form.
 */
export function startRulesForm(session, { rulesets, aliases }) {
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
      const applies = field.dataset.plays?.split(" ").includes(rules.play) ?? false;
      offer(field, applies && suits(field.name, rules));
      // A view leaves out some keys that are at their default.
      if (field.type === "checkbox") field.checked = rules[field.name] === true;
      else field.value = String(rules[field.name] ?? field.defaultValue);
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

  choice.addEventListener("change", () => {
    const rules = rulesets[choice.value];
    const { hints, free_mistakes } = session.view.rules;
    // A gentle room stays gentle, where the cards lie face up.
    const staysGentle = free_mistakes && rules.play !== "memory" && !rules.face_down;
    fill(staysGentle ? { ...rules, hints, free_mistakes } : rules);
  });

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

  return () => {
    const { rules } = session.view;
    const ruleset = aliases[session.view.ruleset] ?? session.view.ruleset;
    // Its owner may have deleted it since.
    if (ruleset in rulesets) choice.value = ruleset;
    fill(ruleset in rulesets ? rules : rulesets[choice.value]);
    dialog.showModal();
  };
}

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
