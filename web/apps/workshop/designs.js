// A person's rule files. A design is its versions, of which the latest is the current text.
//
// Only the page that began a version ever writes to it. So two tabs or devices cannot overwrite each other's text.

import { newKey } from "../../http.js";
import { listStored, readStored, writeStored } from "../../parts/storage.js";

/** @typedef {{ text: string, time: number }} Version */

const ID_CHARS = 12;
/** After this long, further edits go into a new version. */
const VERSION_MILLISECONDS = 10 * 60_000;
/** So do those that cut or replace more than this of it, since the editor's own undo does not outlast a reload. */
const MAX_CUT_CHARS = 80;

const newId = () => newKey().slice(0, ID_CHARS);

/** @param {string} text */
export const titleOf = (text) => /^game\s+["“„]([^"“”\n]{1,100})/im.exec(text)?.[1] ?? "Untitled";

/** @param {string} id */
export const editAddress = (id) => `/workshop/edit/${id}`;

/** The latest comes first. @param {string} id @returns {(Version & { key: string })[]} */
export function versionsOf(id) {
  /** @type {[string, Version][]} */
  const stored = listStored(`design.${id}.`);
  return stored.map(([key, version]) => ({ key, ...version })).sort((one, other) => other.time - one.time);
}

/** @type {(id: string, key: string) => void} */
export const deleteVersion = (id, key) => writeStored(`design.${id}.${key}`, null);

/** @type {(id: string, isRemoved: boolean) => void} */
export const setRemoved = (id, isRemoved) => {
  if (isRemoved !== readStored(`removed-design.${id}`, false)) writeStored(`removed-design.${id}`, isRemoved || null);
};

/** The latest comes first. @returns {(import("../page").Entry & { isRemoved: boolean })[]} */
export function designEntries() {
  const ids = new Set(listStored("design.").map(([name]) => name.slice(0, ID_CHARS)));
  const entries = [...ids].map((id) => {
    const versions = versionsOf(id);
    const { text = "", time = 0 } = versions[0] ?? {};
    return {
      href: editAddress(id),
      title: titleOf(text),
      terms: ["In the workshop", versions.length > 1 ? `${versions.length} versions` : ""],
      time,
      isRules: true,
      isRemoved: readStored(`removed-design.${id}`, false),
      setRemoved: (/** @type {boolean} */ isRemoved) => setRemoved(id, isRemoved),
      delete: async () => {
        for (const { key } of versionsOf(id)) deleteVersion(id, key);
      },
    };
  });
  return entries.sort((one, other) => other.time - one.time);
}

/** One page's edits of a design. */
export class Saver {
  /** The version that is being written. @type {{ key: string, began: number, longest: number } | null} */
  #open = null;

  constructor(id = newId()) {
    this.id = id;
  }

  /** `cut` is how much of the text before this edit it removed. @param {string} text @param {number} cut */
  save(text, cut = 0) {
    const now = Date.now();
    const shrunk = (this.#open?.longest ?? 0) - text.length;
    const isDone =
      !this.#open || now - this.#open.began > VERSION_MILLISECONDS || Math.max(cut, shrunk) > MAX_CUT_CHARS;
    const open = (!isDone && this.#open) || { key: newId(), began: now, longest: 0 };
    this.#open = { ...open, longest: Math.max(open.longest, text.length) };
    // Another device's clock may be ahead of this one's.
    const time = Math.max(now, (versionsOf(this.id)[0]?.time ?? 0) + 1);
    writeStored(`design.${this.id}.${open.key}`, { text, time });
  }

  /** Keeps the text as it now stands, whatever is typed later. */
  endVersion() {
    this.#open = null;
  }
}
