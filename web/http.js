// Talking to the server, so that a lost answer can be asked for again, and nothing is done twice.

import { whileWaiting } from "./parts/waiting.js";

/** @import { Failure } from "./messages.generated" */

/**
 * `effect` says what a request does. The default is "query" for a GET, and otherwise "change".
 * - "change": it is retried with an idempotency key, so that the server carries it out once.
 * - "query": it is retried, and stores nothing.
 * - "background": nobody is waiting for it, or its screen shows that. It is not retried.
 * @typedef {RequestInit & { effect?: "change" | "query" | "background" }} ApiRequest
 */

const RETRY_MILLISECONDS = [250, 1000];
const OFFLINE_RETRY_MILLISECONDS = 2000;
/** A dead connection can stay silent for minutes, so a small change is sent again after this long. */
const MAX_SILENCE_MILLISECONDS = 15_000;
const MAX_SMALL_BODY_CHARS = 10_000;

export class Refusal extends Error {
  /**
   * @param {number} status 0 if the server did not answer.
   * @param {Failure} failure
   */
  constructor(status, failure) {
    super(failure.error);
    this.status = status;
    /** The message without the error's location. */
    this.reason = failure.cause;
  }
}

/** 32 letters and digits that nobody can guess. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * The last change, if it got no answer. Asking for the same again is a retry, and so has the same key.
 * @type {{ request: string, body: RequestInit["body"], key: string } | null}
 */
let unanswered = null;

/**
 * Rejects with a `Refusal`.
 * @template T
 * @param {string} path
 * @param {ApiRequest} [init]
 * @param {(response: Response) => Promise<T>} [read]
 * @returns {Promise<T>}
 */
export async function fetchApi(path, init = {}, read = (response) => response.json()) {
  const { method = "GET", effect = method === "GET" ? "query" : "change", headers, body } = init;
  if (effect === "background") return fetchOnce(path, init, read);
  if (effect === "query") return whileWaiting(fetchPatiently(path, init, read, effect), effect);
  const request = JSON.stringify([method, path, headers]);
  const key = unanswered?.request === request && unanswered.body === body ? unanswered.key : newKey();
  unanswered = null;
  const keyed = { ...init, headers: { ...headers, "idempotency-key": key } };
  return whileWaiting(fetchPatiently(path, keyed, read, effect), effect).catch((error) => {
    if (error.status === 0) unanswered = { request, body, key };
    throw error;
  });
}

/**
 * Retries a few times. A change also waits for as long as the device is offline. A query does not, or polls would pile up.
 * @template T
 * @param {string} path
 * @param {RequestInit} init
 * @param {(response: Response) => Promise<T>} read
 * @param {"change" | "query"} effect
 */
async function fetchPatiently(path, init, read, effect) {
  const [pauses, { body = "" }] = [[...RETRY_MILLISECONDS], init];
  const limitsSilence = effect === "change" && typeof body === "string" && body.length < MAX_SMALL_BODY_CHARS;
  for (;;) {
    const silence = limitsSilence && !init.signal ? AbortSignal.timeout(MAX_SILENCE_MILLISECONDS) : undefined;
    try {
      return await fetchOnce(path, { signal: silence, ...init }, read);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 0 || init.signal?.aborted) throw error;
      const isQueued = effect === "change" && !navigator.onLine;
      const pause = silence?.aborted ? 0 : isQueued ? OFFLINE_RETRY_MILLISECONDS : pauses.shift();
      if (pause === undefined) throw error;
      await new Promise((wake) => setTimeout(wake, pause));
    }
  }
}

/** @type {<T>(path: string, init: RequestInit, read: (response: Response) => Promise<T>) => Promise<T>} */
async function fetchOnce(path, init, read) {
  const response = await fetch(`/api/${path}`, init).catch(() => null);
  const body = await (response?.ok ? read(response) : response?.json())?.catch(() => null);
  if (response?.ok && body) return body;
  if (response && body?.error) throw new Refusal(response.status, body);
  const error = "the server did not answer; check that Quadrille is still running";
  throw new Refusal(0, { error, cause: error });
}

/** @param {string} [token] @returns {Record<string, string>} */
export const authHeaders = (token) => (token ? { authorization: `Bearer ${token}` } : {});

/** @type {(message: unknown, token?: string) => RequestInit} */
export const jsonPost = (message, token) => ({
  method: "POST",
  headers: { "content-type": "application/json", ...authHeaders(token) },
  body: JSON.stringify(message),
});

/** A POST that stores nothing. @type {(message: unknown, token?: string) => ApiRequest} */
export const jsonQuery = (message, token) => ({ ...jsonPost(message, token), effect: "query" });

/** @type {(init: RequestInit) => ApiRequest} */
export const inBackground = (init) => ({ ...init, effect: "background" });

/**
 * A JSON heading, followed by binary data that would be too bulky as JSON.
 * @template T
 * @typedef {{ heading: T, bytes: Uint8Array<ArrayBuffer> }} Packet
 */

/** @template T @param {ArrayBuffer} packet @returns {Packet<T>} */
export function unpack(packet) {
  const length = new DataView(packet).getUint32(0, true);
  const heading = JSON.parse(new TextDecoder().decode(new Uint8Array(packet, 4, length)));
  return { heading, bytes: new Uint8Array(packet, 4 + length) };
}

/** @template T @param {string} path @param {unknown} message @returns {Promise<Packet<T>>} */
export const fetchPacket = (path, message) =>
  fetchApi(path, jsonQuery(message), async (response) => unpack(await response.arrayBuffer()));

/** @param {string} path */
export const socketAt = (path) => new WebSocket(`${location.origin.replace("http", "ws")}/api/${path}`);
