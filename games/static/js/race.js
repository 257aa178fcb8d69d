// Playing a race or a puzzle, in which the cards lie face up.

import { Actions } from "./actions.js";
import { startCommentary } from "./commentary.js";
import { loadStringsOf } from "./i18n.js";
import { Picker } from "./picker.js";

/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Board[]} boards
 */
export function startRace(session, boards) {
  const actions = new Actions(session);
  const picker = new Picker(session, boards, () => actions.obstacle());
  actions.onCallChange = () => picker.show();
  startCommentary(session);

  let isGentle = false;
  session.watch(async () => {
    if (isGentle || !session.view.rules.free_mistakes) return;
    isGentle = true;
    await loadStringsOf("gentle.js");
    (await import("./gentle.js")).startGentle(session, actions);
  });
}
