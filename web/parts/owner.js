// The secret key that identifies this browser as the owner of what it saves on the server. There are no accounts.

import { readStored, writeStored } from "./storage.js";

/** A fallback for when local storage is unavailable. @type {Record<string, string>} */
const keys = {};

export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Returns the key stored under `name`, and creates it if need be. If `other` is given, it replaces the key.
 * @param {string} name
 * @param {string} [other]
 */
export function keyNamed(name, other) {
  const key = other || readStored(name, keys[name]) || newKey();
  keys[name] = key;
  writeStored(name, key);
  return key;
}

export const ownerKey = () => keyNamed("owner");
