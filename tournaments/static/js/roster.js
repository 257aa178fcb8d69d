// Shows the preview of a roster's other columns, rows or encoding in place, so that the scroll
// position and the focus stay. Without this script, the same buttons load a new page.

const PREVIEW = "[data-roster-preview]";
const form = document.querySelector("form[data-roster]");
let isBusy = false;
let loadsPage = false;

/** @param {HTMLFormElement} form @param {HTMLButtonElement} button */
async function fetchPreview(form, button) {
  const response = await fetch(button.formAction, { method: "POST", body: new FormData(form) });
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** @param {HTMLFormElement} form @param {Element} fresh @param {string} focused */
function show(form, fresh, focused) {
  const { scrollLeft = 0, scrollTop = 0 } = form.querySelector(".roster-grid") ?? {};
  const opened = [...form.querySelectorAll("details[open]")].map((each) => each.id);
  form.querySelector(PREVIEW)?.replaceWith(fresh);
  for (const id of opened) document.getElementById(id)?.toggleAttribute("open", true);
  fresh.querySelector(".roster-grid")?.scrollTo(scrollLeft, scrollTop);
  const target = document.getElementById(focused) ?? document.getElementById("roster-file");
  target?.focus({ preventScroll: true });
  const summary = fresh.querySelector("[data-roster-summary]")?.textContent ?? "";
  form.querySelector("[data-roster-status]")?.replaceChildren(summary);
  const isEmpty = !fresh.querySelector(".roster-names, .roster-matches");
  form.querySelector("[name=confirmed]")?.toggleAttribute("disabled", isEmpty);
}

if (form instanceof HTMLFormElement) {
  form.addEventListener("submit", async (event) => {
    const button = event.submitter;
    // A second press would be made on the choices that are about to be replaced.
    if (isBusy) return event.preventDefault();
    if (loadsPage || !(button instanceof HTMLButtonElement) || !button.closest(PREVIEW)) return;
    event.preventDefault();
    isBusy = true;
    const page = await fetchPreview(form, button).catch(() => null);
    isBusy = false;
    const fresh = page?.querySelector(PREVIEW);
    if (fresh) {
      form.action = button.formAction;
      show(form, fresh, button.id || (document.activeElement?.id ?? ""));
    } else {
      // The whole page says what went wrong.
      loadsPage = true;
      form.requestSubmit(button);
    }
  });
}
