// Reveals the sets of a table on the projector, one at a time.

import { cardName } from "./card-words.js";
import "./cards.js";
import { all, byId, setText } from "./dom.js";
import { withCommas } from "./formats.js";
import { gettext } from "./i18n.js";

/** @type {string[][]} */
const sets = JSON.parse(byId("sets").textContent ?? "");
/** From 1, or 0 while none is shown. */
let shown = 0;

byId("reveal").addEventListener("click", () => {
  shown = (shown + 1) % (sets.length + 1);
  const set = sets[shown - 1] ?? [];
  for (const card of all("#cards tercet-card")) {
    const isIn = set.includes(card.getAttribute("code") ?? "");
    card.classList.toggle("in-set", isIn);
    card.classList.toggle("left-out", shown > 0 && !isIn);
  }
  const place = gettext("Set %(number)s of %(total)s", { number: shown, total: sets.length });
  setText(byId("which"), sets.length ? (shown ? place : "") : gettext("There is no set here."));
  setText(byId("spoken"), withCommas(set.map(cardName)));
  const next = shown ? gettext("Show the next set") : gettext("Show a set");
  setText(byId("reveal"), shown && shown === sets.length ? gettext("Hide the sets") : next);
});

// As large as the screen allows, whatever their number.
const count = all("#cards tercet-card").length;
const rows = count <= 4 ? 1 : Math.max(3, Math.round(Math.sqrt(count) * 0.85));
byId("cards").style.setProperty("--rows", String(rows));
byId("cards").style.setProperty("--columns", String(Math.ceil(count / rows)));
