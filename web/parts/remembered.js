// Small things that the browser remembers. Where it may not, they last until the page closes.
// A value's form is as in `tests/data/browser-1.json` for good. A new form takes a new key, and reads the old one first.

import { useState } from "../vendor/hooks.js";

/**
 * @template T
 * @param {string} key
 * @param {T} usual
 * @returns {T}
 */
export function recall(key, usual) {
  try {
    return JSON.parse(localStorage.getItem(`quadrille.${key}`) ?? "null") ?? usual;
  } catch {
    return usual;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`quadrille.${key}`, JSON.stringify(value));
  } catch {
    // Storage is full or switched off, and nothing here is worth a warning.
  }
}

/**
 * @template T
 * @param {string} key
 * @param {T} usual
 * @returns {[T, (value: T) => void]}
 */
export function useRemembered(key, usual) {
  const [value, setValue] = useState(() => recall(key, usual));
  /** @param {T} next */
  const change = (next) => {
    remember(key, next);
    setValue(next);
  };
  return [value, change];
}
