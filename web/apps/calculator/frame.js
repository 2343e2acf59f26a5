// The parts that Calculator's screens share.

import { useConfirm } from "../../parts/confirm.js";
import { button } from "../../parts/controls.js";
import { Dialog } from "../../parts/dialog.js";
import { Icon } from "../../parts/icons.js";
import { Problem as PlainProblem } from "../../parts/requests.js";
import { navigateAfter, useTitle } from "../../parts/router.js";
import { useLayoutEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { beginExam } from "./api.js";
import { isInLanguage, language, switchLanguage, words } from "./language.js";

/** @import { ComponentChildren, FunctionComponent } from "../../vendor/preact" */
/** @typedef {{ path: string[], onSwitch: () => void }} ScreenProps */

/** A screen that is drawn again when the language is switched. @param {FunctionComponent<ScreenProps>} Screen */
export function translated(Screen) {
  return (/** @type {{ path: string[] }} */ { path }) => {
    const [lang, setLanguage] = useState(language());
    // The window's title and the app's header follow the document's language.
    useLayoutEffect(() => {
      const { documentElement } = document;
      const before = documentElement.lang;
      documentElement.lang = lang;
      return () => {
        documentElement.lang = before;
      };
    }, [lang]);
    const onSwitch = () => {
      switchLanguage();
      setLanguage(language());
    };
    return h("div", { class: "calculator" }, h(Screen, { path, onSwitch }));
  };
}

/** @param {{ title: string, back?: string | null, onSwitch: () => void, children?: ComponentChildren }} props */
export function Bar({ title, back = "", onSwitch, children }) {
  const [isHelping, setHelping] = useState(false);
  const text = words();
  useTitle(title);
  // A click must not take the focus, or Enter would press the button again instead of answering.
  const onMouseDown = (/** @type {MouseEvent} */ event) => event.preventDefault();
  return [
    h(
      "div",
      { class: "calculator-bar", onMouseDown },
      back !== null &&
        h(
          "a",
          { class: "button quiet", href: `/calculator${back}`, "aria-label": text.back },
          h(Icon, { name: "back" }),
        ),
      h("h1", null, title),
      children,
      button(text.otherLanguage, onSwitch, { class: "quiet", lang: language() === "ru" ? "en" : "ru" }),
      button(text.help, () => setHelping(true), { class: "quiet" }),
    ),
    isHelping &&
      h(
        Dialog,
        { title: text.help, closeLabel: text.close, onClose: () => setHelping(false) },
        h(
          "div",
          { class: "prose" },
          text.helpTopics.map(([topic, words]) => [h("h2", null, topic), h("p", null, words)]),
          h("p", { class: "credit" }, text.credit),
        ),
      ),
  ];
}

/**
 * An error. One that came before the language was switched cannot be translated, so general words stand in for it.
 * @param {{ error: string | undefined }} props
 */
export const Problem = ({ error }) =>
  h(PlainProblem, { error: !error || isInLanguage(error) ? error : words().failed });

/** `useConfirm`, in the chosen language. */
export function useQuestion() {
  const { ask, dialog } = useConfirm();
  /** @type {(question: import("../../parts/confirm.js").Question) => void} */
  const askInLanguage = (question) => ask({ no: words().cancel, closeLabel: words().close, ...question });
  return { ask: askInLanguage, dialog };
}

/**
 * A delete button that first asks for confirmation.
 * @param {{ label: string, warning: string, onConfirm: () => void }} props
 */
export function Deletion({ label, warning, onConfirm }) {
  const { ask, dialog } = useQuestion();
  return [button(label, () => ask({ title: label, detail: warning, yes: words().delete, onYes: onConfirm })), dialog];
}

/** @param {{ label: string, action: string, onName: (name: string) => void }} props */
export function NameForm({ label, action, onName }) {
  const [name, setName] = useState("");
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onName(name);
  };
  const input = h("input", {
    type: "text",
    value: name,
    autocomplete: "off",
    onInput: ({ currentTarget }) => setName(currentTarget.value),
  });
  return h(
    "form",
    { class: "calculator-name", onSubmit },
    h("label", null, h("span", null, label), input),
    h("button", { type: "submit", class: "primary go" }, action),
  );
}

/** @param {number} id */
export const startExam = (id) => navigateAfter(() => beginExam(id).then(() => `/calculator/exam/${id}`));
