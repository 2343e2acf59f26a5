import { useCallback, useEffect, useState } from "../vendor/hooks.js";
import { useListener } from "./listening.js";

/**
 * Returns a count that goes up at each interval, and whenever the window regains focus. Use it to redraw or to poll.
 * @param {number} milliseconds
 */
export function useIntervalCount(milliseconds) {
  const [count, setCount] = useState(0);
  const increment = useCallback(() => setCount((count) => count + 1), []);
  useListener(window, "focus", increment);
  useEffect(() => {
    const timer = setInterval(increment, milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds, increment]);
  return count;
}
