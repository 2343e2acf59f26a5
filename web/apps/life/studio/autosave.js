// Keeps the pattern as the last edit left it: in the address, and as a draft if it was made by hand.

import { formatCount } from "../../../parts/plot.js";
import { readDrafts, writeDraft } from "../drafts.js";
import { addressMark, setAddress } from "../frame.js";

/** @import { Draft } from "../drafts.js" */
/** @import { Command, Draft as Latest } from "../messages.generated" */
/** @import { Session } from "./session.js" */

const DELAY = 400;
/** How the address names a draft that is too large for a link. */
const DRAFT_MARK = "#draft=";
/** @type {Command["do"][]} */
const HARMLESS = ["count", "speed", "run", "pause", "step", "select", "select_all", "export"];
/** @type {Command["do"][]} */
const REPLACING = ["open", "paste", "shelf", "soup", "erase"];

export class Autosave {
  #session;
  /** The draft of each pattern that has been opened, by its `source`. @type {Map<number, Draft>} */
  #bySource = new Map();
  /** The sources whose drawing stays as a draft of its own, since they were run and then edited. @type {Set<number>} */
  #branched = new Set();
  /** @type {Latest | undefined} */
  #latest;
  #timer = 0;
  /** Whether there is an edit that has yet to be saved. */
  #isBehind = false;
  /** @type {Promise<void> | undefined} */
  #restoring;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    addEventListener("beforeunload", (event) => {
      if (this.isTooLarge || (this.#isBehind && session.state?.is_edited)) event.preventDefault();
    });
  }

  /** Whether something that was made by hand is too large to keep. */
  get isTooLarge() {
    return this.#latest?.text === null && this.#latest.is_edited;
  }

  /** @param {{ source: number, is_edited: boolean } | undefined} pattern */
  isHandMade(pattern) {
    return pattern !== undefined && (pattern.is_edited || this.#bySource.has(pattern.source));
  }

  /** Call this just before a command is sent. @param {Command} command */
  expect(command) {
    if (HARMLESS.includes(command.do)) return;
    if (REPLACING.includes(command.do) && this.#timer) this.#save();
    clearTimeout(this.#timer);
    [this.#timer, this.#isBehind] = [setTimeout(() => this.#save(), DELAY), true];
  }

  /** Opens what the address holds. An address that the studio wrote earlier never replaces newer work. */
  async followAddress() {
    const [{ hash }, mark] = [location, addressMark()];
    await this.#restoring;
    if (this.#timer) await this.#save();
    if (!hash || hash === this.#address || (mark && this.isHandMade(this.#latest))) return this.#setAddress();
    const named = hash.startsWith(DRAFT_MARK) ? hash.slice(DRAFT_MARK.length) : undefined;
    const draft = readDrafts("studio").find(({ id }) => id === (named ?? mark?.draft));
    if (draft || named === undefined) return this.open(draft?.text ?? hash, draft);
    this.#session.set({ problem: "this address names a pattern that is not among yours; ask its maker for a file" });
  }

  /** @param {string} text @param {Draft} [draft] The draft that further edits go to. */
  async open(text, draft) {
    const opening = this.#session.do({ do: "open" }, new Blob([text]));
    const [isOpen, latest] = await Promise.all([opening, this.#ask()]);
    if (!isOpen || !latest) return;
    if (draft) this.#bySource.set(latest.source, draft);
    this.#keep(latest);
  }

  /** Opens the last saved pattern on a new connection. */
  restore() {
    const [draft, text] = [this.#draft, this.#latest?.text];
    clearTimeout(this.#timer);
    [this.#bySource, this.#latest, this.#timer, this.#isBehind] = [new Map(), undefined, 0, false];
    this.#branched.clear();
    const last = text ?? draft?.text;
    this.#restoring = last ? this.open(last, draft) : undefined;
  }

  get #draft() {
    return this.#latest && this.#bySource.get(this.#latest.source);
  }

  get #address() {
    if (this.#latest?.is_link) return this.#latest.text ?? "";
    return this.#draft ? DRAFT_MARK + this.#draft.id : "";
  }

  #setAddress() {
    if (this.#session.isShown) setAddress(this.#address, { draft: this.#draft?.id });
  }

  async #ask() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#session.isLost) return undefined;
    const reply = await this.#session.ask({ do: "draft" }).catch(() => null);
    this.#isBehind = this.#timer !== 0;
    return reply?.draft;
  }

  async #save() {
    const latest = await this.#ask();
    if (latest) this.#keep(latest);
  }

  /** @param {Latest} latest */
  #keep(latest) {
    const { source, text, population, rule, is_link } = latest;
    const isNew = source !== this.#latest?.source;
    // Only once, or drawing during a run would flood the list.
    if (!isNew && this.#draft && latest.generation !== this.#latest?.generation && !this.#branched.has(source)) {
      this.#branched.add(source);
      this.#bySource.delete(source);
    }
    this.#latest = latest;
    if (population === "0") {
      // The draft stays as it was before its last cells went.
      this.#bySource.delete(source);
    } else if (text && this.isHandMade(latest)) {
      const label = `${formatCount(population)} ${population === "1" ? "cell" : "cells"}, ${rule.slice(0, 24)}`;
      this.#bySource.set(source, writeDraft("studio", this.#draft, { label, text }));
    } else if (isNew && !is_link && !latest.is_edited) {
      this.#session.set({ notice: "This is too large for a link, so a reload would not bring it back." });
    }
    this.#setAddress();
    this.#session.onChange();
  }
}
