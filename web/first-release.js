// Migrates what the first release kept in local storage, as in `tests/data/browser-1.json`, into the person's values.
// The old entries stay, since they may be for another server at this address.

import { localEntries, readLocal } from "./parts/local.js";
import { addStored } from "./parts/storage.js";

const PREFIX = "quadrille.";

/** @typedef {[name: string, value: unknown][]} Values */

/** The entries whose form has changed. The others keep their names. @type {Record<string, (old: never) => Values>} */
const MIGRATIONS = {
  // The server checks this one, as the person arrives.
  host: () => [],
  owner: (key) => [[`key.owner.${key}`, 0]],
  "calculator.family": (key) => [[`key.calculator.family.${key}`, 0]],
  recent: (/** @type {{ id: string, time: number }[]} */ tables) =>
    tables.map(({ id, time }) => [`table.${id}`, { time }]),
  tickets: (/** @type {import("./messages.generated").SeatToken[]} */ seats) =>
    seats.map((seat, index) => [`seat.${seat.id}.${seat.token}`, { ...seat, time: -index }]),
  "hexeract.logs": (/** @type {Record<string, { key: string, title: string }>} */ logs) =>
    Object.entries(logs).flatMap(([id, { key, title }]) => [
      /** @type {Values[0]} */ ([`key.log.${id}.${key}`, 0]),
      [`log.${id}`, title ? { title, time: 0 } : null],
    ]),
};

export const oldHostToken = () => readLocal(`${PREFIX}host`);

/** A value that the person has since changed or removed stays as they left it. */
export function migrateLocalStorage() {
  for (const [name, old] of localEntries(PREFIX).filter(([, old]) => old !== undefined && old !== null))
    for (const [newName, value] of MIGRATIONS[name]?.(/** @type {never} */ (old)) ?? [[name, old]])
      if (value !== null) addStored(newName, value);
}
