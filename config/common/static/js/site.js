// What every page does: dialogs, the account menu and the settings.

import "./copying.js";
import { loadStringsOf } from "./i18n.js";
import { preferences, watchPreferences } from "./preferences.js";
import { showTimes } from "./times.js";

document.addEventListener("click", async ({ target, clientX, clientY }) => {
  if (!(target instanceof Element)) return;
  const opens = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (opens === "settings") {
    await loadStringsOf("settings.js");
    await import("./settings.js");
  }
  if (target.closest("[data-prints]")) print();
  if (opens) /** @type {HTMLDialogElement} */ (document.getElementById(opens)).showModal();
  if (target instanceof HTMLDialogElement) {
    const box = target.getBoundingClientRect();
    const outside =
      clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
    if (outside) target.close();
  }
});

const openMenus = () => document.querySelectorAll(".menu[open]");
/**
 * The links under “More” lie beside their menu.
 * @param {Element} menu
 */
const areaOf = (menu) => menu.closest(".more-sections") ?? menu;

// Not on a click, which an iPhone does not report for plain text.
for (const type of ["pointerdown", "focusin"])
  addEventListener(type, ({ target }) => {
    for (const menu of openMenus())
      if (target instanceof Element && !areaOf(menu).contains(target)) menu.removeAttribute("open");
  });
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.removeAttribute("open");
    menu.querySelector("summary")?.focus();
  }
});

// A second click while a form is on its way would open a second game.
let submitting = false;
// On the window, so that it comes after the handlers that send a form themselves.
addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.method !== "post") return;
  if (event.defaultPrevented) return;
  if (submitting) event.preventDefault();
  submitting = true;
  event.target.classList.toggle("logging-out", event.target.hasAttribute("data-logs-out"));
  setTimeout(() => {
    submitting = false;
  }, 2000);
});
addEventListener("pageshow", () => {
  submitting = false;
});

watchPreferences(() => {
  document.documentElement.toggleAttribute("data-letters", preferences.letters);
  document.documentElement.toggleAttribute("data-keys", preferences.keys);
  document.documentElement.toggleAttribute("data-focus-mode", preferences.focus_mode);
  document.dispatchEvent(new CustomEvent("preferenceschange", { detail: preferences }));
  showTimes();
});
