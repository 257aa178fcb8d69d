// On a narrow screen a bracket scrolls sideways. This keeps the part that matters in view.

/** @param {ParentNode} within */
const scrollers = (within) => [...within.querySelectorAll(".sheet .scroller")];

/** @param {ParentNode} within */
const roundInView = (within) => within.querySelector(".sheets")?.getAttribute("data-round");

/** @param {ParentNode} within */
export function showCurrentRound(within) {
  for (const scroller of scrollers(within)) {
    const stage = scroller.querySelector("[data-ahead]")?.getBoundingClientRect();
    const edge = getComputedStyle(scroller).direction === "rtl" ? "right" : "left";
    if (stage) scroller.scrollLeft += stage[edge] - scroller.getBoundingClientRect()[edge];
  }
}

/**
 * Replaces a part of the page. Its brackets stay where the reader put them, until a new round.
 * @param {HTMLElement} part
 * @param {HTMLElement} next
 */
export function replaceKeepingBrackets(part, next) {
  const positions = scrollers(part).map((each) => each.scrollLeft);
  part.replaceWith(next);
  if (roundInView(part) !== roundInView(next)) return showCurrentRound(next);
  for (const [at, scroller] of scrollers(next).entries()) scroller.scrollLeft = positions[at] ?? 0;
}
