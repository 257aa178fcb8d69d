// Playing a race or a puzzle, in which the cards lie face up.

import { startCommentary } from "./commentary.js";
import { gettext, loadStringsOf } from "./i18n.js";
import { Picker } from "./picker.js";

/** @import { Actions } from "./actions.js" */
/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Board[]} boards
 */
export function startRace(session, boards) {
  /** @type {Actions | undefined} */
  let actions;
  const picker = new Picker(session, boards, () =>
    session.restLeft(session.me) ? gettext("You are resting.") : (actions?.obstacle() ?? ""),
  );
  startCommentary(session);

  session.whenNeeded(
    ({ rules: { call_seconds, hints, extra_cards = "auto", free_mistakes } }) =>
      call_seconds || hints || extra_cards !== "auto" || free_mistakes,
    async () => {
      await loadStringsOf("actions.js");
      const loaded = new (await import("./actions.js")).Actions(session);
      actions = loaded;
      loaded.onCallChange = () => picker.show();
      session.whenNeeded(
        ({ rules }) => rules.free_mistakes,
        async () => {
          await loadStringsOf("gentle.js");
          (await import("./gentle.js")).startGentle(session, loaded);
        },
      );
    },
  );
}
