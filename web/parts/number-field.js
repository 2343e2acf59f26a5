// Boxes for numbers. They are text boxes, since a browser's number box silently reads "8 9" as 89.

import { useId, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "./controls.js";
import { Icon, IconButton } from "./icons.js";

/** @import { ComponentChild } from "../vendor/preact" */

/**
 * @typedef {object} NumberProps
 * @property {string} value Empty if there is none.
 * @property {string} label
 * @property {{ min: number, max: number }} range
 * @property {boolean} [takesFractions]
 * @property {boolean} [isRequired] Otherwise emptying the box gives an empty value.
 * @property {boolean} [isBare] Leaves out the buttons that step it.
 * @property {{ id?: string, placeholder?: string, "aria-describedby"?: string }} [input]
 * @property {(value: string) => void} onChange
 */

/**
 * Text that is not a number in range is never passed on. It stays in the box, and stops the form.
 * @param {NumberProps} props
 */
export function NumberField({ value, label, range, takesFractions, isRequired, isBare, input, onChange }) {
  const { min, max } = range;
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  const faultId = useId();
  const [typed, setTyped] = useState(/** @type {{ text: string, over: string } | null} */ (null));
  const [hasFocus, setHasFocus] = useState(false);
  const pattern = takesFractions ? /^-?(\d+\.?\d*|\.\d+)$/ : /^-?\d+$/;
  /** @param {string} text */
  const fits = (text) => (text ? pattern.test(text) && Number(text) >= min && Number(text) <= max : !isRequired);
  const text = typed && (hasFocus || typed.over === value) ? typed.text : null;
  const bounds = `from ${min.toLocaleString("en")} to ${max.toLocaleString("en")}`;
  const fault = text === null || fits(text.trim()) ? "" : `Type one ${takesFractions ? "" : "whole "}number ${bounds}.`;
  // More digits may yet bring it into range.
  const isUnfinished = hasFocus && Number(text) < min;
  useLayoutEffect(() => box.current?.setCustomValidity(fault), [fault]);

  const number = value === "" || Number.isNaN(Number(value)) ? undefined : Number(value);
  /** @param {number} by */
  const step = (by) => {
    setTyped(null);
    onChange(String(number === undefined ? min : Math.min(max, Math.max(min, Number((number + by).toFixed(9))))));
  };
  /** @type {(name: "plus" | "minus", verb: string, by: number, disabled: boolean) => ComponentChild} */
  const stepper = (name, verb, by, disabled) =>
    !isBare &&
    button(h(Icon, { name }), () => step(by), {
      "aria-label": `${verb} ${label}`,
      disabled,
      tabIndex: -1,
      ...{ "data-repeats": true },
    });
  return [
    h(
      "span",
      { class: isBare ? "stepper bare" : "stepper" },
      stepper("minus", "Decrease", -1, number === min),
      h("input", {
        ...input,
        ref: box,
        type: "text",
        role: "spinbutton",
        inputMode: min < 0 ? "text" : takesFractions ? "decimal" : "numeric",
        autocomplete: "off",
        value: text ?? value,
        "aria-label": label,
        "aria-valuemin": min,
        "aria-valuemax": max,
        "aria-valuenow": number,
        "aria-invalid": Boolean(fault),
        "aria-errormessage": fault && !isUnfinished ? faultId : undefined,
        onFocus: () => {
          setHasFocus(true);
          if (text === null) setTyped(null);
        },
        onBlur: () => {
          setHasFocus(false);
          setTyped(fault && text !== null ? { text, over: value } : null);
        },
        onInput: ({ currentTarget: { value: text } }) => {
          setTyped({ text, over: value });
          if (fits(text.trim())) onChange(text.trim() && String(Number(text)));
        },
        onKeyDown: (event) => {
          if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
          event.preventDefault();
          step(event.key === "ArrowUp" ? 1 : -1);
        },
      }),
      stepper("plus", "Increase", 1, number === max),
    ),
    fault && !isUnfinished && h("small", { id: faultId, class: "fault", role: "alert" }, fault),
  ];
}

/**
 * A value that is a list of whole numbers, with a box for each.
 * @param {Pick<NumberProps, "value" | "label" | "input" | "onChange"> &
 *   { list: import("../messages.generated").NumberList }} props
 */
export function NumberList({ value, label, list, input, onChange }) {
  const numbers = value.trim().split(/[\s,]+/);
  /** @param {string[]} numbers */
  const set = (numbers) => onChange(numbers.join(","));
  const repeats = { "data-repeats": true };
  return [
    numbers.map((number, index) =>
      h(NumberField, {
        value: number,
        label: index === 0 ? label : `${label}, number ${index + 1}`,
        range: list,
        isRequired: numbers.length > 1,
        isBare: true,
        input: index === 0 ? input : undefined,
        onChange: (next) => set(numbers.with(index, next)),
      }),
    ),
    numbers.length > 1 &&
      h(IconButton, {
        name: "erase",
        label: `Remove the last ${list.item} from ${label}`,
        onClick: () => set(numbers.slice(0, -1)),
        ...repeats,
      }),
    value !== "" &&
      button([h(Icon, { name: "plus" }), list.item], () => set([...numbers, ...numbers.slice(-1)]), {
        class: "quiet add",
        "aria-label": `Add ${list.item} to ${label}`,
        ...repeats,
      }),
  ];
}
