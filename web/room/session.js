// The game in a room as this page knows it: what the server has told, what is shown, and which clicks are queued.

import { prefersStillness } from "../parts/motion.js";
import { startOfNews, stops } from "../table/log.js";
import { Playback } from "../table/playback.js";

/** @import { RoomAction, RoomSetup, RoomView } from "../messages.generated" */
/** @import { Source } from "../api.js" */

/** @typedef {RoomView & RoomSetup} Room Its log and its chat are whole. */

const CHAT_KEPT = 500;

/** @extends {Playback<Room>} */
export class RoomSession extends Playback {
  /** When the clocks were read. */
  heard = performance.now();

  #act;
  #queue = Promise.resolve();
  /** Settles when the moves last heard of have been shown. */
  #showing = Promise.resolve();

  /**
   * @param {RoomView} view
   * @param {RoomSetup} setup
   * @param {Source} source
   * @param {() => void} onChange
   * @param {(action: RoomAction) => Promise<unknown>} act
   */
  constructor(view, setup, source, onChange, act) {
    super({ ...view, ...setup }, source, onChange);
    this.#act = act;
  }

  get toMove() {
    return this.table.outcome ? null : this.table.frame.to_move;
  }

  get isMyMove() {
    return this.toMove !== null && this.toMove === this.table.seat && !this.isBot(this.toMove);
  }

  get isPlayable() {
    return this.isLatest && this.isMyMove;
  }

  /** @param {number} seat */
  isBot(seat) {
    return this.table.players[seat]?.kind === "bot" || this.table.retired.includes(seat);
  }

  /** Goes to the place asked for, or else back to replay what the others last did. @param {number} [at] */
  async arrive(at) {
    if (at !== undefined) return this.jump(at);
    const from = startOfNews(this.table.log, this.table.seat);
    if (this.table.outcome || from === this.table.log.length || prefersStillness()) return;
    await this.jump(from);
    this.#showing = this.animate("other", from);
  }

  close() {
    this.takeScreen();
  }

  /** A seat may see more of the log than a spectator was told, so it is asked for again. */
  forgetLog() {
    this.table = { ...this.table, number: 0 };
  }

  /**
   * @param {RoomView} view
   * @param {Source} source
   */
  hear(view, source) {
    const before = this.table;
    // The board keeps an open menu or a selection for as long as its frame is the same object.
    const isSame = view.after > 0 && view.version === before.version;
    const { log, frame } = isSame
      ? before
      : { log: before.log.slice(0, view.kept).concat(view.log), frame: view.frame };
    const chat = view.after === 0 ? view.chat : before.chat.concat(view.chat).slice(-CHAT_KEPT);
    this.table = { ...before, ...view, log, frame, chat };
    this.source = source;
    this.heard = performance.now();
    if (this.problem?.canRetry || !isSame) this.problem = null;
    if (!isSame) this.#showing = this.#follow(before);
  }

  /** @param {import("../games/page").Intent} intent */
  input(intent) {
    // A click on the others' moves only skips them: it was not aimed at the position that they lead to.
    const isBlind = this.animation === "other" || !this.isMyMove;
    if (this.animation === "other" || this.animation === "own") this.skip();
    if (isBlind) return;
    const seen = this.table.log.length;
    this.#queue = this.#queue.then(async () => {
      const { log, seat } = this.table;
      // The others may have moved while it waited, above all behind a lost connection.
      const isOvertaken = log.length < seen || log.slice(seen).some((entry) => (entry.seat ?? seat) !== seat);
      const moves = this.isPlayable && !isOvertaken && intent(this.table.frame);
      if (!moves) return;
      await this.#act({ action: "play", version: this.table.version, moves });
      await this.#showing;
    });
  }

  /** @param {Room} before */
  async #follow(before) {
    const { log, kept, seat } = this.table;
    const from = this.shown.place;
    if (kept < from) return this.showLatest();
    // Somebody who is looking back through the game is left where they are.
    if (!this.wasAtEndOf(before) && this.animation !== "other" && this.animation !== "own") return;
    const mover = log[from]?.seat ?? null;
    const isAtOnce = mover === null || (!this.isBot(mover) && stops(log, from + 1).length === 1);
    if (isAtOnce || document.hidden) return this.showLatest();
    await this.animate(mover === seat ? "own" : "other", from);
  }
}
