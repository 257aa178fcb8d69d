// What a mistake costs, as the server states it.

import { withCommas } from "./formats.js";
import { gettext, numeral } from "./i18n.js";

/**
 * The cost of a wrong claim or of a call that ran out, such as "−1, +5 s". Empty if it is free.
 * @param {View} view
 */
export function wrongCost({ wrong_cost }) {
  const { points = 0, seconds = 0 } = wrong_cost ?? {};
  return withCommas([
    points && numeral(-points),
    // Translators: Seconds that are added to the player's time.
    seconds && gettext("+%(count)s s", { count: seconds }),
  ]);
}
