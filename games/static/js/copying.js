// The buttons beside a link that is there to be passed on.

import { byId, setText } from "./dom.js";

const field = /** @type {HTMLInputElement} */ (byId("shared-link"));
const copy = byId("copy");

field.addEventListener("focus", () => field.select());

copy.addEventListener("click", async () => {
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP on a LAN has no clipboard API.
    field.focus();
    copied = document.execCommand("copy");
  }
  setText(copy, copied ? "Copied" : "Copy it by hand");
  setTimeout(() => setText(copy, "Copy"), 2000);
});

byId("share").hidden = !("share" in navigator);
// Closing the share sheet rejects.
byId("share").addEventListener("click", () =>
  navigator.share({ url: field.value }).catch(() => {}),
);
