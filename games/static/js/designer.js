// The designer: shows only the fields that the way of playing has, and keeps the preview current.

import { gettext } from "./i18n.js";
import "./cards.js";
import { all, byId, element, setText } from "./dom.js";

/** Long enough that typing "15" does not ask about "1". */
const SETTLE_MS = 200;

const form = /** @type {HTMLFormElement} */ (byId("designer"));
const preview = byId("preview");
const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

let waiting = 0;
let asking = new AbortController();

function showFields() {
  for (const input of all("[data-plays]")) {
    const applies = input.dataset.plays?.split(" ").includes(field("play").value);
    input.toggleAttribute("disabled", !applies);
    input.closest(".field, .check")?.toggleAttribute("hidden", !applies);
  }
}

async function refresh() {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  preview.ariaBusy = "true";
  try {
    const response = await fetch(preview.dataset.url ?? "", {
      method: "POST",
      body: new FormData(form),
      signal,
    });
    if (!response.ok || response.redirected) throw new Error(`Answered ${response.status}`);
    // Rendered and escaped by the server's templates.
    preview.innerHTML = await response.text();
  } catch {
    if (signal.aborted) return;
    const text = gettext("The preview cannot be updated just now. Your choices are still here.");
    preview.replaceChildren(element("p", { class: "notice error", "data-summary": text }, text));
  }
  preview.ariaBusy = "false";
  setText(
    byId("summary"),
    preview.querySelector("[data-summary]")?.getAttribute("data-summary") ?? "",
  );
}

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof Element) || target.closest("#about")) return;
  // What the last attempt to save said about a field may no longer hold.
  for (const stale of all("#rule-fields :is(.errorlist, .notice.error)")) stale.remove();
  for (const input of all("#rule-fields [aria-invalid]")) input.removeAttribute("aria-invalid");
  // Another kind of set has another size, which the server knows.
  if (target === field("match")) field("set_size").value = "";
  showFields();
  clearTimeout(waiting);
  waiting = setTimeout(refresh, SETTLE_MS);
});

preview.addEventListener("click", ({ target }) => {
  const size = target instanceof HTMLElement && target.dataset.table;
  if (!size) return;
  field("table").value = size;
  refresh();
});

showFields();
refresh();
