// A room's WebSocket, which reconnects after a lost connection, sleep or a restart of the server.

import { openSocket } from "../api.js";
import { Refusal } from "../http.js";
import { whileWaiting } from "../parts/waiting.js";

/** @import { Hello, RoomMessage, RoomAction } from "../messages.generated" */

/** In milliseconds. The server sends something at least every 15 seconds. */
const MAX_SILENCE = 20_000;
const MAX_REPLY_WAIT = 6000;
const MIN_RETRY_DELAY = 200;
const MAX_RETRY_DELAY = 5000;
const NOT_FOUND = 404;

/**
 * @typedef {object} Listener
 * @property {() => Hello} hello
 * @property {(message: RoomMessage) => void} onMessage
 * @property {(why: string | undefined, isFinal: boolean) => void} onLoss `why` is the server's reason, if it gave one.
 */

export class RoomSocket {
  #id;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, { text: string, resolve: (value: void) => void, reject: (error: Refusal) => void }>} */
  #unanswered = new Map();
  /** When the next message is due. It uses the wall clock, because timers stop while the device sleeps. */
  #deadline = 0;
  #failures = 0;
  #timers = { watch: 0, retry: 0 };
  #closing = new AbortController();

  /**
   * @param {string} id
   * @param {Listener} listener
   */
  constructor(id, listener) {
    this.#id = id;
    this.#listener = listener;
    const wake = () => (this.#socket ? this.#check() : this.reopen());
    addEventListener("online", wake, this.#closing);
    document.addEventListener("visibilitychange", wake, this.#closing);
    this.#timers.watch = setInterval(() => this.#check(), 1000);
    this.reopen();
  }

  /**
   * Sends an action, and settles when the server answers. Until then it is resent after each reconnection, with a key
   * that stops the server from applying it twice.
   * @param {RoomAction} action
   * @returns {Promise<void>}
   */
  send(action) {
    const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const text = JSON.stringify({ ...action, key });
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(text);
      this.#deadline = Math.min(this.#deadline, Date.now() + MAX_REPLY_WAIT);
    }
    /** @type {Promise<void>} */
    const answer = new Promise((resolve, reject) => this.#unanswered.set(key, { text, resolve, reject }));
    return whileWaiting(answer, "change");
  }

  reopen() {
    if (this.#closing.signal.aborted) return;
    this.#disconnect();
    const socket = openSocket(this.#id);
    this.#socket = socket;
    this.#deadline = Date.now() + MAX_SILENCE;
    socket.onopen = () => {
      socket.send(JSON.stringify(this.#listener.hello()));
      for (const { text } of this.#unanswered.values()) socket.send(text);
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
  }

  close() {
    this.#disconnect();
    this.#closing.abort();
    clearInterval(this.#timers.watch);
    const error = "you left the room before the server answered";
    for (const { reject } of this.#unanswered.values()) reject(new Refusal(0, { error, cause: error }));
  }

  /** @param {RoomMessage} message */
  #receive(message) {
    if (message.type === "refused" && message.key === null) return this.#lose(message);
    if (message.type === "done" || message.type === "refused") {
      const asked = this.#unanswered.get(message.key ?? "");
      this.#unanswered.delete(message.key ?? "");
      if (message.type === "done") asked?.resolve();
      else asked?.reject(new Refusal(message.status, message));
    }
    this.#failures = 0;
    this.#deadline = Date.now() + (this.#unanswered.size > 0 ? MAX_REPLY_WAIT : MAX_SILENCE);
    this.#listener.onMessage(message);
  }

  #check() {
    if (this.#socket && Date.now() > this.#deadline) this.#lose();
  }

  /** @param {{ status: number, error: string }} [refusal] */
  #lose(refusal) {
    const isFinal = refusal?.status === NOT_FOUND;
    this.#disconnect();
    // The backoff is jittered, so that pages do not all reconnect at once after a restart.
    const wait = Math.min(MAX_RETRY_DELAY, MIN_RETRY_DELAY * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    if (isFinal) this.close();
    else this.#timers.retry = setTimeout(() => this.reopen(), wait);
    this.#listener.onLoss(refusal?.error, isFinal);
  }

  #disconnect() {
    clearTimeout(this.#timers.retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }
}
