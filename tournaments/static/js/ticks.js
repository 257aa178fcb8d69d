// A list of people to tick: finds a name, ticks many at once, and counts the ticks.

import { all, setText } from "./dom.js";
import { ngettext } from "./i18n.js";

const boxes = /** @type {HTMLInputElement[]} */ (all("[data-ticks] [type=checkbox]"));
const search = /** @type {HTMLInputElement | null} */ (document.getElementById("tick-search"));

/** Without case and accents. @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const people = boxes.map((box) => {
  const label = /** @type {HTMLElement} */ (box.parentElement);
  return { box, label, name: plain(label.textContent ?? "") };
});
const shown = () => people.filter(({ label }) => !label.hidden).map(({ box }) => box);

function showCount() {
  const count = boxes.filter((box) => box.checked).length;
  const words = ngettext("%(count)s ticked", "%(count)s ticked", count, { count });
  for (const each of all("[data-tick-count]")) setText(each, words);
}

/** @param {HTMLInputElement[]} chosen @param {boolean} checked */
function tick(chosen, checked) {
  for (const box of chosen) box.checked = checked;
  chosen[0]?.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {string} typed */
function showOnly(typed) {
  const words = plain(typed).split(/[\s,]+/);
  for (const { label, name } of people) label.hidden = !words.every((word) => name.includes(word));
  for (const each of all("[data-tick-nobody]")) each.hidden = shown().length > 0;
}

for (const button of all("[data-tick]")) {
  const which = button.dataset.tick;
  button.addEventListener("click", () => {
    const chosen = shown().filter((box) => which !== "came" || "came" in box.dataset);
    tick(chosen, which !== "none");
  });
}

search?.addEventListener("input", () => showOnly(search.value));
// Enter ticks the one name that is left, so people can be typed in as they come through the door.
search?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (shown().length !== 1) return;
  tick(shown(), true);
  search.value = "";
  showOnly("");
});

document.addEventListener("change", showCount);
for (const tools of all("[data-tick-tools]")) tools.hidden = false;
showCount();
