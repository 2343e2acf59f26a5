// The state of an exam in progress, driven by the child's key presses.

import { messageOf } from "../../parts/requests.js";
import { getChild, sendAnswer } from "./api.js";

/** @import { ChildView, Marked } from "./messages.generated" */

/** The largest answer is 999 × 999. */
const MAX_ANSWER_DIGITS = 6;

export class ExamSession {
  typed = "";
  /** @type {"" | "empty" | "right" | "miss"} */
  mood = "";
  /** After a miss: the question with its answer, until the child goes on. */
  solved = "";
  error = "";
  /** Keys pressed while the server is marking an answer. @type {string[] | null} */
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
    else if (key !== "enter") this.typed = String(Number((this.typed + key).slice(0, MAX_ANSWER_DIGITS)));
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
    // Replay the keys typed ahead only after a right answer. After a miss they would dismiss the correction.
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
