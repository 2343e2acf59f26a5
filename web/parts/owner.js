// The key under which the server keeps this browser's things. There are no accounts.

import { recall, remember } from "./remembered.js";

let key = "";

export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export function ownerKey() {
  key = recall("owner", key) || newKey();
  remember("owner", key);
  return key;
}
