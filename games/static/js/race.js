// Playing a race or a puzzle, in which the cards lie face up.

import { Actions } from "./actions.js";
import { startCommentary } from "./commentary.js";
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
}
