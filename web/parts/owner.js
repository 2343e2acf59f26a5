// The keys under which apps save a person's things in the server. A person gains more than one of a kind by opening
// somebody's link, or by joining two browsers, and none ever replaces another.

import { newKey } from "../http.js";
import { listStored, writeStored } from "./storage.js";

/** The latest comes first. @param {string} kind @returns {string[]} */
export function keysOf(kind) {
  /** @type {[string, number][]} */
  const keys = listStored(`key.${kind}.`);
  return keys
    .sort()
    .sort(([, one], [, other]) => other - one)
    .map(([key]) => key);
}

/** @type {(kind: string, key: string) => void} */
export const addKey = (kind, key) => writeStored(`key.${kind}.${key}`, Date.now());

/** @type {(kind: string, key: string) => void} */
export const removeKey = (kind, key) => writeStored(`key.${kind}.${key}`, null);

/** The key under which to save something new. It is made if there is none. @param {string} kind */
export function keyOf(kind) {
  const [known] = keysOf(kind);
  const key = known ?? newKey();
  if (!known) addKey(kind, key);
  return key;
}
