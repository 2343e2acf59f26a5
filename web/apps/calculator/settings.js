// One child's settings.

import { button, checkbox, row } from "../../parts/controls.js";
import { useAttempt, useRequest } from "../../parts/requests.js";
import { navigate, navigateAfter } from "../../parts/router.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { changeChild, getChild, isStale, removeChild } from "./api.js";
import { areSame, haveSameSettings, merged } from "./changes.js";
import { Bar, Deletion, Problem, useQuestion } from "./frame.js";
import { language, words } from "./language.js";

/** @import { ChildView, Operation, Settings } from "./messages.generated" */

const PARENTS = "/calculator/parents";
/** @type {Record<Operation, string>} */
const SIGNS = { add: "+", subtract: "−", multiply: "×", divide: "÷" };
const OPERATIONS = /** @type {Operation[]} */ (Object.keys(SIGNS));
const USUAL_TOPS = [9, 99];
/** The least and the most of each number in the form. */
const BOUNDS = /** @type {const} */ ({ questions: [1, 100], from: [0, 999], to: [0, 999] });
const NUMBERS = /** @type {(keyof typeof BOUNDS)[]} */ (Object.keys(BOUNDS));
const TABLES = Array.from({ length: 12 }, (_, at) => at + 1);

/** @param {Settings} settings */
export const summary = ({ operations, from, to, tables, over_100 }) =>
  [
    operations.map((one) => SIGNS[one]).join(" "),
    `${from}–${to}`,
    tables.map((table) => `×${table}`).join(" "),
    over_100 && "> 100",
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Settings} settings */
export const fullSummary = (settings) => `${summary(settings)} · ${words().questions}: ${settings.questions}`;

/** @param {Settings} settings */
const hasOwnRange = ({ from, to }) => from !== 0 || !USUAL_TOPS.includes(to);

/** The browser could check these, but would speak its own language. @param {Settings} settings */
function checkNumbers(settings) {
  for (const key of NUMBERS) {
    const [value, [min, max]] = [settings[key], BOUNDS[key]];
    if (!Number.isInteger(value) || value < min || value > max)
      throw new Error(words().badNumber(words()[key], min, max));
  }
}

/** @type {<T>(list: T[], item: T) => T[]} */
const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

/** @param {import("./frame.js").ScreenProps} props */
export function SettingsPage({ path: [id = ""], onSwitch }) {
  const { value: child, error } = useRequest(() => getChild(id), [id, language()]);
  return [
    h(Bar, { title: words().settings, back: "/parents", onSwitch }),
    h(Problem, { error }),
    child && h(Form, { first: child }),
  ];
}

/** @param {{ first: ChildView }} props */
function Form({ first }) {
  // The child as this form last saw it in the server.
  const [child, setChild] = useState(first);
  const [hasCaughtUp, setCaughtUp] = useState(false);
  const [form, setForm] = useState({ name: child.name, settings: child.settings });
  const { name, settings } = form;
  const [wantsOwnRange, setOwnRange] = useState(hasOwnRange(settings));
  const isOwnRange = wantsOwnRange || hasOwnRange(settings);
  const [work, { ask, dialog }, text] = [useAttempt(), useQuestion(), words()];
  const change = (/** @type {Partial<Settings>} */ part) => setForm({ name, settings: { ...settings, ...part } });

  /** Takes in what was saved elsewhere, and keeps what was changed here. @param {ChildView} latest */
  const catchUp = (latest) => {
    if (areSame(latest, form)) return navigate(PARENTS);
    setForm(merged(child, form, latest));
    setChild(latest);
    setCaughtUp(true);
  };
  const save = () =>
    navigateAfter(() => changeChild(child, form).then(() => PARENTS)).catch(async (error) => {
      const latest = isStale(error) ? await getChild(child.id) : child;
      if (areSame(latest, child)) throw error;
      catchUp(latest);
    });
  const checkAndSave = async () => {
    checkNumbers(settings);
    // An exam may have begun since the form was opened.
    const latest = await getChild(child.id);
    if (!areSame(latest, child)) return catchUp(latest);
    if (!latest.exam?.question || haveSameSettings(latest, form)) return save();
    const detail = text.endExamWarning(latest.name);
    ask({ title: text.endExam, detail, yes: text.saveAndEnd, onYes: () => work.attempt(save) });
  };

  /** @param {keyof typeof BOUNDS} key */
  const number = (key) => {
    const [min, max] = BOUNDS[key];
    /** @param {{ currentTarget: HTMLInputElement }} event */
    const onInput = ({ currentTarget }) => change({ [key]: currentTarget.valueAsNumber });
    const value = Number.isNaN(settings[key]) ? "" : settings[key];
    return row(text[key], h("input", { type: "number", required: true, min, max, value, onInput }));
  };
  /**
   * @type {(legend: string, choices: import("../../vendor/preact").ComponentChildren, note: string) =>
   *   import("../../vendor/preact").JSX.Element}
   */
  const group = (legend, choices, note) =>
    h("fieldset", null, h("legend", null, legend), h("div", { class: "buttons" }, choices), h("small", null, note));
  /** @param {Operation} one */
  const operation = (one) =>
    checkbox(`${text.operation[one]} ${SIGNS[one]}`, settings.operations.includes(one), () =>
      change({ operations: toggled(settings.operations, one) }),
    );
  /** @param {number} to */
  const usualRange = (to) => {
    const choose = () => {
      setOwnRange(false);
      change({ from: 0, to });
    };
    return button(`0–${to}`, choose, { "aria-pressed": !isOwnRange && settings.to === to });
  };
  /** @param {number} one */
  const table = (one) =>
    button(`×${one}`, () => change({ tables: toggled(settings.tables, one) }), {
      "aria-pressed": settings.tables.includes(one),
    });
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    work.attempt(checkAndSave);
  };
  return h(
    "form",
    { class: "sheet fields", noValidate: true, onSubmit },
    row(
      text.name,
      h("input", {
        type: "text",
        value: name,
        onInput: ({ currentTarget }) => setForm({ name: currentTarget.value, settings }),
      }),
    ),
    number("questions"),
    group(text.operations, OPERATIONS.map(operation), text.mixed),
    group(
      text.range,
      [USUAL_TOPS.map(usualRange), button(text.ownRange, () => setOwnRange(true), { "aria-pressed": isOwnRange })],
      text.rangeNote,
    ),
    isOwnRange && [number("from"), number("to")],
    settings.operations.some((one) => one === "multiply" || one === "divide") &&
      group(text.tables, TABLES.map(table), text.tablesNote),
    checkbox(text.over100, settings.over_100, () => change({ over_100: !settings.over_100 })),
    hasCaughtUp &&
      h(
        "p",
        { class: "notice", role: "alert" },
        text.changedElsewhere,
        h("br", null),
        h("bdi", null, child.name),
        ` · ${fullSummary(child.settings)}`,
      ),
    h(Problem, { error: work.error }),
    h(
      "div",
      { class: "buttons" },
      h("button", { type: "submit", class: "primary" }, text.save),
      h(Deletion, {
        label: text.removeChild,
        warning: text.removeChildWarning(child.name),
        onConfirm: () => work.attempt(() => navigateAfter(() => removeChild(child.id).then(() => PARENTS))),
      }),
    ),
    dialog,
  );
}
