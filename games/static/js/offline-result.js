// The end of an offline game: the usual banner, and the device's best times.

import { byId, element } from "./dom.js";
import { clockTime } from "./formats.js";
import { gettext } from "./i18n.js";
import { bestTimes, recordTime } from "./offline-storage.js";
import { markTheMoment, showBanner } from "./result.js";
import { moodOf } from "./result-mood.js";
import { duration } from "./result-words.js";
import { playAgainOnEnter } from "./sitting.js";

/** @param {import("./session.js").Session} session Whose game has just ended. */
export function showOfflineResult(session) {
  const time = session.me?.resigned ? null : duration(session.view);
  const [bestBefore = Infinity] = bestTimes();
  const times = time === null ? bestTimes() : recordTime(time);
  const isBest = time !== null && time < bestBefore;

  showBanner(session);
  if (isBest) byId("highlights").append(newBest(time, bestBefore));
  byId("bests").hidden = !times.length;
  byId("best-times").replaceChildren(
    ...times.map((ms) => element("li", { "aria-current": String(ms === time) }, clockTime(ms))),
  );
  markTheMoment({ ...moodOf(session), isFestive: isBest });
  playAgainOnEnter();
}

/**
 * @param {number} ms
 * @param {number} before
 */
function newBest(ms, before) {
  const time = clockTime(ms);
  const words = Number.isFinite(before)
    ? gettext("A new best on this device: %(time)s!", { time })
    : gettext("Your first best on this device: %(time)s.", { time });
  const line = element("p", {}, element("strong", {}, words));
  return element("div", { class: "highlight new-best" }, line);
}
