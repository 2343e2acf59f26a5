// Who this browser is. There are no accounts: a person is whoever has one of their keys.

import { fetchApi, jsonPost, jsonQuery, newKey } from "../http.js";
import { readLocal, writeLocal } from "./local.js";
import { openStorage, readStored, syncStorage, writeStored } from "./storage.js";

/** @import { Welcome } from "../messages.generated" */

/** The server keeps a second copy of the key in a cookie. */
const KEY = "quadrille:key";
const HAS_LEFT = "quadrille:has-left";

const me = { key: "", network: /** @type {string[]} */ ([]) };

const hostInAddress = () => new URLSearchParams(location.hash.slice(1)).get("host") ?? undefined;

/**
 * Finds the person and their values. It resolves to false if the page is leaving to fetch its key.
 * @param {unknown} storedHost The host's token, if the first release left it in this browser.
 */
export async function identify(storedHost) {
  const host = hostInAddress();
  // Pasting the host's link over the page's own address does not load it again.
  addEventListener("hashchange", () => hostInAddress() && location.reload());
  // A browser that keeps no cookie must not go round in circles.
  const mayLeave = !readLocal(HAS_LEFT, "sessionStorage") && writeLocal(HAS_LEFT, false, "sessionStorage");
  const page = mayLeave ? location.pathname + location.search : undefined;
  const arrival = { key: readLocal(KEY), host: host ?? storedHost, page };
  /** @type {Welcome} */
  const welcome = await fetchApi("me", jsonQuery(arrival));
  if (welcome.type === "elsewhere") {
    writeLocal(HAS_LEFT, true, "sessionStorage");
    location.replace(welcome.address + location.hash);
    return false;
  }
  writeLocal(HAS_LEFT, undefined, "sessionStorage");
  writeLocal(KEY, welcome.key);
  Object.assign(me, { key: welcome.key, network: welcome.network });
  openStorage(welcome.key, welcome.stored);
  if (welcome.is_host) writeStored("host", arrival.host);
  // The token leaves the address, so that sharing the address does not leak it.
  if (host) history.replaceState(null, "", location.pathname + location.search);
  return true;
}

/** The token of whoever runs the server, if this person has opened the link that it prints. */
export const hostToken = () => readStored("host", "");

/** The path of the link that makes another browser this person too. The key reaches no server's log from there. */
export function devicePath() {
  // The server takes a key that leads to no values for one that was miscopied.
  writeStored("has-link", true);
  return `/device#${me.key}`;
}

/** @param {string} key */
export const isMyKey = (key) => key === me.key;

/** Makes this browser and the one that has `key` one person, with the things of both. @param {string} key */
export async function joinPerson(key) {
  await syncStorage();
  await fetchApi("me/keys", jsonPost({ key }, me.key));
  await syncStorage();
}

/** Withdraws every key but a new one. The page must then be loaded again. */
export async function signOthersOut() {
  await syncStorage();
  const key = newKey();
  writeLocal(KEY, key);
  await fetchApi("me/keys", { ...jsonPost({ key }, me.key), method: "PUT" });
}

/** @param {string} origin */
export const isLoopback = (origin) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(origin).hostname);

/** The address of a path for other devices, if the server has one that they can reach. @param {string} path */
export const sharedAddress = (path) => ((isLoopback(location.origin) && me.network[0]) || location.origin) + path;
