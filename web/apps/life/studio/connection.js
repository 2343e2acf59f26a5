// The socket to a studio in the server.

import { socketAt, unpack } from "../../../api.js";

/** @import { Packet } from "../../../api.js" */
/** @import { Command, News, Shot } from "../messages.generated" */

/** @typedef {{ text: string, file: Blob }} Reply */

const PIECE = 120_000;
const LARGEST_FILE = 64 << 20;

export class Connection {
  #socket = socketAt("life/socket");
  /** Each message waits for those before it. */
  #sending = new Promise((ready) => this.#socket.addEventListener("open", ready));
  /** @type {{ resolve: (reply: Reply) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #pieces = [];

  /** @param {{ onShot: (shot: Packet<Shot>) => void, onHalt: (error: string) => void, onLoss: () => void }} listener */
  constructor({ onShot, onHalt, onLoss }) {
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onclose = onLoss;
    this.#socket.onmessage = ({ data }) => {
      /** @type {Packet<News>} */
      const { heading: news, bytes } =
        typeof data === "string" ? { heading: JSON.parse(data), bytes: new Uint8Array() } : unpack(data);
      if (news.is === "shot") return onShot({ heading: news, bytes });
      if (news.is === "halted") return onHalt(news.error);
      if (news.is === "piece") return this.#pieces.push(bytes);
      const [asker, file] = [this.#waiting.shift(), new Blob(this.#pieces.splice(0))];
      return news.is === "done" ? asker?.resolve({ text: news.text, file }) : asker?.reject(new Error(news.error));
    };
  }

  /** For a command that has no answer. @param {Command} command */
  tell(command) {
    this.#sending = this.#sending.then(() => this.#socket.send(JSON.stringify(command)));
  }

  /** @param {Command} command @param {Blob} [file] @returns {Promise<Reply>} */
  ask(command, file) {
    return new Promise((resolve, reject) => {
      if (file && file.size > LARGEST_FILE)
        throw new Error(`the file is over the limit of ${LARGEST_FILE >> 20} MB; gzip it first`);
      const send = async () => {
        const bytes = new Uint8Array(file ? await file.arrayBuffer() : []);
        for (let at = 0; at < bytes.length; at += PIECE) this.#socket.send(bytes.subarray(at, at + PIECE));
        this.#waiting.push({ resolve, reject });
        this.#socket.send(JSON.stringify(command));
      };
      this.#sending = this.#sending.then(send).catch(() => reject(new Error("the file cannot be read")));
    });
  }
}
