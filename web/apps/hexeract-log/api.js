// A log's routes. The browser has a separate key for each log, so a player's private link unlocks only that log.

import { authHeaders, fetchApi, jsonPost } from "../../api.js";
import { newKey } from "../../parts/owner.js";
import { readStored, writeStored } from "../../parts/storage.js";

/** @import { EntryList, LogView, LogId, Routes } from "./messages.generated" */

/** @typedef {Record<string, { key: string, title: string }>} KnownLogs */

/** A fallback for when local storage is unavailable. @type {KnownLogs} */
let unsaved = {};

/** The logs that this browser has opened. @returns {KnownLogs} */
export const knownLogs = () => readStored("hexeract.logs", unsaved);

/** @param {string} id @param {Partial<KnownLogs[string]> | null} facts Null forgets the log. */
export function rememberLog(id, facts) {
  const { [id]: known = { key: newKey(), title: "" }, ...others } = knownLogs();
  unsaved = facts ? { ...others, [id]: { ...known, ...facts } } : others;
  writeStored("hexeract.logs", unsaved);
}

/** @param {string} id */
export function keyOf(id) {
  if (!knownLogs()[id]) rememberLog(id, {});
  return knownLogs()[id]?.key ?? "";
}

/** @type {(id: string, rest?: string, query?: Record<string, string>) => string} */
const path = (id, rest = "", query = {}) =>
  `hexeract/logs/${encodeURIComponent(id)}${rest}?${new URLSearchParams(query)}`;

/** @param {string} title @param {Blob | string} file */
export async function openLog(title, file) {
  const key = newKey();
  /** @type {LogId} */
  const { id } = await fetchApi(`hexeract/logs?${new URLSearchParams({ title })}`, {
    method: "POST",
    headers: authHeaders(key),
    body: file,
  });
  rememberLog(id, { key, title: title || "A log" });
  return id;
}

/** @type {(id: string, player: string) => Promise<LogView>} */
export const viewLog = (id, player) => fetchApi(path(id, "", { player }), { headers: authHeaders(keyOf(id)) });

/** @type {(id: string, player: string | null, action: string, asksFirst?: boolean) => Promise<LogView>} */
export const addLine = (id, player, action, asksFirst = false) =>
  fetchApi(path(id, "/lines"), jsonPost({ player, action, ask_first: asksFirst }, keyOf(id)));

/** @type {(id: string) => Promise<EntryList>} */
export const listEntries = (id) => fetchApi(path(id, "/entries"), { headers: authHeaders(keyOf(id)) });

/** @type {(id: string, line: number, isStruck: boolean, asksFirst: boolean) => Promise<EntryList>} */
export const strikeEntry = (id, line, isStruck, asksFirst) =>
  fetchApi(path(id, "/entries"), jsonPost({ line, is_struck: isStruck, ask_first: asksFirst }, keyOf(id)));

/**
 * Claims a player's name, or frees it with DELETE. Returns the name as the log spells it.
 * @type {(id: string, name: string, method?: "POST" | "DELETE") => Promise<string>}
 */
export const holdName = (id, name, method = "POST") =>
  fetchApi(path(id, "/names"), { ...jsonPost({ name }, keyOf(id)), method });

/** @type {(id: string) => Promise<LogId>} */
export const deleteLog = (id) => fetchApi(path(id), { method: "DELETE", headers: authHeaders(keyOf(id)) });

/** @type {(id: string, player: string, to: string) => Promise<Routes>} */
export const findRoutes = (id, player, to) => fetchApi(path(id, "/route", { player, to }));

/** @type {(id: string, what: "/lines" | "/report", query?: Record<string, string>) => Promise<string>} */
export const textOf = (id, what, query) => fetchApi(path(id, what, query), {}, (response) => response.text());
