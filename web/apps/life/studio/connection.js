// The WebSocket to this page's studio session on the server.

import { socketAt, unpack } from "../../../http.js";

/** @import { Packet } from "../../../http.js" */
/** @import { Command, Draft, Objects, ServerMessage, Snapshot } from "../messages.generated" */

/** @typedef {{ text: string, file: Blob, draft?: Draft, objects?: Objects }} Reply */

const PIECE = 120_000;
const MAX_FILE_BYTES = 64 << 20;

export class Connection {
  #socket = socketAt("life/socket");
  /** Chains the sends, so that messages go out in order once the socket is open. */
  #sending = new Promise((ready) => this.#socket.addEventListener("open", ready));
  /** @type {{ resolve: (reply: Reply) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #pieces = [];

  /**
   * @param {{ onSnapshot: (snapshot: Packet<Snapshot>) => void, onHalt: (error: string) => void,
   *   onLoss: () => void }} listener
   */
  constructor({ onSnapshot, onHalt, onLoss }) {
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onclose = onLoss;
    this.#socket.onmessage = ({ data }) => {
      /** @type {Packet<ServerMessage>} */
      const { heading: message, bytes } =
        typeof data === "string" ? { heading: JSON.parse(data), bytes: new Uint8Array() } : unpack(data);
      if (message.is === "shot") return onSnapshot({ heading: message, bytes });
      if (message.is === "halted") return onHalt(message.error);
      if (message.is === "piece") return this.#pieces.push(bytes);
      const [asker, file] = [this.#waiting.shift(), new Blob(this.#pieces.splice(0))];
      return message.is === "done" ? asker?.resolve({ ...message, file }) : asker?.reject(new Error(message.error));
    };
  }

  /** Sends a command to which the server does not reply. @param {Command} command */
  send(command) {
    this.#sending = this.#sending.then(() => this.#socket.send(JSON.stringify(command)));
  }

  /** @param {Command} command @param {Blob} [file] @returns {Promise<Reply>} */
  ask(command, file) {
    return new Promise((resolve, reject) => {
      if (file && file.size > MAX_FILE_BYTES)
        throw new Error(`the file is over the limit of ${MAX_FILE_BYTES >> 20} MB; gzip it first`);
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
