// An exam as a child's key presses change it.

import { messageOf } from "../../parts/requests.js";
import { getChild, sendAnswer } from "./api.js";

/** @import { ChildView, Marked } from "./messages.generated" */

/** Of 999 × 999. */
const LONGEST_ANSWER = 6;

export class Sitting {
  typed = "";
  /** @type {"" | "empty" | "right" | "miss"} */
  mood = "";
  /** After a miss: the question with its answer, until the child goes on. */
  solved = "";
  error = "";
  /** Keys pressed while an answer is with the server. @type {string[] | null} */
  #waiting = null;

  /** @param {ChildView} child @param {(marked?: Marked) => void} onChange */
  constructor(child, onChange) {
    this.child = child;
    this.onChange = onChange;
  }

  /** @param {string} key A digit, "backspace" or "enter". */
  press(key) {
    if (this.#waiting) this.#waiting.push(key);
    else if (this.solved) this.#goOn(key);
    else if (this.child.exam?.question) this.#edit(key);
    this.onChange();
  }

  /** @param {string} key */
  #goOn(key) {
    if (key === "enter") this.solved = this.mood = "";
  }

  /** @param {string} key */
  #edit(key) {
    if (key === "backspace") this.typed = this.typed.slice(0, -1);
    else if (key !== "enter") this.typed = String(Number((this.typed + key).slice(0, LONGEST_ANSWER)));
    else if (this.typed) this.#submit();
    this.mood = key === "enter" && !this.typed ? "empty" : "";
  }

  async #submit() {
    const waiting = /** @type {string[]} */ ([]);
    this.#waiting = waiting;
    const marked = await this.#mark().catch((error) => {
      this.error = messageOf(error);
    });
    this.#waiting = null;
    this.onChange(marked ?? undefined);
    // Keys that were meant for the next question must not sweep a correction away.
    if (marked?.is_right) for (const key of waiting) if (key !== "enter" || this.typed) this.press(key);
  }

  async #mark() {
    const marked = await sendAnswer(this.child, this.typed).catch((error) => {
      // Another window has answered, or this one did and the reply was lost.
      if (error.status !== 409) throw error;
    });
    this.child = marked?.child ?? (await getChild(this.child.id));
    this.typed = this.error = "";
    if (marked) [this.mood, this.solved] = marked.is_right ? ["right", ""] : ["miss", marked.solved];
    return marked;
  }
}
