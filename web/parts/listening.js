import { useLayoutEffect } from "../vendor/hooks.js";
import { useStableCallback } from "./hooks.js";

/**
 * Adds an event listener for as long as the component is mounted.
 * @template {keyof WindowEventMap} Type
 * @param {EventTarget} target
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => void} listener
 */
export function useListener(target, type, listener) {
  const onEvent = useStableCallback(listener);
  // A plain effect starts a frame or more after the screen is drawn, and a key pressed by then would be lost.
  useLayoutEffect(() => {
    const listening = new AbortController();
    target.addEventListener(type, (event) => onEvent(/** @type {WindowEventMap[Type]} */ (event)), listening);
    return () => listening.abort();
  }, [target, type]);
}
