// A socket to a room that outlasts lost connections, sleep and restarts of the server.

import { openSocket, Refusal } from "../api.js";

/** @import { Hello, News, RoomAction } from "../messages.generated" */

/** In milliseconds. The server sends something at least every 15 seconds. */
const LONGEST_SILENCE = 20_000;
const LONGEST_ANSWER = 6000;
const FIRST_RETRY = 200;
const SLOWEST_RETRY = 5000;
const NOT_FOUND = 404;

/**
 * @typedef {object} Listener
 * @property {() => Hello} hello
 * @property {(news: News) => void} onNews
 * @property {(why: string | undefined, isFinal: boolean) => void} onLoss With the server's reason, if it gave one.
 */

export class Line {
  #id;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, { text: string, resolve: (value: void) => void, reject: (error: Refusal) => void }>} */
  #unanswered = new Map();
  /** By when the server must be heard from. It is on the wall clock, which unlike a timer runs on during sleep. */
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
   * Settles once the server has answered. Until then the action is sent on each new socket, and its key makes it count once.
   * @param {RoomAction} action
   * @returns {Promise<void>}
   */
  ask(action) {
    const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const text = JSON.stringify({ ...action, key });
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(text);
      this.#deadline = Math.min(this.#deadline, Date.now() + LONGEST_ANSWER);
    }
    return new Promise((resolve, reject) => this.#unanswered.set(key, { text, resolve, reject }));
  }

  reopen() {
    if (this.#closing.signal.aborted) return;
    this.#hangUp();
    const socket = openSocket(this.#id);
    this.#socket = socket;
    this.#deadline = Date.now() + LONGEST_SILENCE;
    socket.onopen = () => {
      socket.send(JSON.stringify(this.#listener.hello()));
      for (const { text } of this.#unanswered.values()) socket.send(text);
    };
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#lose();
  }

  close() {
    this.#hangUp();
    this.#closing.abort();
    clearInterval(this.#timers.watch);
  }

  /** @param {News} news */
  #hear(news) {
    if (news.type === "refused" && news.key === null) return this.#lose(news);
    if (news.type === "done" || news.type === "refused") {
      const asked = this.#unanswered.get(news.key ?? "");
      this.#unanswered.delete(news.key ?? "");
      if (news.type === "done") asked?.resolve();
      else asked?.reject(new Refusal(news.status, news));
    }
    this.#failures = 0;
    this.#deadline = Date.now() + (this.#unanswered.size > 0 ? LONGEST_ANSWER : LONGEST_SILENCE);
    this.#listener.onNews(news);
  }

  #check() {
    if (this.#socket && Date.now() > this.#deadline) this.#lose();
  }

  /** @param {{ status: number, error: string }} [refusal] */
  #lose(refusal) {
    const isFinal = refusal?.status === NOT_FOUND;
    this.#hangUp();
    // At random, so that after a restart the pages do not all come back at once.
    const wait = Math.min(SLOWEST_RETRY, FIRST_RETRY * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    if (isFinal) this.close();
    else this.#timers.retry = setTimeout(() => this.reopen(), wait);
    this.#listener.onLoss(refusal?.error, isFinal);
  }

  #hangUp() {
    clearTimeout(this.#timers.retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }
}
