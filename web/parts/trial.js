// A board to try things on. The server plays the moves, and stores nothing.

import { preview } from "../api.js";
import { useEffect, useMemo } from "../vendor/hooks.js";
import { useRedraw, useStableValue } from "./hooks.js";
import { prefersReducedMotion } from "./motion.js";
import { messageOf } from "./requests.js";

const SHOWN_MOVE_MILLISECONDS = 550;
const MAX_ANSWER_MILLISECONDS = 9000;

class Trial {
  /** @type {import("../messages.generated").Preview | null} */
  now = null;
  /** The moves that each click played. @type {string[]} */
  plays = [];
  error = "";
  /** How many of the plays, from the first, were shown rather than found. */
  #shown = 0;
  #queue = Promise.resolve();
  #showing = 0;
  #start;
  #onChange;

  /**
   * @param {{ game: string, options: Record<string, string> }} start
   * @param {() => void} onChange
   */
  constructor(start, onChange) {
    this.#start = start;
    this.#onChange = onChange;
  }

  /** Whether the latest play was shown. One that a person makes afterwards is their own. */
  get wasShown() {
    return this.#shown > 0 && this.#shown === this.plays.length;
  }

  /** @param {import("../games/page").Intent} intent */
  input(intent) {
    this.#showing++;
    this.#change(() => {
      const moves = this.now && intent(this.now.frame);
      return moves ? [...this.plays, moves] : null;
    });
  }

  undo() {
    this.#showing++;
    this.#change(() => this.plays.slice(0, -1));
  }

  reset() {
    this.#showing++;
    this.#change(() => []);
  }

  /** Plays `answer` from the start, slowly enough to follow. @param {string} answer */
  async show(answer) {
    this.reset();
    const [showing, moves] = [this.#showing, answer.split(" ")];
    const isInstant = prefersReducedMotion();
    for (const move of moves) {
      const pause = Math.min(SHOWN_MOVE_MILLISECONDS, MAX_ANSWER_MILLISECONDS / moves.length);
      await new Promise((wake) => setTimeout(wake, isInstant ? 0 : pause));
      if (showing !== this.#showing) return;
      await this.#change(() => [...this.plays, move], true);
    }
  }

  /** @param {() => string[] | null} decide */
  #change(decide, isShown = false) {
    this.#queue = this.#queue.then(async () => {
      const plays = decide();
      if (!plays) return;
      try {
        this.now = await preview({ ...this.#start, moves: plays.join(" ") });
        [this.plays, this.error] = [plays, ""];
        this.#shown = isShown ? plays.length : Math.min(this.#shown, plays.length);
      } catch (error) {
        this.error = messageOf(error).replace(/^move \d+ \(.*?\): /, "");
      }
      this.#onChange();
    });
    return this.#queue;
  }
}

/**
 * @param {string} game
 * @param {Record<string, string>} options
 */
export function useTrial(game, options) {
  const redraw = useRedraw();
  const start = useStableValue({ game, options });
  const trial = useMemo(() => new Trial(start, redraw), [start]);
  useEffect(() => trial.reset(), [trial]);
  return trial;
}
