// Which position of a game is on screen: the latest, an earlier one, or one after another.

import { getFrames, MAX_FRAMES } from "../api.js";
import { prefersStillness } from "../parts/motion.js";
import { messageOf } from "../parts/requests.js";
import { nearestStop, stops } from "./log.js";

/** @import { Frame, LogEntry } from "../messages.generated" */

/** @typedef {{ id: string, game: string, seats: string[], log: LogEntry[], frame: Frame }} Played Its log is the whole log. */

/** A short turn plays at this pace, in milliseconds a move. A long one speeds up, and then leaves frames out. */
const SLOWEST_STEP = 420;
const LONGEST_ANIMATION = 4500;
/** A person's own play is animated only if it was a shortcut for more moves than this. */
const OWN_MOVES_AT_ONCE = 4;

/** @template {Played} [T=Played] */
export class Playback {
  /** @type {"other" | "own" | "replay" | null} What is being animated. */
  animation = null;
  /** @type {{ message: string, canRetry: boolean } | null} */
  problem = null;

  /** The place that is shown, or on its way to being. */
  #wanted;
  /** Goes up whenever something else takes over the screen. */
  #showing = 0;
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
    this.shown = { place: table.log.length, frame: table.frame };
    this.#wanted = this.shown.place;
  }

  get isLatest() {
    return this.shown.frame === this.table.frame;
  }

  skip() {
    this.showLatest();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.jump(nearestStop(this.table.log, this.#wanted + direction, direction));
  }

  /** @param {number} near */
  async jump(near) {
    const place = nearestStop(this.table.log, near);
    if (place === this.table.log.length) return this.showLatest();
    const isCurrent = this.takeScreen();
    this.#wanted = place;
    const [frame] = await this.#frames([place], isCurrent);
    if (frame && isCurrent()) this.#show(place, frame);
  }

  /** Plays the game through from the position shown, or from the start. While that runs, pauses it. */
  async replay() {
    if (this.animation === "replay") return this.jump(this.shown.place);
    const places = stops(this.table.log, this.isLatest ? 0 : this.shown.place + 1);
    await this.#playThrough("replay", places, SLOWEST_STEP);
  }

  /** Whether the screen was on the last position of `table`, and not on its way to another. @protected @param {Played} table */
  wasAtEndOf({ log, frame }) {
    return this.shown.frame === frame && this.#wanted === log.length;
  }

  /**
   * Shows the moves after a place, one by one.
   * @protected
   * @param {"other" | "own"} whose
   * @param {number} from
   */
  async animate(whose, from) {
    const all = stops(this.table.log, from + 1);
    if (prefersStillness() || (whose === "own" && all.length <= OWN_MOVES_AT_ONCE)) return this.showLatest();
    const stride = Math.ceil(all.length / MAX_FRAMES);
    const places = all.filter((_, index) => (all.length - 1 - index) % stride === 0);
    const pace = Math.min(SLOWEST_STEP, LONGEST_ANIMATION / places.length);
    await this.#playThrough(whose, places, whose === "own" ? pace / 2 : pace);
  }

  /** Stops any animation, and gives a test of whether anything has taken over since. @protected */
  takeScreen() {
    const showing = ++this.#showing;
    this.animation = null;
    this.#wake();
    return () => showing === this.#showing;
  }

  /** @protected */
  showLatest() {
    this.takeScreen();
    this.#show(this.table.log.length, this.table.frame);
  }

  /**
   * @param {NonNullable<Playback["animation"]>} animation
   * @param {number[]} places
   * @param {number} pace
   */
  async #playThrough(animation, places, pace) {
    const isCurrent = this.takeScreen();
    this.animation = animation;
    this.onChange();
    /** @type {Frame[]} */
    let frames = [];
    for (const [index, place] of places.entries()) {
      if (index % MAX_FRAMES === 0) frames = await this.#frames(places.slice(index, index + MAX_FRAMES), isCurrent);
      // A bot that answers at once would seem to have moved with the person.
      if (isCurrent() && (index > 0 || animation === "other")) await this.#pause(pace);
      const frame = frames[index % MAX_FRAMES];
      if (!isCurrent()) return;
      if (!frame) break;
      this.#show(place, frame);
    }
    this.showLatest();
  }

  /**
   * @param {number[]} places
   * @param {() => boolean} isCurrent
   */
  async #frames(places, isCurrent) {
    if (places[0] === this.table.log.length) return [this.table.frame];
    try {
      return await getFrames(this.source, places);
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
   * @param {number} place
   * @param {Frame} frame
   */
  #show(place, frame) {
    this.#wanted = place;
    this.shown = { place, frame };
    this.onChange();
  }
}
