// The two ways to guard what a person made: ask first, or offer a way back afterwards.

import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "./controls.js";
import { Dialog } from "./dialog.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [detail] What would be lost.
 * @property {string} yes The label of the button that goes ahead.
 * @property {string} [no]
 * @property {string} [closeLabel]
 * @property {() => unknown} onYes
 */

/** For what cannot be undone. Put `dialog` anywhere on the screen, and call `ask` in place of the action. */
export function useConfirm() {
  const [question, ask] = useState(/** @type {Question | null} */ (null));
  const close = () => ask(null);
  const goAhead = () => {
    close();
    question?.onYes();
  };
  const no = question?.no ?? "Cancel";
  const dialog =
    question &&
    h(
      Dialog,
      { title: question.title, closeLabel: question.closeLabel, onClose: close },
      h(
        "div",
        { class: "fields" },
        question.detail && h("p", null, question.detail),
        h("div", { class: "buttons" }, button(question.yes, goAhead, { class: "primary" }), button(no, close)),
      ),
    );
  return { ask, dialog };
}

/**
 * Says what was just replaced or dropped, with a button that brings it back.
 * @param {{ label: string, onBack: () => unknown, children?: import("../vendor/preact").ComponentChildren }} props
 */
export function WayBack({ label, onBack, children }) {
  return h("div", { class: "notice buttons", role: "status" }, h("p", null, children), button(label, onBack));
}
