// Asks the server for a battle's version, often enough to follow within two seconds.

const PAUSE_MS = 1000;
/** The computer often answers at once, in the middle of a person's own action. */
const EAGER_PAUSE_MS = 350;
const PATIENCE_MS = 8000;

/** Calls `seen(version)` after each answer (NaN if the battle is gone), and `reached(boolean)`. */
export function follow(url, seen, reached = () => {}) {
  let timer = null;
  let asking = false;
  async function ask() {
    if (asking) return;
    clearTimeout(timer);
    if (document.hidden) return;
    asking = true;
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
      if (response.status >= 500) throw new Error(response.statusText);
      await seen(Number(await response.text()));
      reached(true);
    } catch {
      reached(false);
    }
    asking = false;
    timer = setTimeout(ask, document.querySelector("#thinking progress") ? EAGER_PAUSE_MS : PAUSE_MS);
  }
  document.addEventListener("visibilitychange", ask);
  addEventListener("online", ask);
  ask();
}
