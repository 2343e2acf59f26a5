// The logs that this person has opened. Each log has its own keys, so a player's private link unlocks only that log.

import { keysOf } from "../../parts/owner.js";
import { listStored, writeStored } from "../../parts/storage.js";

/** @typedef {{ title: string, time: number, role?: string, isRemoved?: boolean }} KnownLog */

/** The kind of a log's keys. @param {string} id */
export const keyKind = (id) => `log.${id}`;

/** @param {string} id */
export const keysOfLog = (id) => keysOf(keyKind(id));

/** @param {string} id @param {Omit<KnownLog, "time"> | null} facts Null forgets the log. */
export const rememberLog = (id, facts) => writeStored(`log.${id}`, facts && { time: Date.now(), ...facts });

/** @returns {import("../page").Entry[]} */
export function logEntries() {
  /** @type {[string, KnownLog][]} */
  const known = listStored("log.");
  return known
    .filter(([, log]) => !log.isRemoved)
    .sort(([, one], [, other]) => other.time - one.time)
    .map(([id, log]) => ({
      href: `/hexeract/log/${id}`,
      title: log.title,
      terms: ["A log of the Hexeract", log.role ?? ""],
      time: log.time,
      setRemoved: (isRemoved) => writeStored(`log.${id}`, { ...log, isRemoved }),
    }));
}
