// The settings of One dimension or Genetics, which outlast the screen.

import { readStored, writeStored } from "../../parts/storage.js";
import { useLayoutEffect, useState } from "../../vendor/hooks.js";
import { readDrafts, writeDraft } from "./drafts.js";
import { addressMark } from "./frame.js";

/** @import { Draft, Screen } from "./drafts.js" */

/**
 * `draft` holds the value if it was made by hand. `replaced` is the draft that something ready-made took the place of.
 * @template T
 * @typedef {{ value: T, draft: Draft | null, replaced?: Draft | null }} Kept
 */

/** This tab's own, since another tab may have stored others. @type {Map<Screen, Kept<unknown>>} */
const latest = new Map();

/** Whether Back or Forward has led to an address that holds older settings than this tab's. @param {Screen} screen */
export const isOldAddress = (screen) => latest.has(screen) && addressMark() !== undefined;

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {<T>(kept: Kept<T>, value: T) => Kept<T>} */
const replacing = (kept, value) =>
  isSame(kept.value, value) ? kept : { value, draft: null, replaced: kept.draft ?? kept.replaced };

/**
 * @template {object} T
 * @param {Screen} screen
 * @param {{ usual: T, linked: T | undefined, labelOf: (value: T) => string }} options
 */
export function useSettings(screen, { usual, linked, labelOf }) {
  const key = `life.${screen}`;
  /** @type {Kept<T>} */
  const fallback = { value: usual, draft: null };
  const [kept, setKept] = useState(() => {
    const last = /** @type {Kept<T> | undefined} */ (latest.get(screen)) ?? readStored(key, fallback);
    return linked ? replacing(last, linked) : last;
  });
  const { value, draft, replaced } = kept;
  useLayoutEffect(() => {
    latest.set(screen, kept);
    const stored = { value: kept.value, draft: kept.draft };
    if (!isSame(stored, readStored(key, { value: usual, draft: null }))) writeStored(key, stored);
  }, [screen, key, usual, kept]);

  /** A change by hand, which is kept as a draft, in place of `last`. @param {Partial<T>} change */
  const edit = (change, last = draft) => {
    const next = { ...value, ...change };
    setKept({ value: next, draft: writeDraft(screen, last, { label: labelOf(next), text: JSON.stringify(next) }) });
  };
  return {
    value,
    replaced,
    drafts: readDrafts(screen),
    edit,
    /** A change, such as of size, that does not make the value a person's own. @param {Partial<T>} change */
    adjust: (change) => (draft ? edit(change) : setKept({ ...kept, value: { ...value, ...change } })),
    /** A change to something ready-made. @param {Partial<T>} change */
    replace: (change) => setKept((kept) => replacing(kept, { ...kept.value, ...change })),
    /** @param {Draft} draft */
    open: (draft) => setKept({ value: JSON.parse(draft.text), draft }),
    dismiss: () => setKept({ value, draft }),
  };
}
