// Plays the games on standard input by the offline rules, for test_offline_rules.py.

import { readFileSync } from "node:fs";
import { SoloGame } from "../../../games/static/js/offline-rules.js";

const { start, started_at, games } = JSON.parse(readFileSync(0, "utf8"));

const played = games.map(({ deck, moves }) => {
  const game = new SoloGame(start, deck);
  const dealt = { view: game.view(started_at) };
  return [dealt, ...moves.map((move) => ({ ...game.play(move), view: game.view(started_at) }))];
});
console.log(JSON.stringify(played));
