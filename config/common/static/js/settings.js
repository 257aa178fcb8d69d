// The settings dialog. Loaded when it is first opened.

import { nameColors } from "./color-names.js";
import { COLOR_WORDS } from "./color-words.js";
import { preferences, setPreferences, watchPreferences } from "./preferences.js";

/** @param {string} selector */
const fields = (selector) =>
  /** @type {HTMLInputElement[]} */ ([
    ...document.querySelectorAll(`#settings > .stack ${selector}`),
  ]);
const [named, swatches] = [fields("[name]"), fields("[type=color]")];

const zones = new Set([...Intl.supportedValuesOf("timeZone"), "UTC", preferences.time_zone]);
zones.delete("");
fields("[name=time_zone]")[0].append(
  ...[...zones].map((zone) => new Option(zone.replaceAll("_", " "), zone)),
);

const ownColors = () => nameColors(swatches.map(({ value }) => value));

for (const field of named) {
  field.addEventListener("change", () =>
    setPreferences({
      [field.name]: field.type === "checkbox" ? field.checked : field.value,
      ...(field.value === "own" && { colors: preferences.colors ?? ownColors() }),
    }),
  );
}
for (const swatch of swatches) {
  swatch.addEventListener("change", () => setPreferences({ palette: "own", colors: ownColors() }));
}

watchPreferences(() => {
  for (const field of named) {
    const value = preferences[/** @type {keyof Preferences} */ (field.name)];
    if (field instanceof HTMLSelectElement) field.value = String(value);
    else field.checked = value === true || value === field.value;
  }
  const style = getComputedStyle(document.documentElement);
  for (const [index, swatch] of swatches.entries()) {
    swatch.value = style.getPropertyValue(`--color-${index}`).trim();
    const word = style.getPropertyValue(`--color-${index}-word`).trim();
    swatch.nextElementSibling?.replaceChildren((COLOR_WORDS[word] ?? word).split("|")[0]);
  }
});
