// The checker: describe the cards on a real table, and see whether they are a set.

import { valueWord } from "./card-words.js";
import { gettext, pgettext } from "./i18n.js";
import "./cards.js";
import { byId, element } from "./dom.js";
import { check, showVerdict } from "./verdict.js";

/** @type {{slug: string, pack: Record<string, string[]>, digits: string[], cards: string[]}} */
const { slug, pack, digits, cards } = JSON.parse(byId("start").textContent ?? "");
/** @type {Record<string, string>} */
const PROPERTIES = {
  color: pgettext("property", "colour"),
  shape: pgettext("property", "shape"),
  shading: pgettext("property", "shading"),
  number: pgettext("property", "number"),
  orientation: pgettext("property", "orientation"),
};
let asked = 0;

async function judge() {
  const turn = ++asked;
  const verdict =
    new Set(cards).size < cards.length
      ? {
          reason: gettext("Two of these are the same card, and a pack has each only once."),
          explanation: [],
        }
      : await check(slug, cards);
  if (turn !== asked) return;
  showVerdict(
    byId("verdict"),
    verdict,
    verdict.valid ? gettext("A set.") : gettext("Not a set."),
    Boolean(verdict.valid),
  );
}

/** @param {number} index */
function drawColumn(index) {
  const number = index + 1;
  const picture = () => element("tercet-card", { code: cards[index] });
  const column = element(
    "div",
    { role: "group", "aria-label": gettext("Card %(number)s", { number }) },
    picture(),
  );
  for (const [at, [name, values]] of Object.entries(pack).entries()) {
    if (values.length < 2) continue;
    // Translators: Such as “colour of card 2”.
    const label = gettext("%(property)s of card %(number)s", {
      property: PROPERTIES[name],
      number,
    });
    const select = /** @type {HTMLSelectElement} */ (element("select", { "aria-label": label }));
    select.append(...values.map((value, n) => new Option(valueWord(value), digits[at][n])));
    select.value = cards[index][at];
    select.addEventListener("change", () => {
      cards[index] = cards[index].slice(0, at) + select.value + cards[index].slice(at + 1);
      column.firstElementChild?.replaceWith(picture());
      judge();
    });
    column.append(select);
  }
  return column;
}

function draw() {
  byId("cards").replaceChildren(...cards.map((_, index) => drawColumn(index)));
  judge();
}

document.addEventListener("palettechange", draw);
draw();
