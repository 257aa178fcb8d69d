// The checker: describe the cards on a real table, and see whether they are a set.

import { valueWord } from "./card-words.js";
import "./cards.js";
import { byId, element } from "./dom.js";
import { check, showVerdict } from "./verdict.js";

/** @type {{slug: string, pack: Record<string, string[]>, digits: string[], cards: string[]}} */
const { slug, pack, digits, cards } = JSON.parse(byId("start").textContent ?? "");
let asked = 0;

async function judge() {
  const turn = ++asked;
  const verdict =
    new Set(cards).size < cards.length
      ? {
          reason: "Two of these are the same card, and a pack has each only once.",
          explanation: [],
        }
      : await check(slug, cards);
  if (turn !== asked) return;
  showVerdict(
    byId("verdict"),
    verdict,
    verdict.valid ? "A set." : "Not a set.",
    Boolean(verdict.valid),
  );
}

/** @param {number} index */
function drawColumn(index) {
  const picture = () => element("tercet-card", { code: cards[index] });
  const column = element("div", { role: "group", "aria-label": `Card ${index + 1}` }, picture());
  for (const [at, [name, values]] of Object.entries(pack).entries()) {
    if (values.length < 2) continue;
    const label = `${name === "color" ? "colour" : name} of card ${index + 1}`;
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
