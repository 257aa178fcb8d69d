// The end of an offline game, and the device's best times.

import { byId, element, setText } from "./dom.js";
import { clockTime, inARow, preciseSeconds, seconds } from "./formats.js";
import { gettext, ngettext } from "./i18n.js";
import { bestTimes, recordTime } from "./offline-storage.js";
import { playAgainOnEnter } from "./sitting.js";
import { play } from "./sounds.js";

/** @param {View} view Of a game that has just ended. */
export function showOfflineResult({ players: [{ sets, resigned }], ...view }) {
  const { started_at, ended_at, penalty_ms = 0 } = view;
  const time = Date.parse(ended_at ?? "") - Date.parse(started_at ?? "") + penalty_ms;
  const times = resigned ? bestTimes() : recordTime(time);
  const place = resigned ? -1 : times.indexOf(time);

  setText(
    byId("result-title"),
    resigned
      ? gettext("Game over")
      : ngettext("%(count)s set in %(time)s", "%(count)s sets in %(time)s", sets, {
          time: clockTime(time),
        }),
  );
  setText(
    byId("result-detail"),
    resigned
      ? gettext("It was not played to the end.")
      : inARow(
          place === 0 && gettext("Your best on this device!"),
          gettext("That is %(time)s a set.", { time: preciseSeconds(time / sets) }),
          penalty_ms &&
            gettext("The time includes %(time)s for wrong claims.", {
              time: seconds(penalty_ms / 1000),
            }),
        ),
  );
  byId("bests").hidden = !times.length;
  byId("best-times").replaceChildren(
    ...times.map((ms, index) =>
      element("li", { "aria-current": String(index === place) }, clockTime(ms)),
    ),
  );
  byId("result").hidden = false;
  byId("result-title").focus();
  play("end");
  playAgainOnEnter();
}
