// The token that unlocks the lab. It arrives in the address that the server opens when it starts.

import { readStored, writeStored } from "../parts/storage.js";

/** A fallback for when local storage is unavailable. */
let unstored = "";

export const hostToken = () => readStored("host", unstored);

/** Moves the token from the address to storage, so that sharing the address does not leak it. */
export function takeHostToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("host");
  if (!token || !/^\w+$/.test(token)) return;
  unstored = token;
  writeStored("host", token);
  history.replaceState(null, "", location.pathname + location.search);
}
