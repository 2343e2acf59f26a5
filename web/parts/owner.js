// The key under which the server keeps this browser's things. There are no accounts.

import { recall, remember } from "./remembered.js";

let key = "";

export function ownerKey() {
  const digits = (/** @type {number} */ byte) => byte.toString(16).padStart(2, "0");
  key = recall("owner", key) || Array.from(crypto.getRandomValues(new Uint8Array(24)), digits).join("");
  remember("owner", key);
  return key;
}
