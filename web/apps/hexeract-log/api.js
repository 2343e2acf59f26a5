// A log's routes.

import { authHeaders, fetchApi, jsonPost, newKey } from "../../http.js";
import { addKey, keyOf as latestKey } from "../../parts/owner.js";
import { keyKind, keysOfLog, rememberLog } from "./my-logs.js";

/** @import { EntryList, LogView, LogId, Routes } from "./messages.generated" */

/** For each log, the key that does the most there, and the names that any of the person's keys holds. */
const chosen = /** @type {Map<string, { key: string, names: string[] }>} */ (new Map());

/** @param {string} id */
export const keyOf = (id) => chosen.get(id)?.key ?? latestKey(keyKind(id));

/** @type {(id: string, view: LogView) => LogView} */
const withAllNames = (id, view) => {
  const mine = [...new Set([...view.mine, ...(chosen.get(id)?.names ?? [])])];
  return { ...view, mine, taken: view.taken.filter((name) => !mine.includes(name)) };
};

/** @type {(id: string, rest?: string, query?: Record<string, string>) => string} */
const path = (id, rest = "", query = undefined) =>
  `hexeract/logs/${encodeURIComponent(id)}${rest}${query ? `?${new URLSearchParams(query)}` : ""}`;

/** @param {string} title @param {Blob | string} file */
export async function openLog(title, file) {
  const key = newKey();
  /** @type {LogId} */
  const { id } = await fetchApi(`hexeract/logs?${new URLSearchParams({ title })}`, {
    method: "POST",
    headers: authHeaders(key),
    body: file,
  });
  addKey(keyKind(id), key);
  rememberLog(id, { title: title || "A log" });
  return id;
}

/** @type {(id: string, player: string, key: string) => Promise<LogView>} */
const viewWith = (id, player, key) => fetchApi(path(id, "", { player }), { headers: authHeaders(key) });

/** Views the log with whichever of the person's keys can act for `player`. @param {string} id @param {string} player */
export async function viewLog(id, player) {
  const [first = keyOf(id), ...others] = keysOfLog(id);
  const attempt = async (/** @type {string} */ key) => ({ key, view: await viewWith(id, player, key) });
  const [usual, ...rest] = await Promise.all([attempt(first), ...others.map(attempt)]);
  const rank = (/** @type {LogView} */ { is_keeper, mine }) =>
    is_keeper ? 3 : mine.includes(player) ? 2 : Math.min(1, mine.length);
  const { key, view } = rest.reduce((best, next) => (rank(next.view) > rank(best.view) ? next : best), usual);
  chosen.set(id, { key, names: [usual, ...rest].flatMap(({ view }) => view.mine) });
  return withAllNames(id, view);
}

/** Adds the key of a private link to the person's own, if it unlocks anything. @param {string} id @param {string} key */
export async function takeKey(id, key) {
  const view = /^\w+$/.test(key) && (await viewWith(id, "", key));
  if (!view || !(view.is_keeper || view.mine.length > 0))
    throw new Error("that private link is cut off, or its name was freed. You keep whatever you had here");
  addKey(keyKind(id), key);
}

/** @type {(id: string, player: string | null, action: string, asksFirst?: boolean) => Promise<LogView>} */
export const addLine = (id, player, action, asksFirst = false) =>
  fetchApi(path(id, "/lines"), jsonPost({ player, action, ask_first: asksFirst }, keyOf(id))).then((view) =>
    withAllNames(id, view),
  );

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
