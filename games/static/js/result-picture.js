// The head of the result, in the winner's colour. It only repeats what the words and standings say.

import { byId, element, redraw } from "./dom.js";
import { numeral } from "./i18n.js";
import { seatChip, seatClass } from "./seat-colors.js";

/** @param {import("./result-mood.js").Mood} mood */
export function showPicture({ name, players, isContest }) {
  const [first, second] = players;
  const banner = byId("result-banner");
  banner.dataset.mood = name;
  banner.className = `result-banner ${first ? seatClass(first.seat) : ""}`;
  // A tie shades from one winner's colour into the other's.
  byId("result-tie").className = isContest && second.rank === 1 ? seatClass(second.seat) : "";
  redraw(byId("result-players"), players, () =>
    players.map((player) =>
      element(
        "div",
        { class: isContest ? (player.rank === 1 ? "winner" : "runner-up") : "" },
        seatChip(player),
        isContest && element("b", { dir: "ltr" }, numeral(player.score)),
      ),
    ),
  );
}
