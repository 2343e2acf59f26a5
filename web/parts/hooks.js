// Small general hooks, most of which give a value the stable identity that a dependency list needs.
//
// Biome checks dependency lists, but it does not recognise the vendored Preact, so `biome.json` lists every hook that
// takes a list or returns a stable value. Add any new one there. A list may name more than its closure reads: that is
// how an effect asks to run again when something changes.

import { useCallback, useRef, useState } from "../vendor/hooks.js";

/** Returns a stable function that renders the component again. It is for state that is kept outside Preact. */
export function useRedraw() {
  const [, setToken] = useState({});
  return useCallback(() => setToken({}), []);
}

/**
 * Returns a stable function that calls the `callback` of the latest render.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...args: Arguments) => Result} callback
 * @returns {(...args: Arguments) => Result}
 */
export function useStableCallback(callback) {
  const latest = useRef(callback);
  latest.current = callback;
  return useCallback((...args) => latest.current(...args), []);
}

/**
 * Returns the same object on every render, for as long as `value` has the same JSON.
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function useStableValue(value) {
  const json = JSON.stringify(value);
  const kept = useRef({ json, value });
  if (kept.current.json !== json) kept.current = { json, value };
  return kept.current.value;
}
