// What a person has made on one of Life's screens. It is stored as they edit, so that nothing else can replace it.

import { choice } from "../../parts/controls.js";
import { listStored, writeStored } from "../../parts/storage.js";
import { newSeed } from "./frame.js";

/** @typedef {"studio" | "line" | "genetics"} Screen */
/** @typedef {{ id: string, label: string, time: number, text: string }} Draft */

const MAX_DRAFTS = 200;
/** For all of a screen's drafts together. Every page loads them. */
const MAX_CHARS = 2_000_000;

/** @param {Screen} screen */
const prefixOf = (screen) => `life.draft.${screen}.`;

/** Newest first. @param {Screen} screen */
export function readDrafts(screen) {
  /** @type {[string, Draft][]} */
  const stored = listStored(prefixOf(screen));
  return stored.map(([, draft]) => draft).sort((one, other) => other.time - one.time);
}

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
  writeStored(prefixOf(screen) + draft.id, draft);
  let room = MAX_CHARS - text.length;
  for (const [index, other] of drafts.filter((other) => other !== old).entries()) {
    if (other.text.length > room || index + 1 >= MAX_DRAFTS) writeStored(prefixOf(screen) + other.id, null);
    else room -= other.text.length;
  }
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
