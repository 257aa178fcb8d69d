// The settings dialog. Loaded when it is first opened.

import { nameColors } from "./color-names.js";
import { COLOR_WORDS } from "./color-words.js";
import { startKeyPicture } from "./key-picture.js";
import { preferences, setPreferences, watchPreferences } from "./preferences.js";
import { play, wakeSound } from "./sounds.js";

/** @param {string} selector */
const fields = (selector) =>
  /** @type {HTMLInputElement[]} */ ([
    ...document.querySelectorAll(`#settings-fields ${selector}`),
  ]);
const [named, swatches] = [fields("[name]"), fields("[type=color]")];

const zones = new Set([...Intl.supportedValuesOf("timeZone"), "UTC", preferences.time_zone]);
zones.delete("");
fields("[name=time_zone]")[0].append(
  ...[...zones].map((zone) => new Option(zone.replaceAll("_", " "), zone)),
);

const ownColors = () => nameColors(swatches.map(({ value }) => value));

/**
 * @param {HTMLInputElement} field
 * @returns {Partial<Preferences>}
 */
function changesFrom({ name, type, value, checked }) {
  // Whoever reaches for the volume wants to hear it.
  if (name === "volume") return { volume: Number(value), sound: true };
  if (value === "own") return { palette: value, colors: preferences.colors ?? ownColors() };
  return { [name]: type === "checkbox" ? checked : value };
}

for (const field of named) {
  field.addEventListener("change", () => {
    setPreferences(changesFrom(field));
    if (["sound", "volume"].includes(field.name)) wakeSound().then(() => play("set"));
  });
}
for (const swatch of swatches) {
  swatch.addEventListener("change", () => setPreferences({ palette: "own", colors: ownColors() }));
}

watchPreferences(() => {
  for (const field of named) {
    const value = preferences[/** @type {keyof Preferences} */ (field.name)];
    if (["checkbox", "radio"].includes(field.type))
      field.checked = value === true || value === field.value;
    else field.value = String(value);
  }
  const style = getComputedStyle(document.documentElement);
  for (const [index, swatch] of swatches.entries()) {
    swatch.value = style.getPropertyValue(`--color-${index}`).trim();
    const word = style.getPropertyValue(`--color-${index}-word`).trim();
    swatch.nextElementSibling?.replaceChildren((COLOR_WORDS[word] ?? word).split("|")[0]);
  }
});

startKeyPicture();
