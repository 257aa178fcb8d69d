import assert from "node:assert/strict";
import { test } from "node:test";
import { moodOf } from "static/result-mood.js";
import { resultWords } from "static/result-words.js";

const NAMES = ["Ada", "Bob", "Cy", "Di"];

/** A game that has ended with these scores, as the player at `seat` sees it. Null watches. */
function ended(scores, { seat = 0, rules, own, isKeeper = false, ...changes } = {}) {
  const players = scores.map((score, index) => ({
    seat: index,
    name: NAMES[index],
    kind: "user",
    score,
    sets: score,
    hints: 0,
    resigned: false,
    rank: 1 + scores.filter((other) => other > score).length,
    ...(index === seat && own),
  }));
  const view = {
    status: "finished",
    started_at: "2030-01-01T10:00:00Z",
    ended_at: "2030-01-01T10:02:00Z",
    ending: "played_out",
    table: [],
    rules: { play: "race", set_size: 3, ...rules },
    players,
    ...changes,
  };
  return { view, me: players[seat], isKeeper };
}

const TEAM = { rules: { cooperative: true } };
const GENTLE = { rules: { free_mistakes: true } };
const RESIGNED = { ending: "resigned", own: { resigned: true } };

const OCCASIONS = {
  "a win": [ended([5, 3]), "won! Ada Bob"],
  "a win without a set": [ended([0, -1], { ending: "resigned" }), "won Ada Bob"],
  "a tie": [ended([4, 4, 1], { seat: 1 }), "tied Bob Ada Cy"],
  "a loss": [ended([1, 5, 3, 2]), "lost Bob Cy Di"],
  "watching a win": [ended([3, 5], { seat: null }), "watched Bob Ada"],
  "a win at one device": [ended([3, 5], { seat: null, isKeeper: true }), "won! Bob Ada"],
  "finishing alone": [ended([24]), "done Ada"],
  "giving up alone": [ended([3], RESIGNED), "quiet Ada"],
  "a daily": [ended([6], { daily: "2030-01-01" }), "done! Ada"],
  "watching a daily": [ended([6], { daily: "2030-01-01", seat: null }), "done Ada"],
  "a daily whose day closed": [ended([2], { daily: "2030-01-01", ending: "time_up" }), "quiet Ada"],
  "a team's finish": [ended([1, 5], TEAM), "done! Ada Bob"],
  "a team without a set": [ended([0, 0], TEAM), "quiet Ada Bob"],
  "a gentle game alone": [ended([2], GENTLE), "done! Ada"],
  "a gentle loss": [ended([1, 5], GENTLE), "done Ada"],
  "a lesson with hidden scores": [ended([5, 1], { lesson: true, scores_hidden: true }), "done Ada"],
  "watching such a lesson": [
    ended([5, 1], { lesson: true, scores_hidden: true, seat: null }),
    "quiet",
  ],
  "a lesson that was stopped": [ended([5, 1], { lesson: true, ending: "stopped" }), "done Ada"],
  "an abandoned game": [ended([5, 1], { status: "abandoned", ending: "abandoned" }), "quiet"],
  "a table that was called off": [ended([5, 1], { called_off: true }), "quiet"],
  "a room that closed": [ended([0, 0], { started_at: null }), "quiet"],
};

for (const [occasion, [session, expected]] of Object.entries(OCCASIONS)) {
  test(`the mood, celebration (!) and picture of ${occasion} are: ${expected}`, () => {
    const { name, isFestive, players } = moodOf(session);
    const shown = [name + (isFestive ? "!" : ""), ...players.map((player) => player.name)];
    assert.equal(shown.join(" "), expected);
  });
}

test("a loser hears what they found, and whether it was close", () => {
  const comfort = (...game) => resultWords(ended(...game)).comfort;
  assert.equal(comfort([4, 5]), "So close! You found 4 sets.");
  assert.equal(comfort([1, 5]), "Well played! You found 1 set.");
  assert.match(comfort([3, 6], { rules: { play: "memory" } }), /^So close!/);
  assert.equal(comfort([0, 5]), "");
  assert.equal(comfort([4, 5], RESIGNED), "");
  assert.equal(comfort([5, 4]), "");
});
