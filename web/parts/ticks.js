import { useEffect, useState } from "../vendor/hooks.js";

/** Draws again at this pace, and whenever the tab is returned to. It gives how often it has. @param {number} milliseconds */
export function useTicks(milliseconds) {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const tick = () => setTicks((ticks) => ticks + 1);
    const timer = setInterval(tick, milliseconds);
    addEventListener("focus", tick);
    return () => {
      clearInterval(timer);
      removeEventListener("focus", tick);
    };
  }, [milliseconds]);
  return ticks;
}
