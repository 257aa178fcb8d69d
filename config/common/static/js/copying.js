// The buttons beside a link or a text that is there to be passed on. Each names its field.

import { gettext } from "./i18n.js";

document.documentElement.toggleAttribute("data-can-share", "share" in navigator);

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  const { copies, shares } = target.dataset;
  const field = /** @type {HTMLInputElement | null} */ (
    document.getElementById(copies ?? shares ?? "")
  );
  if (!field) return;
  if (shares && navigator.share) {
    // Closing the share sheet rejects.
    navigator.share({ [field.type === "textarea" ? "text" : "url"]: field.value }).catch(() => {});
    return;
  }
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP on a LAN has no clipboard API.
    field.focus();
    copied = document.execCommand("copy");
  }
  target.textContent = copied ? gettext("Copied") : gettext("Copy it by hand");
  const label = shares ? gettext("Share") : gettext("Copy");
  setTimeout(() => target.replaceChildren(label), 2000);
});

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.matches("[readonly]"))
    /** @type {HTMLInputElement} */ (target).select();
});
