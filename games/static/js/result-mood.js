// How the end of a game should feel to the person at this page, and who is in its picture.

/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Mood
 * @property {"won" | "tied" | "lost" | "watched" | "done" | "quiet"} name "done" has no winner.
 * @property {Player[]} players Those in the picture. Its colour is the first one's.
 * @property {boolean} [isContest] Whether it shows their scores, and who won.
 * @property {boolean} [isFestive] Whether it calls for a celebration.
 */

/** More than these do not fit a phone. */
const MOST_RIVALS = 3;
const MOST_OF_A_TEAM = 5;

/** @param {View} view */
export const isTeam = ({ rules, players }) => Boolean(rules.cooperative) && players.length > 1;

/** @param {View} view */
export const setsWon = ({ players }) => players.reduce((sum, { sets }) => sum + sets, 0);

/** @param {View} view */
export const isPraised = (view) => setsWon(view) > 0 && view.ending !== "resigned";

/** @param {View} view Also true where somebody never came to a casual game. */
export const wasCalledOff = ({ called_off, started_at, arranged, players }) =>
  called_off || Boolean(started_at && !arranged && players.some(({ away }) => away));

/**
 * @param {Session} session
 * @returns {Mood}
 */
export function moodOf({ view, me, isKeeper }) {
  const { players, rules, ending } = view;
  if (!view.started_at || wasCalledOff(view)) return { name: "quiet", players: [] };
  const wasCutShort = ["stopped", "abandoned", "resigned"].includes(ending ?? "");
  if (view.lesson && (wasCutShort || view.scores_hidden)) return ownEffort(me);
  if (view.status === "abandoned") return { name: "quiet", players: [] };
  if (isTeam(view) || players.length === 1) {
    const isDone = isPraised(view) && !(view.daily && ending === "time_up");
    // A lone player's ordinary finish is no surprise. A new best is, and the summary tells of it.
    const isSpecial = isTeam(view) || Boolean(view.daily || rules.free_mistakes);
    return {
      name: isDone ? "done" : "quiet",
      players: players.slice(0, MOST_OF_A_TEAM),
      isFestive: isDone && isSpecial && me?.resigned === false,
    };
  }
  if (rules.free_mistakes && me && me.rank !== 1) return ownEffort(me);

  // Of those who share a place, the reader comes first.
  const order = [...players].sort(
    (a, b) => (a.rank ?? 0) - (b.rank ?? 0) || Number(b === me) - Number(a === me),
  );
  const [first, second] = order;
  const picture = { players: order.slice(0, MOST_RIVALS), isContest: true };
  const isOurs = isKeeper ? first.kind !== "bot" : first === me;
  if (!isOurs) return { name: me || isKeeper ? "lost" : "watched", ...picture };
  if (second.rank === 1) return { name: "tied", ...picture };
  return { name: "won", ...picture, isFestive: first.sets > 0 };
}

/**
 * For those who are not to be compared with others.
 * @param {Player | undefined} me
 * @returns {Mood}
 */
const ownEffort = (me) => ({ name: me ? "done" : "quiet", players: me ? [me] : [] });
