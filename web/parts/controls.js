// Small controls that forms share.

import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { ComponentChildren, JSX } from "../vendor/preact" */

/**
 * @type {(label: ComponentChildren, onClick: () => unknown,
 *   more?: import("../vendor/preact").ButtonHTMLAttributes<HTMLButtonElement> & { "data-repeats"?: boolean }) => JSX.Element}
 */
export const button = (label, onClick, more = {}) => h("button", { type: "button", onClick, ...more }, label);

/** @type {(label: string, ...control: ComponentChildren[]) => JSX.Element} */
export const row = (label, ...control) => h("label", { class: "row" }, h("span", null, label), ...control);

/** @type {(label: ComponentChildren, checked: boolean, onChange: () => unknown) => JSX.Element} */
export const checkbox = (label, checked, onChange) =>
  h("label", { class: "checkbox" }, h("input", { type: "checkbox", checked, onChange }), label);

/**
 * @template {string | number} T
 * @param {{ choices: [value: T, label: string][], value: T, label?: string, disabled?: boolean,
 *   onChoose: (value: T) => unknown }} props
 */
function Choice({ choices, value, label, disabled, onChoose }) {
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const onChange = ({ currentTarget }) => {
    const [chosen] = choices[currentTarget.selectedIndex] ?? [];
    if (chosen !== undefined) onChoose(chosen);
  };
  const options = choices.map(([value, label]) => h("option", { value }, label));
  return h("select", { value, disabled, "aria-label": label, onChange }, options);
}

/** @template {string | number} T @param {Parameters<typeof Choice<T>>[0]} props */
export const choice = (props) =>
  h(Choice, /** @type {Parameters<typeof Choice>[0]} */ (/** @type {unknown} */ (props)));

/**
 * @param {{ value: number, range: [number, number], label?: string, spoken?: string,
 *   onSlide: (value: number) => unknown }} props
 */
export function Slider({ value, range: [min, max], label, spoken, onSlide }) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onInput = ({ currentTarget }) => onSlide(currentTarget.valueAsNumber);
  return h("input", { type: "range", min, max, value, "aria-label": label, "aria-valuetext": spoken, onInput });
}

/**
 * A text field that follows `value` until the user types in it. If `onEnter` refuses the text, the text stays.
 * @param {{ value: string, label?: string, onEnter: (text: string) => Promise<boolean> | boolean }} props
 */
export function Entry({ value, label, onEnter }) {
  const [typed, setTyped] = useState(/** @type {{ text: string, over: string } | null} */ (null));
  const [hasFocus, setHasFocus] = useState(false);
  const text = typed && (hasFocus || typed.over === value) ? typed.text : value;
  return h("input", {
    type: "text",
    value: text,
    spellcheck: false,
    autocapitalize: "off",
    "aria-label": label,
    onFocus: () => {
      setHasFocus(true);
      setTyped({ text, over: value });
    },
    onBlur: () => {
      setHasFocus(false);
      if (typed?.text === typed?.over) setTyped(null);
    },
    onInput: ({ currentTarget }) => setTyped({ text: currentTarget.value, over: value }),
    onChange: async ({ currentTarget }) => (await onEnter(currentTarget.value)) && setTyped(null),
  });
}
