// The values that a form's options have: those that were chosen, and those that follow from them.

import { getUsualValues } from "../api.js";
import { useStableValue } from "./hooks.js";
import { useRequest } from "./requests.js";

/** @import { GameInfo, OptionSpec } from "../messages.generated" */

/**
 * The options that were given, each with one value or, in a study, several. An empty value leaves it unset.
 * @typedef {Map<string, string[]>} Chosen
 */

/** Each option's first value. @type {(chosen: Iterable<[string, string[]]>) => Record<string, string>} */
export const firstValues = (chosen) =>
  Object.fromEntries([...chosen].flatMap(([name, [value]]) => (value ? [[name, value]] : [])));

/**
 * What each option would be if it were not given: empty for unset, or null if that differs between combinations.
 * @param {GameInfo} game
 * @param {[string, string[]][]} chosen
 */
async function askUsualValues(game, chosen) {
  // No option of a rule file follows from another.
  if (game.has_rules) return { chosen, usual: new Map(game.options.map((spec) => [spec.name, spec.default ?? ""])) };
  // Each further value is tried with the first of the others, which is enough to see what depends on it.
  const further = chosen.flatMap(([name, values]) =>
    values.slice(1).map((value) => new Map(chosen).set(name, [value])),
  );
  const answers = await Promise.all([chosen, ...further].map((one) => getUsualValues(game.name, firstValues(one))));
  const usual = game.options.map(({ name }) => {
    const [value = "", ...others] = answers.map((answer) => answer.get(name) ?? "");
    return /** @type {const} */ ([name, others.every((other) => other === value) ? value : null]);
  });
  return { chosen, usual: new Map(usual) };
}

/** @type {(chosen: Iterable<[string, string[]]>, name: string) => string} */
const othersThan = (chosen, name) => JSON.stringify([...chosen].filter(([other]) => other !== name));

/**
 * @param {GameInfo} game
 * @param {Chosen} chosen
 */
export function useOptionValues(game, chosen) {
  const entries = useStableValue([...chosen]);
  const { value: answer, error } = useRequest(() => askUsualValues(game, entries), [game, entries]);
  /** @param {string} name */
  const defaultOf = (name) => game.options.find((spec) => spec.name === name)?.default ?? "";
  /** @param {string} name */
  const usualOf = (name) => (answer ? (answer.usual.get(name) ?? null) : defaultOf(name));
  /** @type {(spec: OptionSpec, chosen: Chosen) => boolean} */
  const applies = ({ form: { only_with } }, chosen) =>
    only_with.length === 0 || only_with.some((name) => chosen.get(name)?.some(Boolean) || usualOf(name) !== "");

  /**
   * The options after one is changed, and those that had to make way for it.
   * @param {OptionSpec} spec
   * @param {string[]} values
   */
  const changed = ({ name, form }, values) => {
    const next = new Map(chosen).set(name, values);
    /** @type {OptionSpec[]} */
    const cleared = [];
    // In a study, neither adding a value nor removing one resets anything.
    const isPicked = values.length === 1 && values[0] !== "" && (chosen.get(name)?.length ?? 1) === 1;
    for (const other of game.options) {
      const isReplaced = isPicked && form.replaces.includes(other.name);
      const isOrphaned = other.form.only_with.includes(name) && !applies(other, next);
      if (next.get(other.name)?.length === 1 && (isReplaced || isOrphaned)) {
        next.delete(other.name);
        cleared.push(other);
      }
    }
    // A value that it would have anyway is left out, so that it goes on following the other options.
    const isCurrent = answer && othersThan(answer.chosen, name) === othersThan(next, name);
    const usual = isCurrent ? usualOf(name) : defaultOf(name);
    if (values.length === 1 && (values[0] === "" || values[0] === usual)) next.delete(name);
    return { next, cleared };
  };

  /** @param {OptionSpec} spec */
  const isOffered = (spec) =>
    chosen.has(spec.name) ||
    (applies(spec, chosen) &&
      (spec.type === "text" || ("min" in spec ? spec.min < spec.max : spec.choices.length > 1)));
  return { usualOf, changed, offered: game.options.filter(isOffered), isLoading: !answer && !error };
}
