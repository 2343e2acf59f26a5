// Controls which position of a game is on screen: the latest, an earlier one, or an animation through several.

import { getFrames, MAX_FRAMES } from "../api.js";
import { prefersReducedMotion } from "../parts/motion.js";
import { messageOf } from "../parts/requests.js";
import { nearestShowablePly, showablePlies } from "./log.js";

/** @import { Played } from "../api.js" */
/** @import { Frame } from "../messages.generated" */

/**
 * A short turn is animated at this many milliseconds a move. A long one goes faster, and a very long one skips frames.
 */
const MAX_STEP_MILLISECONDS = 420;
const MAX_ANIMATION_MILLISECONDS = 4500;
/** A person's own play is animated only if it was a shortcut for more moves than this. */
const MAX_UNANIMATED_OWN_MOVES = 4;

/** @template {Played} [T=Played] */
export class Playback {
  /** @type {"other" | "own" | "replay" | null} What is being animated. */
  animation = null;
  /** @type {{ message: string, canRetry: boolean } | null} */
  problem = null;

  /** The ply that is shown, or that is being fetched to be shown. */
  #wanted;
  /** Incremented by `interrupt`, so that an older jump or animation can tell that it has been superseded. */
  #interruptions = 0;
  #wake = () => {};

  /**
   * @param {T} table
   * @param {import("../api.js").Source} source
   * @param {() => void} onChange
   */
  constructor(table, source, onChange) {
    this.table = table;
    this.source = source;
    this.onChange = onChange;
    this.shown = { ply: table.log.length, frame: table.frame };
    this.#wanted = this.shown.ply;
  }

  get isLatest() {
    return this.shown.frame === this.table.frame;
  }

  skip() {
    this.showLatest();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.jump(nearestShowablePly(this.table.log, this.#wanted + direction, direction));
  }

  /** @param {number} near */
  async jump(near) {
    const ply = nearestShowablePly(this.table.log, near);
    if (ply === this.table.log.length) return this.showLatest();
    const isCurrent = this.interrupt();
    this.#wanted = ply;
    const [frame] = await this.#frames([ply], isCurrent);
    if (frame && isCurrent()) this.#show(ply, frame);
  }

  /** Replays the game from the shown position, or from the start if that is the latest. During a replay, pauses it. */
  async replay() {
    if (this.animation === "replay") return this.jump(this.shown.ply);
    const plies = showablePlies(this.table.log, this.isLatest ? 0 : this.shown.ply + 1);
    await this.#playThrough("replay", plies, MAX_STEP_MILLISECONDS);
  }

  /** Whether the last position of `table` is shown, with no jump pending. @protected @param {Played} table */
  wasAtEndOf({ log, frame }) {
    return this.shown.frame === frame && this.#wanted === log.length;
  }

  /**
   * Animates the moves after a ply.
   * @protected
   * @param {"other" | "own"} whose
   * @param {number} from
   */
  async animate(whose, from) {
    const all = showablePlies(this.table.log, from + 1);
    if (prefersReducedMotion() || (whose === "own" && all.length <= MAX_UNANIMATED_OWN_MOVES)) return this.showLatest();
    const stride = Math.ceil(all.length / MAX_FRAMES);
    const plies = all.filter((_, index) => (all.length - 1 - index) % stride === 0);
    const pace = Math.min(MAX_STEP_MILLISECONDS, MAX_ANIMATION_MILLISECONDS / plies.length);
    await this.#playThrough(whose, plies, whose === "own" ? pace / 2 : pace);
  }

  /** Stops any animation. Returns a function that is true until the next interruption. @protected */
  interrupt() {
    const count = ++this.#interruptions;
    this.animation = null;
    this.#wake();
    return () => count === this.#interruptions;
  }

  /** @protected */
  showLatest() {
    this.interrupt();
    this.#show(this.table.log.length, this.table.frame);
  }

  /**
   * @param {NonNullable<Playback["animation"]>} animation
   * @param {number[]} plies
   * @param {number} pace
   */
  async #playThrough(animation, plies, pace) {
    const isCurrent = this.interrupt();
    this.animation = animation;
    this.onChange();
    /** @type {Frame[]} */
    let frames = [];
    for (const [index, ply] of plies.entries()) {
      if (index % MAX_FRAMES === 0) frames = await this.#frames(plies.slice(index, index + MAX_FRAMES), isCurrent);
      // Pause before an opponent's first move too, or a fast bot would seem to move at the same instant as the person.
      if (isCurrent() && (index > 0 || animation === "other")) await this.#pause(pace);
      const frame = frames[index % MAX_FRAMES];
      if (!isCurrent()) return;
      if (!frame) break;
      this.#show(ply, frame);
    }
    this.showLatest();
  }

  /**
   * @param {number[]} plies
   * @param {() => boolean} isCurrent
   */
  async #frames(plies, isCurrent) {
    if (plies[0] === this.table.log.length) return [this.table.frame];
    try {
      return await getFrames(this.source, plies);
    } catch (error) {
      if (isCurrent()) this.problem = { message: messageOf(error), canRetry: true };
      this.onChange();
      return [];
    }
  }

  /** @param {number} milliseconds */
  #pause(milliseconds) {
    return new Promise((wake) => {
      this.#wake = () => wake(null);
      setTimeout(wake, milliseconds);
    });
  }

  /**
   * @param {number} ply
   * @param {Frame} frame
   */
  #show(ply, frame) {
    this.#wanted = ply;
    this.shown = { ply, frame };
    this.onChange();
  }
}
