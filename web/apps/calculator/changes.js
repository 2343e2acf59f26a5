// Comparing and merging versions of what the settings form holds, since two devices may each have it open.

/** @import { Settings } from "./messages.generated" */
/** @typedef {{ name: string, settings: Settings }} Profile */

/** The order of a list does not matter. @param {unknown} value */
const canonical = (value) => JSON.stringify(Array.isArray(value) ? value.toSorted() : value);

/** The settings in which `to` differs from `from`. @type {(from: Settings, to: Settings) => Partial<Settings>} */
const changes = (from, to) =>
  Object.fromEntries(
    Object.entries(to).filter(
      ([key, value]) => canonical(value) !== canonical(from[/** @type {keyof Settings} */ (key)]),
    ),
  );

/** @type {(one: Profile, other: Profile) => boolean} */
export const haveSameSettings = (one, other) => Object.keys(changes(one.settings, other.settings)).length === 0;

/** @type {(one: Profile, other: Profile) => boolean} */
export const areSame = (one, other) => one.name === other.name && haveSameSettings(one, other);

/**
 * Applies to `theirs` what `ours` has changed since `base`.
 * @type {(base: Profile, ours: Profile, theirs: Profile) => Profile}
 */
export const merged = (base, ours, theirs) => ({
  name: ours.name === base.name ? theirs.name : ours.name,
  settings: { ...theirs.settings, ...changes(base.settings, ours.settings) },
});
