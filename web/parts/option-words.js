// Options, their values and their errors, in the words of a form.

import { capitalised } from "./requests.js";

/** @import { NamedValue, OptionSpec } from "../messages.generated" */

/** @param {string} word */
const spelledOut = (word) => capitalised(word.replaceAll(/[-_]/g, " "));

/** @param {OptionSpec} spec */
export const labelOf = (spec) => spec.form.label ?? spelledOut(spec.name);

/** @type {(spec: OptionSpec, value: string) => NamedValue | undefined} */
export const namedValue = (spec, value) =>
  spec.form.values.find((named) => named.value.toLowerCase() === value.toLowerCase());

/** @type {(spec: OptionSpec, value: string) => string} */
export const valueLabel = (spec, value) =>
  namedValue(spec, value)?.label ?? (spec.type === "choice" ? spelledOut(value) : value);

/** @type {(options: Record<string, string>, specs?: OptionSpec[]) => string[]} */
export const describeOptions = (options, specs) =>
  Object.entries(options).map(([name, value]) => {
    const spec = specs?.find((spec) => spec.name === name);
    return spec ? `${labelOf(spec)}: ${valueLabel(spec, value)}` : `${name}: ${value}`;
  });

/**
 * Rewrites the server's `option size` and `board=hex` with the labels that the form shows.
 * @param {string} message
 * @param {OptionSpec[]} specs
 */
export function inFormWords(message, specs) {
  /** @param {string} name */
  const find = (name) => specs.find((spec) => spec.name === name);
  return message
    .replaceAll(/\boptions? ([\w-]+)(?: and ([\w-]+))?/g, (whole, one, other) => {
      const named = [one, other].filter(Boolean).map(find);
      return named.every((spec) => spec !== undefined) ? named.map(labelOf).join(" and ") : whole;
    })
    .replaceAll(/\b([\w-]+)=(\S*[^\s:,])/g, (whole, name, value) => {
      const spec = find(name);
      return spec ? `${labelOf(spec)} “${valueLabel(spec, value)}”` : whole;
    });
}
