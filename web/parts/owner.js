// The key under which the server keeps this browser's things. There are no accounts.

import { recall, remember } from "./remembered.js";

/** For a browser that may store nothing. @type {Record<string, string>} */
const keys = {};

export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The key that is kept under a name, which `other` replaces. @param {string} name @param {string} [other] */
export function keyNamed(name, other) {
  const key = other || recall(name, keys[name]) || newKey();
  keys[name] = key;
  remember(name, key);
  return key;
}

export const ownerKey = () => keyNamed("owner");
