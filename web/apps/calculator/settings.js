// One child's settings.

import { button, checkbox, row } from "../../parts/controls.js";
import { Problem, useAttempt, useRequest } from "../../parts/requests.js";
import { navigate } from "../../parts/router.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { changeChild, getChild, removeChild } from "./api.js";
import { Bar, Deletion } from "./frame.js";
import { words } from "./language.js";

/** @import { ChildView, Operation, Settings } from "./messages.generated" */

/** @type {Record<Operation, string>} */
const SIGNS = { add: "+", subtract: "−", multiply: "×", divide: "÷" };
const OPERATIONS = /** @type {Operation[]} */ (Object.keys(SIGNS));
const USUAL_TOPS = [9, 99];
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

/** @type {<T>(list: T[], item: T) => T[]} */
const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

/** @param {import("./frame.js").ScreenProps} props */
export function SettingsPage({ path: [id = ""], onSwitch }) {
  const { value: child, error } = useRequest(() => getChild(id), [id]);
  return [
    h(Bar, { title: words().settings, back: "/parents", onSwitch }),
    h(Problem, { error }),
    child && h(Form, { child }),
  ];
}

/** @param {{ child: ChildView }} props */
function Form({ child }) {
  const [[name, setName], [settings, setSettings]] = [useState(child.name), useState(child.settings)];
  const [isOwnRange, setOwnRange] = useState(settings.from > 0 || !USUAL_TOPS.includes(settings.to));
  const [work, text] = [useAttempt(), words()];
  const change = (/** @type {Partial<Settings>} */ part) => setSettings({ ...settings, ...part });
  const andLeave = (/** @type {() => Promise<unknown>} */ request) =>
    work.attempt(() => request().then(() => navigate("/calculator/parents")));

  /**
   * @type {(key: "questions" | "from" | "to", min: number, max: number) => import("../../vendor/preact").JSX.Element}
   */
  const number = (key, min, max) => {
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
    andLeave(() => changeChild(child.id, name, settings));
  };
  return h(
    "form",
    { class: "sheet fields", onSubmit },
    row(
      text.name,
      h("input", { type: "text", value: name, onInput: ({ currentTarget }) => setName(currentTarget.value) }),
    ),
    number("questions", 1, 100),
    group(text.operations, OPERATIONS.map(operation), text.mixed),
    group(
      text.range,
      [USUAL_TOPS.map(usualRange), button(text.ownRange, () => setOwnRange(true), { "aria-pressed": isOwnRange })],
      text.rangeNote,
    ),
    isOwnRange && [number("from", 0, 999), number("to", 0, 999)],
    settings.operations.some((one) => one === "multiply" || one === "divide") &&
      group(text.tables, TABLES.map(table), text.tablesNote),
    checkbox(text.over100, settings.over_100, () => change({ over_100: !settings.over_100 })),
    child.exam?.question && h("small", null, text.endsExam),
    h(Problem, { error: work.error }),
    h(
      "div",
      { class: "buttons" },
      h("button", { type: "submit", class: "primary" }, text.save),
      h(Deletion, {
        label: text.removeChild,
        warning: text.removeChildWarning(child.name),
        onConfirm: () => andLeave(() => removeChild(child.id)),
      }),
    ),
  );
}
