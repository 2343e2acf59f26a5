// The state of an exam in progress, driven by the child's key presses.
//
// A key counts only if the child could have seen what it applies to. So keys are ignored while an answer is being
// marked, and for a moment after anything new appears. An ignored digit prolongs the pause, or else the rest of a
// retyped answer would be given to the next question.

import { messageOf } from "../../parts/requests.js";
import { readStored, writeStored } from "../../parts/storage.js";
import { getChild, isStale, sendAnswer } from "./api.js";

/** @import { ChildView, Marked } from "./messages.generated" */

/** The largest answer is 999 × 999. */
const MAX_ANSWER_DIGITS = 6;
/** In milliseconds: the pauses after a new question, a correction or a grade, and an ignored digit. */
const PAUSES = { question: 350, reading: 800, typing: 1500 };
/** A quicker reply is not worth a notice, which would only flicker. */
const SLOW_REPLY_MILLISECONDS = 300;
/** Names the latest correction that was dismissed, so that a reload does not bring it back. */
const DISMISSED = "calculator.dismissed";

/** @param {ChildView} child */
const correctionId = ({ id, revision }) => `${id}.${revision}`;

export class ExamSession {
  typed = "";
  /** @type {"" | "empty" | "waiting" | "early" | "right" | "miss"} */
  mood = "";
  /** After a miss: the question with its answer, until the child goes on. */
  correction = "";
  error = "";
  #isMarking = false;
  /** The timer that ends the pause, or 0 if there is none. */
  #pause = 0;
  /** Whether the latest key was an ignored digit, so that more of that answer may follow. */
  #isRetyping = false;

  /** @param {ChildView} child @param {(marked?: Marked) => void} onChange */
  constructor(child, onChange) {
    this.child = child;
    this.onChange = onChange;
    this.#show(child);
    // No earlier answer can spill into the first question.
    if (this.correction || child.exam?.result) this.#startPause();
  }

  get isReady() {
    return !this.#isMarking && this.#pause === 0;
  }

  /** @param {string} key A digit, "backspace" or "enter". */
  press(key) {
    if (!this.isReady) this.#ignore(key);
    else if (this.correction) this.#goOn(key);
    else if (this.child.exam?.question) this.#edit(key);
    this.onChange();
  }

  /** @param {string} key */
  #ignore(key) {
    this.#isRetyping = key !== "enter";
    if (this.#isRetyping && !this.#isMarking && !this.correction && !this.error) this.mood = "early";
    this.#startPause();
  }

  #startPause() {
    const isReading = this.correction || this.child.exam?.result;
    const end = () => {
      this.#pause = 0;
      this.#isRetyping = false;
      if (this.mood === "early") this.mood = "";
      this.onChange();
    };
    clearTimeout(this.#pause);
    this.#pause = setTimeout(end, PAUSES[this.#isRetyping ? "typing" : isReading ? "reading" : "question"]);
  }

  /** @param {string} key */
  #goOn(key) {
    if (key !== "enter") return;
    writeStored(DISMISSED, correctionId(this.child));
    this.correction = this.mood = "";
    this.#startPause();
  }

  /** @param {string} key */
  #edit(key) {
    // An answer that could not be sent stays for Enter to send again, but a child may as well type it afresh.
    const kept = this.error ? "" : this.typed;
    this.error = "";
    if (key === "backspace") this.typed = this.typed.slice(0, -1);
    else if (key !== "enter") this.typed = String(Number((kept + key).slice(0, MAX_ANSWER_DIGITS)));
    else if (this.typed) this.#submit();
    this.mood = key === "enter" && !this.typed ? "empty" : "";
  }

  async #submit() {
    this.#isMarking = true;
    const notice = setTimeout(() => {
      this.mood = "waiting";
      this.onChange();
    }, SLOW_REPLY_MILLISECONDS);
    const marked = await this.#mark().catch((error) => {
      [this.mood, this.error] = ["", messageOf(error)];
    });
    clearTimeout(notice);
    this.#isMarking = false;
    this.#startPause();
    this.onChange(marked ?? undefined);
  }

  async #mark() {
    const marked = await sendAnswer(this.child, this.typed).catch((error) => {
      // Another window has answered, or this one did and the reply was lost.
      if (!isStale(error)) throw error;
    });
    this.#show(marked?.child ?? (await getChild(this.child.id)));
    if (marked?.is_right) this.mood = "right";
    return marked;
  }

  /** @param {ChildView} child */
  #show(child) {
    this.child = child;
    this.typed = "";
    this.correction = readStored(DISMISSED, "") === correctionId(child) ? "" : (child.exam?.correction ?? "");
    this.mood = this.correction ? "miss" : "";
  }
}
