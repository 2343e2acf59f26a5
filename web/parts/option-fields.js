// A game's options as the rows of a form, for a new game and for a study alike.

import { useId, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { WayBack } from "./confirm.js";
import { button } from "./controls.js";
import { IconButton } from "./icons.js";
import { choicesOf, OptionControl } from "./option-control.js";
import { useOptionValues } from "./option-values.js";
import { labelOf, namedValue } from "./option-words.js";

/** @import { GameInfo, OptionSpec } from "../messages.generated" */
/** @import { ComponentChildren } from "../vendor/preact" */
/** @import { Chosen } from "./option-values.js" */

/** @typedef {{ by: OptionSpec, cleared: OptionSpec[], before: Chosen }} Reset */

/** @param {OptionSpec[]} specs */
const listed = (specs) => new Intl.ListFormat("en-GB").format(specs.map(labelOf));

/**
 * `children` go between the basic options and the rest. With `canCompare`, an option can be given several values.
 * @param {{ game: GameInfo, chosen: Chosen, canCompare?: boolean, onChange: (chosen: Chosen) => void,
 *   children?: ComponentChildren }} props
 */
export function OptionFields({ game, chosen, canCompare = false, onChange, children }) {
  const { usualOf, changed, offered, isLoading } = useOptionValues(game, chosen);
  const [reset, setReset] = useState(/** @type {Reset | null} */ (null));
  const advanced = offered.filter((spec) => spec.advanced);
  const [isOpen, setIsOpen] = useState(advanced.some(({ name }) => chosen.has(name)));
  // A box that was shown empty would fill in under the user's typing.
  if (isLoading) return h("small", null, "Loading the options…");

  /** @type {(spec: OptionSpec, values: string[]) => void} */
  const change = (spec, values) => {
    const { next, cleared } = changed(spec, values);
    if (cleared.length > 0) setReset({ by: spec, cleared, before: chosen });
    onChange(next);
  };
  /** @param {Reset} reset */
  const wayBack = ({ by, cleared, before }) => {
    /** @type {(entry: [string, string[]]) => boolean} */
    const wasTouched = ([name]) => [by, ...cleared].some((spec) => spec.name === name);
    const onBack = () => {
      onChange(new Map([...[...chosen].filter((entry) => !wasTouched(entry)), ...[...before].filter(wasTouched)]));
      setReset(null);
    };
    return h(WayBack, { label: "Undo", onBack }, `This reset ${listed(cleared)}.`);
  };
  /** @param {OptionSpec} spec */
  const row = (spec) =>
    h(
      OptionRow,
      {
        key: spec.name,
        spec,
        given: chosen.get(spec.name) ?? [""],
        usual: usualOf(spec.name),
        isOverridden: spec.form.replaces.some((name) => chosen.has(name)),
        canCompare,
        onChange: (values) => change(spec, values),
      },
      reset?.by === spec && wayBack(reset),
    );
  return [
    offered.filter((spec) => !spec.advanced).map(row),
    children,
    advanced.length > 0 &&
      h(
        "details",
        {
          open: isOpen,
          onToggle: ({ newState }) => setIsOpen(newState === "open"),
          // The browser cannot point at a box that stops the form while it is hidden.
          onInvalidCapture: ({ currentTarget }) => currentTarget.setAttribute("open", ""),
        },
        h("summary", null, "More options"),
        h("div", { class: "fields" }, advanced.map(row)),
      ),
  ];
}

/**
 * @param {{ spec: OptionSpec, given: string[], usual: string | null, isOverridden: boolean, canCompare: boolean,
 *   onChange: (values: string[]) => void, children?: ComponentChildren }} props
 */
function OptionRow({ spec, given, usual, isOverridden, canCompare, onChange, children }) {
  const id = useId();
  const label = labelOf(spec);
  const values = given.map((value) => value || (usual ?? ""));
  const [first = ""] = values;
  const ownCaption = values.length === 1 && namedValue(spec, first)?.caption;
  const caption =
    (ownCaption && (isOverridden ? `Before your changes: ${ownCaption}` : ownCaption)) ||
    (spec.form.caption ?? spec.help);
  const another = canCompare ? anotherValue(spec, values) : undefined;

  /** @type {(value: string, index: number) => ComponentChildren} */
  const line = (value, index) =>
    h(
      "div",
      { class: "value" },
      index > 0 && h("span", { class: "or" }, "or"),
      h(
        "div",
        { class: "control" },
        h(OptionControl, {
          spec,
          value,
          label: index === 0 ? label : `${label}, value ${index + 1}`,
          blank: usual === null ? "Varies" : undefined,
          ids: { id: index === 0 ? id : undefined, "aria-describedby": caption ? `${id}-caption` : undefined },
          onChange: (value) => onChange(given.with(index, value)),
        }),
      ),
      values.length > 1 &&
        h(IconButton, {
          name: "close",
          label: `Remove value ${index + 1} of ${label}`,
          onClick: () => onChange(given.toSpliced(index, 1)),
        }),
    );
  return h(
    "div",
    { class: "row option" },
    h("label", { for: id }, label, ownCaption && isOverridden && h("small", null, " with changes")),
    h("div", { class: "values" }, values.map(line)),
    another !== undefined &&
      button("Compare", () => onChange([...values, another]), {
        class: "compare",
        "aria-label": `Compare another value of ${label}`,
      }),
    caption && h("small", { id: `${id}-caption` }, caption),
    children,
  );
}

/**
 * A value to compare with those listed, unless they are all that there are.
 * @param {OptionSpec} spec
 * @param {string[]} values
 */
function anotherValue(spec, values) {
  const choices = choicesOf(spec);
  if (choices.length > 0) return choices.find((choice) => !values.includes(choice));
  const range = "min" in spec ? spec : spec.form.list;
  const last = Number(values.at(-1) || Number.NaN);
  if (!range || Number.isNaN(last)) return "";
  const nearby = values.flatMap((_, index) => [last + index + 1, last - index - 1]);
  return nearby
    .filter((next) => next >= range.min && next <= range.max && !values.includes(String(next)))[0]
    ?.toString();
}
