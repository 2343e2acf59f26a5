// The host's token, which comes in the address that the server opens.

import { recall, remember } from "../parts/remembered.js";

/** For a browser that may store nothing. */
let unstored = "";

export const hostToken = () => recall("host", unstored);

/** Takes it out of the address, so that it is not shared along with that. */
export function takeHostToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("host");
  if (!token || !/^\w+$/.test(token)) return;
  unstored = token;
  remember("host", token);
  history.replaceState(null, "", location.pathname + location.search);
}
