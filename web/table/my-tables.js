// The tables that this person has opened.

import { listStored, readStored, writeStored } from "../parts/storage.js";

/** Only whoever made a table has its key. @typedef {{ time: number, key?: string, isRemoved?: boolean }} Visit */

/** @returns {[id: string, Visit][]} */
export const myTables = () => listStored("table.");

/** @type {(id: string) => string | undefined} */
export const tableKey = (id) => readStored(`table.${id}`, /** @type {Visit} */ ({ time: 0 })).key;

/** @type {(id: string, change?: Partial<Visit>) => void} */
export const noteTable = (id, change) => writeStored(`table.${id}`, { key: tableKey(id), time: Date.now(), ...change });

/** @param {string} id */
export const forgetTable = (id) => writeStored(`table.${id}`, null);
