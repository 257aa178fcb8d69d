// A session whose commands are answered in the browser, so that the table works as it does online.

import { SoloGame } from "./offline-rules.js";
import { loadGame, saveGame } from "./offline-storage.js";
import { Session } from "./session.js";

/** @param {OfflineStart} start */
export function offlineSession(start) {
  const saved = loadGame();
  const game = new SoloGame(start, saved.deck);
  for (const move of saved.moves) game.play(move);

  let seq = 0;
  /** @type {number | null} The clock stands while the page is out of sight. */
  let runningSince = document.hidden ? null : performance.now();
  const playedMs = () =>
    Math.round(saved.played_ms + (runningSince === null ? 0 : performance.now() - runningSince));
  const nextView = () => ({ ...game.view(Date.now() - playedMs()), seq: ++seq });
  const save = () => saveGame({ ...saved, played_ms: playedMs() });

  /** Stands in for the socket, and for the server behind it. */
  class Referee {
    #tell;

    /**
     * @param {string} _path
     * @param {{message: (data: object) => void}} handlers
     */
    constructor(_path, { message }) {
      this.#tell = message;
      document.addEventListener("visibilitychange", () => this.#stopOrStartClock());
    }

    /** @param {any} command */
    async send({ id, type, cards }) {
      const move = { type, cards, at: playedMs() };
      const { verdict, events } = game.play(move);
      const view = nextView();
      if (events.length) saved.moves.push(move);
      view.ended_at ? saveGame(null) : save();
      // A session waits for an answer only once it has sent its command.
      await Promise.resolve();
      this.#tell({ type: "update", game: view, events });
      this.#tell({ type: "result", id, seq: view.seq, ...verdict });
    }

    #stopOrStartClock() {
      if (session.view.ended_at) return;
      saved.played_ms = playedMs();
      runningSince = document.hidden ? null : performance.now();
      if (document.hidden) save();
      else this.#tell({ type: "update", game: nextView(), events: [] });
    }
  }

  const [{ user_id }] = start.game.players;
  const opening = { game: nextView(), user_id, now_ms: Date.now() };
  const session = new Session({ ...opening, countdown: 0, rulesets: {}, aliases: {} }, Referee);
  save();
  return session;
}
