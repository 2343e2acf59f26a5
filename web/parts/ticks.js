import { useCallback, useEffect, useState } from "../vendor/hooks.js";
import { useListener } from "./listening.js";

/** Draws again at this pace, and whenever the tab is returned to. It gives how often it has. @param {number} milliseconds */
export function useTicks(milliseconds) {
  const [ticks, setTicks] = useState(0);
  const tick = useCallback(() => setTicks((ticks) => ticks + 1), []);
  useListener(window, "focus", tick);
  useEffect(() => {
    const timer = setInterval(tick, milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds, tick]);
  return ticks;
}
