// Small values in local storage. If storage is unavailable, reads give the default and writes are ignored.
// The formats in `tests/data/browser-1.json` must stay readable.
// A new format needs a new key, and must fall back to reading the old one.

import { useState } from "../vendor/hooks.js";

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function readStored(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`quadrille.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function writeStored(key, value) {
  try {
    localStorage.setItem(`quadrille.${key}`, JSON.stringify(value));
  } catch {
    // Storage is full or switched off, and nothing here is worth a warning.
  }
}

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {[T, (value: T) => void]}
 */
export function useStored(key, fallback) {
  const [value, setValue] = useState(() => readStored(key, fallback));
  /** @param {T} next */
  const change = (next) => {
    writeStored(key, next);
    setValue(next);
  };
  return [value, change];
}
