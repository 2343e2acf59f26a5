import { useLayoutEffect, useRef } from "../vendor/hooks.js";

/**
 * Listens for as long as a component is on screen.
 * @template {keyof WindowEventMap} Type
 * @param {EventTarget} target
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => void} listener
 */
export function useListener(target, type, listener) {
  const latest = useRef(listener);
  latest.current = listener;
  // A plain effect starts a frame or more after the screen is drawn, and a key pressed by then would be lost.
  useLayoutEffect(() => {
    const listening = new AbortController();
    target.addEventListener(type, (event) => latest.current(/** @type {WindowEventMap[Type]} */ (event)), listening);
    return () => listening.abort();
  }, [target, type]);
}
