// The control for one value of an option. Which one it is follows from what the option says of itself.

import { useId, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { NumberField, NumberList } from "./number-field.js";
import { namedValue, valueLabel } from "./option-words.js";

/** @import { OptionSpec } from "../messages.generated" */

/**
 * @typedef {object} ControlProps
 * @property {OptionSpec} spec
 * @property {string} value Empty if the option is unset.
 * @property {string} label
 * @property {string} [blank] What an empty value means, in place of the option's own word for it.
 * @property {{ id?: string, "aria-describedby"?: string }} ids
 * @property {(value: string) => void} onChange
 */

/** Choices that are more than this, or longer, go in a menu. */
const [MAX_BUTTONS, MAX_BUTTON_CHARS] = [3, 30];

/** The values to pick from, or none if the value is typed. @param {OptionSpec} spec */
export function choicesOf(spec) {
  if (spec.type === "choice") return spec.choices;
  return spec.form.values.map(({ value }) => value).filter(Boolean);
}

/** @param {ControlProps} props */
export function OptionControl(props) {
  const { spec, value, label, ids, onChange } = props;
  const unset = namedValue(spec, "")?.label;
  const input = { ...ids, placeholder: props.blank ?? unset };
  const choices = choicesOf(spec);
  if (choices.length > 0) {
    const chosen = choices.find((choice) => choice.toLowerCase() === value.toLowerCase()) ?? value;
    const labels = choices.map((choice) => valueLabel(spec, choice));
    const isAlwaysSet = unset === undefined && !props.blank && (chosen === "" || choices.includes(chosen));
    const isShort = choices.length <= MAX_BUTTONS && labels.join("").length <= MAX_BUTTON_CHARS;
    if (isAlwaysSet && choices.toSorted().join() === "no,yes") return h(Switch, { ...props, value: chosen });
    return h(isAlwaysSet && isShort ? Buttons : Menu, { ...props, value: chosen });
  }
  if (spec.form.list) return h(NumberList, { value, label, list: spec.form.list, input, onChange });
  if ("min" in spec)
    return h(NumberField, { value, label, range: spec, takesFractions: spec.type === "number", input, onChange });
  return h(TextField, { ...props, ids: input });
}

/** @param {ControlProps} props */
function Switch({ value, label, ids, onChange }) {
  const checked = value === "yes";
  const toggle = () => onChange(checked ? "no" : "yes");
  return h("input", { ...ids, type: "checkbox", role: "switch", "aria-label": label, checked, onChange: toggle });
}

/** @param {ControlProps} props */
function Buttons({ spec, value, label, ids, onChange }) {
  const name = useId();
  return h(
    "div",
    { class: "segments", role: "radiogroup", "aria-label": label, "aria-describedby": ids["aria-describedby"] },
    choicesOf(spec).map((choice) =>
      h(
        "label",
        null,
        h("input", { type: "radio", name, checked: choice === value, onChange: () => onChange(choice) }),
        valueLabel(spec, choice),
      ),
    ),
  );
}

/** @param {ControlProps} props */
function Menu({ spec, value, label, blank, ids, onChange }) {
  const unset = blank ?? namedValue(spec, "")?.label;
  const values = new Set([...(unset === undefined ? [] : [""]), ...choicesOf(spec), value]);
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const onChoose = ({ currentTarget }) => onChange(currentTarget.value);
  const options = [...values].map((value) =>
    h("option", { value }, value ? valueLabel(spec, value) : (unset ?? "Not set")),
  );
  return h("select", { ...ids, "aria-label": label, value, onChange: onChoose }, options);
}

/** While it has the focus it keeps what was typed, so that it can be emptied. @param {ControlProps} props */
function TextField({ value, label, ids, onChange }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  return h("input", {
    ...ids,
    type: "text",
    spellcheck: false,
    autocapitalize: "off",
    "aria-label": label,
    value: typed ?? value,
    onBlur: () => setTyped(null),
    onInput: ({ currentTarget }) => {
      setTyped(currentTarget.value);
      onChange(currentTarget.value.trim());
    },
  });
}
