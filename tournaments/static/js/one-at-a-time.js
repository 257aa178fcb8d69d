const PATIENCE_MS = 30_000;

/**
 * Calls that come while `request` is under way make one more run after it. So a slow server is not
 * asked faster than it answers, and the last call always gets fresh data.
 * @param {(signal: AbortSignal) => Promise<unknown>} request Should give up when the signal says so.
 */
export function oneAtATime(request) {
  let isRunning = false;
  let isWanted = false;
  return async function run() {
    isWanted = isRunning;
    if (isRunning) return;
    isRunning = true;
    const giveUp = new AbortController();
    const patience = setTimeout(() => giveUp.abort(), PATIENCE_MS);
    try {
      await request(giveUp.signal);
    } finally {
      clearTimeout(patience);
      isRunning = false;
      if (isWanted) run();
    }
  };
}
