// What a mistake costs, as the server states it.

import { signed } from "./words.js";

/**
 * The cost of a wrong claim or of a call that ran out, such as " (−1, +5 s)". Empty if it is free.
 * @param {View} view
 */
export function wrongCost({ wrong_cost }) {
  const { points = 0, seconds = 0 } = wrong_cost ?? {};
  const figures = [points && signed(-points), seconds && `+${seconds} s`].filter(Boolean);
  return figures.length ? ` (${figures.join(", ")})` : "";
}
