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
  for (const menu of document.querySelectorAll(".menu"))
    if (!menu.contains(target)) menu.removeAttribute("open");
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
