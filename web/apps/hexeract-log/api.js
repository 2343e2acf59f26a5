// A log's routes. Each log has a key of its own, so that a player's link gives away nothing else.

import { ask, bearing, posting } from "../../api.js";
import { newKey } from "../../parts/owner.js";
import { recall, remember } from "../../parts/remembered.js";

/** @import { LogView, Opened, Routes } from "./messages.generated" */

/** @typedef {Record<string, { key: string, title: string }>} Shelf */

/** For a browser that remembers nothing. @type {Shelf} */
let unsaved = {};

/** The logs that this browser has been to. @returns {Shelf} */
export const shelf = () => recall("hexeract.logs", unsaved);

/** @param {string} id @param {Partial<Shelf[string]> | null} facts Null forgets it. */
export function shelve(id, facts) {
  const { [id]: known = { key: newKey(), title: "" }, ...others } = shelf();
  unsaved = facts ? { ...others, [id]: { ...known, ...facts } } : others;
  remember("hexeract.logs", unsaved);
}

/** @param {string} id */
export function keyOf(id) {
  if (!shelf()[id]) shelve(id, {});
  return shelf()[id]?.key ?? "";
}

/** @type {(id: string, rest?: string, query?: Record<string, string>) => string} */
const path = (id, rest = "", query = {}) =>
  `hexeract/logs/${encodeURIComponent(id)}${rest}?${new URLSearchParams(query)}`;

/** @param {string} title @param {Blob | string} file */
export async function openLog(title, file) {
  const key = newKey();
  /** @type {Opened} */
  const { id } = await ask(`hexeract/logs?${new URLSearchParams({ title })}`, {
    method: "POST",
    headers: bearing(key),
    body: file,
  });
  shelve(id, { key, title: title || "A log" });
  return id;
}

/** @type {(id: string, player: string) => Promise<LogView>} */
export const viewLog = (id, player) => ask(path(id, "", { player }), { headers: bearing(keyOf(id)) });

/** @type {(id: string, player: string | null, action: string) => Promise<LogView>} */
export const addLine = (id, player, action) => ask(path(id, "/lines"), posting({ player, action }, keyOf(id)));

/** Gives the name as the log has it. @type {(id: string, name: string, method?: "POST" | "DELETE") => Promise<string>} */
export const holdName = (id, name, method = "POST") =>
  ask(path(id, "/names"), { ...posting({ name }, keyOf(id)), method });

/** @type {(id: string) => Promise<Opened>} */
export const deleteLog = (id) => ask(path(id), { method: "DELETE", headers: bearing(keyOf(id)) });

/** @type {(id: string, player: string, to: string) => Promise<Routes>} */
export const findRoutes = (id, player, to) => ask(path(id, "/route", { player, to }));

/** @type {(id: string, what: "/lines" | "/report", query?: Record<string, string>) => Promise<string>} */
export const textOf = (id, what, query) => ask(path(id, what, query), {}, (response) => response.text());
