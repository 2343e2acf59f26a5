// A person's values, by name: their games, keys, drafts and settings. The server keeps them, and the page has a copy.
//
// Two devices may write at once, and the later write of a name wins. So each item of a list has a name of its own.
// A value's form never changes under one name. A new form needs a new name, and must fall back to reading the old one.

import { authHeaders, fetchApi, inBackground, jsonPost } from "../http.js";
import { useState } from "../vendor/hooks.js";
import { localEntries, writeLocal } from "./local.js";
import { messageOf } from "./requests.js";

/** @import { Stored } from "../messages.generated" */

/** A write waits under this prefix until the server has it, in case the page is closed first. */
const UNSENT_PREFIX = "quadrille:unsent:";
const MAX_VALUE_BYTES = 1 << 20;
/** Browsers send only a small request from a page that is closing. */
const MAX_KEEPALIVE_BYTES = 60_000;
/** A value that is being edited is sent at most this often. */
const PAUSE_MILLISECONDS = 400;
const RETRY_MILLISECONDS = 5000;

/** A value that was removed is null. @type {Map<string, unknown>} */
const values = new Map();
/** @type {Set<string>} */
const unsent = new Set();
const server = { key: "", cursor: "", queue: Promise.resolve(), timer: 0 };
/** This browser's other tabs learn of a write at once. */
const tabs = new BroadcastChannel("quadrille");

export const saving = {
  /** Why the latest changes are not on the server, if they are not. */
  problem: "",
  onChange: () => {},
};

/** @type {<T>(name: string, fallback: T) => T} */
export const readStored = (name, fallback) => /** @type {typeof fallback} */ (values.get(name) ?? fallback);

/** Each value whose name starts with `prefix`, by the rest of its name. @type {<T>(prefix: string) => [string, T][]} */
export const listStored = (prefix) =>
  [...values]
    .filter(([name, value]) => name.startsWith(prefix) && value !== null)
    .map(([name, value]) => [name.slice(prefix.length), /** @type {never} */ (value)]);

/** @param {string} name @param {unknown} value Null removes it. */
export function writeStored(name, value) {
  const [json, isNew] = [JSON.stringify(value ?? null), !values.has(name)];
  if (json === JSON.stringify(values.get(name))) return;
  values.set(name, JSON.parse(json));
  unsent.add(name);
  tabs.postMessage([name, values.get(name)]);
  writeLocal(UNSENT_PREFIX + name, value ?? null);
  if (isNew || !server.timer) sendAfter(isNew ? 0 : PAUSE_MILLISECONDS);
}

/** Writes a value, unless that name has one or had one. @param {string} name @param {unknown} value */
export const addStored = (name, value) => values.has(name) || writeStored(name, value);

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {[T, (value: T) => void]}
 */
export function useStored(name, fallback) {
  const [value, setValue] = useState(() => readStored(name, fallback));
  /** @param {T} next */
  const change = (next) => {
    writeStored(name, next);
    setValue(next);
  };
  return [value, change];
}

/** Starts with the server's values. @param {string} key @param {Stored} stored */
export function openStorage(key, stored) {
  server.key = key;
  receive(stored);
  for (const [name, value] of localEntries(UNSENT_PREFIX)) {
    writeLocal(UNSENT_PREFIX + name, undefined);
    writeStored(name, value);
  }
  tabs.onmessage = ({ data: [name, value] }) => {
    values.set(name, value);
    unsent.delete(name);
  };
  document.addEventListener("visibilitychange", () => document.hidden && send());
}

/** Sends this page's changes, and fetches those from other tabs and devices. */
export const syncStorage = () =>
  inTurn(async () => {
    await send();
    const request = inBackground({ headers: authHeaders(server.key) });
    receive(await fetchApi(`me/values?cursor=${server.cursor}`, request));
  });

/** @param {Stored} stored */
function receive(stored) {
  server.cursor = stored.cursor;
  for (const [name, value] of Object.entries(stored.values)) if (!unsent.has(name)) values.set(name, value);
}

/** One request at a time, so that an older value never overtakes a newer one. @param {() => Promise<void>} work */
function inTurn(work) {
  const done = server.queue.then(work);
  server.queue = done.catch(() => {});
  return done;
}

/** @param {number} milliseconds */
function sendAfter(milliseconds) {
  clearTimeout(server.timer);
  server.timer = setTimeout(() => {
    server.timer = 0;
    inTurn(send);
  }, milliseconds);
}

/** @param {unknown} value */
const bytesOf = (value) => new Blob([JSON.stringify(value)]).size;

/** Small values go together and first, so that a large draft which is refused holds nothing else up. */
async function send() {
  const entries = [...unsent].map((name) => ({
    name,
    value: values.get(name),
    bytes: bytesOf([name, values.get(name)]),
  }));
  entries.sort((one, other) => one.bytes - other.bytes);
  let problem = "";
  while (entries.length > 0 && !problem) {
    // In this order, no batch is larger than its count times its last value.
    const end = entries.findIndex(({ bytes }, index) => index > 0 && bytes * (index + 1) > MAX_KEEPALIVE_BYTES);
    problem = await sendBatch(entries.splice(0, end < 0 ? Infinity : end)).then(() => "", messageOf);
  }
  if (problem) sendAfter(RETRY_MILLISECONDS);
  if (problem === saving.problem) return;
  saving.problem = problem;
  saving.onChange();
}

/** @param {{ name: string, value: unknown, bytes: number }[]} batch */
async function sendBatch(batch) {
  const bytes = batch.reduce((sum, entry) => sum + entry.bytes, 0);
  if (bytes > MAX_VALUE_BYTES) throw new Error(`a draft is over the limit of ${MAX_VALUE_BYTES >> 20} MiB`);
  const request = jsonPost(Object.fromEntries(batch.map(({ name, value }) => [name, value])), server.key);
  await fetchApi("me/values", inBackground({ ...request, method: "PATCH", keepalive: bytes <= MAX_KEEPALIVE_BYTES }));
  for (const { name } of batch.filter(({ name, value }) => values.get(name) === value)) {
    unsent.delete(name);
    writeLocal(UNSENT_PREFIX + name, undefined);
  }
}
