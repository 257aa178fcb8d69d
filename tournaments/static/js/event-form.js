// The form for an event: hides the settings that its format lacks, and shows its likely length.

import { all, byId, setText } from "./dom.js";
import { preferences } from "./preferences.js";

const form = /** @type {HTMLFormElement} */ (byId("event-form"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
const zone = field("time_zone");
let asked = 0;

if (zone && "isNew" in form.dataset) {
  zone.value = preferences.time_zone || Intl.DateTimeFormat().resolvedOptions().timeZone;
  zone.value ||= "UTC";
}

async function show() {
  const format = field("format")?.value ?? form.dataset.format ?? "";
  const hasVenue = Boolean(field("venue")?.dataset.for?.split(" ").includes(format));
  const venue = hasVenue ? field("venue")?.value : form.dataset.venue;
  for (const each of all("[data-for]")) {
    const words = each.dataset.for?.split(" ") ?? [];
    const hidden = !words.includes(format) || (words.includes("online") && venue === "table");
    each.toggleAttribute("disabled", hidden);
    each.closest(".field, .check")?.toggleAttribute("hidden", hidden);
  }
  const turn = ++asked;
  const values = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  for (const name of ["csrfmiddlewaretoken", "description", "pupils"]) values.delete(name);
  const response = await fetch(`/tournaments/new/outline/?${values}`).catch(() => null);
  const words = response?.ok ? await response.text() : "";
  if (turn === asked) setText(byId("outline"), words);
}

form.addEventListener("change", ({ target }) => {
  const [automatic, guests] = [field("automatic"), field("guests")];
  if (automatic && target === field("venue"))
    automatic.checked = field("venue")?.value === "online";
  if (guests && target === field("rated")) guests.checked = !field("rated")?.checked;
  const expected = field("expected");
  if (expected && /** @type {HTMLInputElement} */ (target).name === "pupils")
    expected.value = String(all("[name=pupils]:checked").length);
  show();
});
for (const number of all("input[type=number]")) number.addEventListener("input", show);
show();
