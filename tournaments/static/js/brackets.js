// On a narrow screen a bracket scrolls sideways.

/** @param {ParentNode} within */
const scrollers = (within) => [...within.querySelectorAll(".sheet .scroller")];

/**
 * Replaces a part of the page. Its brackets stay where the reader put them.
 * @param {HTMLElement} part
 * @param {HTMLElement} next
 */
export function replaceKeepingBrackets(part, next) {
  const positions = scrollers(part).map((each) => each.scrollLeft);
  part.replaceWith(next);
  for (const [at, scroller] of scrollers(next).entries()) scroller.scrollLeft = positions[at] ?? 0;
}
