// What every page does: dialogs, the account menu and the settings.

import { preferences, setPreferences, watchPreferences } from "./preferences.js";

document.addEventListener("click", ({ target, clientX, clientY }) => {
  if (!(target instanceof Element)) return;
  const opens = target.closest("[data-opens]")?.getAttribute("data-opens");
  if (opens) /** @type {HTMLDialogElement} */ (document.getElementById(opens)).showModal();
  if (target instanceof HTMLDialogElement) {
    const box = target.getBoundingClientRect();
    const outside =
      clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
    if (outside) target.close();
  }
  if (!target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
});

// A second click while a form is on its way would open a second game.
let submitting = false;
document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.method !== "post") return;
  if (submitting) event.preventDefault();
  submitting = true;
  setTimeout(() => {
    submitting = false;
  }, 2000);
});
addEventListener("pageshow", () => {
  submitting = false;
});

/** @type {NodeListOf<HTMLInputElement>} */
const settings = document.querySelectorAll("#settings input");

for (const input of settings) {
  input.addEventListener("change", () =>
    setPreferences({ [input.name]: input.type === "radio" ? input.value : input.checked }),
  );
}

watchPreferences(() => {
  for (const input of settings) {
    const value = preferences[/** @type {keyof typeof preferences} */ (input.name)];
    input.checked = value === true || value === input.value;
  }
  document.documentElement.toggleAttribute("data-letters", preferences.letters);
  document.documentElement.toggleAttribute("data-keys", preferences.keys);
  document.dispatchEvent(new CustomEvent("themechosen", { detail: preferences.theme }));
});
