// What the page is waiting for from the server.

/** A request is slow once it has taken this long. */
const SLOW_MILLISECONDS = 500;

export const waiting = {
  /** How many requests are slow. */
  slow: 0,
  /** How many changes have had no answer yet. */
  changes: 0,
  /** When a change was last answered, on the clock of events. */
  answeredAt: -Infinity,
  onChange: () => {},
};

/**
 * @template T
 * @param {Promise<T>} request
 * @param {"change" | "query"} effect
 */
export async function whileWaiting(request, effect) {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    waiting.slow++;
    waiting.onChange();
  }, SLOW_MILLISECONDS);
  if (effect === "change") waiting.changes++;
  try {
    return await request;
  } finally {
    clearTimeout(timer);
    if (effect === "change") {
      waiting.changes--;
      waiting.answeredAt = new Event("").timeStamp;
    }
    if (isSlow) {
      waiting.slow--;
      waiting.onChange();
    }
  }
}
