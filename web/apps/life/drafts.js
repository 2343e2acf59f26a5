// What a person has made on one of Life's screens. It is stored as they edit, so that nothing else can replace it.

import { choice } from "../../parts/controls.js";
import { readStored, writeStored } from "../../parts/storage.js";
import { newSeed } from "./frame.js";

/** @typedef {"studio" | "line" | "genetics"} Screen */
/** @typedef {{ id: string, label: string, time: number, text: string }} Draft */

const MAX_DRAFTS = 30;
/** For all of a screen's drafts together, as JSON. */
const MAX_CHARS = 1_000_000;

/** Newest first. @type {(screen: Screen) => Draft[]} */
export const readDrafts = (screen) => readStored(`life.${screen}.drafts`, []);

/**
 * Stores a draft in place of its `last` version, and drops the oldest if there is no room.
 * @param {Screen} screen
 * @param {Draft | null | undefined} last
 * @param {{ label: string, text: string }} contents
 * @returns {Draft}
 */
export function writeDraft(screen, last, { label, text }) {
  const drafts = readDrafts(screen);
  // If another tab has changed it meanwhile, both versions are kept.
  const old = drafts.find((draft) => draft.id === last?.id && draft.text === last.text);
  if (old?.text === text) return old;
  const draft = { id: old?.id ?? newSeed().toString(36), label, time: Date.now(), text };
  let room = MAX_CHARS;
  const fits = (/** @type {Draft} */ draft) => {
    const { length } = JSON.stringify(draft);
    if (length > room) return false;
    room -= length;
    return true;
  };
  const kept = [draft, ...drafts.filter((other) => other !== old)].filter(fits);
  writeStored(`life.${screen}.drafts`, kept.slice(0, MAX_DRAFTS));
  return draft;
}

const TIME = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "numeric", minute: "numeric" });

/** @param {{ drafts: Draft[], label: string, onOpen: (draft: Draft) => unknown }} props */
export function DraftMenu({ drafts, label, onOpen }) {
  /** @type {[number, string][]} */
  const choices = drafts.map(({ label, time }, at) => [at, `${label}, ${TIME.format(time)}`]);
  return choice({
    label,
    choices: [[-1, `${label} (${drafts.length})`], ...choices],
    value: -1,
    disabled: drafts.length === 0,
    onChoose: (at) => drafts[at] && onOpen(drafts[at]),
  });
}
