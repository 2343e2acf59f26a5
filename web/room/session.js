// The page's copy of a room's game: the server's latest state, the position on screen, and the queued input.

import { prefersReducedMotion } from "../parts/motion.js";
import { firstUnseenPly, showablePlies } from "../table/log.js";
import { Playback } from "../table/playback.js";

/** @import { RoomAction, RoomSetup, RoomView } from "../messages.generated" */
/** @import { Source } from "../api.js" */

/** @typedef {RoomView & RoomSetup} Room Its log and chat are complete, unlike those of a `RoomView`. */

const MAX_CHAT_LINES = 500;

/** @extends {Playback<Room>} */
export class RoomSession extends Playback {
  /** When the clocks' values arrived. */
  receivedAt = performance.now();

  #act;
  #queue = Promise.resolve();
  /** Settles when the latest moves have been animated. */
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

  /**
   * Goes to ply `at` if it is given. Otherwise replays the moves made since this viewer's last turn.
   * @param {number} [at]
   */
  async start(at) {
    if (at !== undefined) return this.jump(at);
    const from = firstUnseenPly(this.table.log, this.table.seat);
    if (this.table.outcome || from === this.table.log.length || prefersReducedMotion()) return;
    await this.jump(from);
    this.#showing = this.animate("other", from);
  }

  close() {
    this.interrupt();
  }

  /**
   * Makes the next connection fetch the whole log, since a player may see entries that were hidden from a spectator.
   */
  forgetLog() {
    this.table = { ...this.table, number: 0 };
  }

  /**
   * @param {RoomView} view
   * @param {Source} source
   */
  receive(view, source) {
    const before = this.table;
    // Keep the same frame object if the position is unchanged, or the board would drop its open menu or selection.
    const isSame = view.after > 0 && view.version === before.version;
    const { log, frame } = isSame
      ? before
      : { log: before.log.slice(0, view.kept).concat(view.log), frame: view.frame };
    const kept = view.after === 0 ? [] : before.chat.filter(({ number }) => !view.erased.includes(number));
    const chat = kept.concat(view.chat).slice(-MAX_CHAT_LINES);
    this.table = { ...before, ...view, log, frame, chat };
    this.source = source;
    this.receivedAt = performance.now();
    if (this.problem?.canRetry || !isSame) this.problem = null;
    if (!isSame) this.#showing = this.#follow(before);
  }

  /** @param {import("../games/page").Intent} intent */
  input(intent) {
    // A click during the others' moves only skips the animation, since the user has not yet seen the resulting
    // position.
    const isIgnored = this.animation === "other" || !this.isMyMove;
    if (this.animation === "other" || this.animation === "own") this.skip();
    if (isIgnored) return;
    const seen = this.table.log.length;
    this.#queue = this.#queue.then(async () => {
      const { log, seat } = this.table;
      // Drop the input if somebody else moved while it was queued, which is likeliest after a lost connection.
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
    const from = this.shown.ply;
    if (kept < from) return this.showLatest();
    // Somebody who is looking back through the game is left where they are.
    if (!this.wasAtEndOf(before) && this.animation !== "other" && this.animation !== "own") return;
    const mover = log[from]?.seat ?? null;
    const isAtOnce = mover === null || (!this.isBot(mover) && showablePlies(log, from + 1).length === 1);
    if (isAtOnce || document.hidden) return this.showLatest();
    await this.animate(mover === seat ? "own" : "other", from);
  }
}
