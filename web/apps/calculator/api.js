// Calculator's routes. Each request carries the family's key and the chosen language.

import { authHeaders, fetchApi } from "../../api.js";
import { keyNamed } from "../../parts/owner.js";
import { language, words } from "./language.js";

/** @import { ChildView, Diary, Marked, Settings } from "./messages.generated" */

/**
 * The family's key is separate from the browser's owner key, because it is shared between devices.
 * @param {string} [other]
 */
export const familyKey = (other) => keyNamed("calculator.family", other);

/**
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {{ message?: unknown, family?: string, read?: (response: Response) => Promise<T> }} [more]
 * @returns {Promise<T>}
 */
function send(method, path, { message, family = familyKey(), read } = {}) {
  const headers = { ...authHeaders(family), "content-type": "application/json", "accept-language": language() };
  return fetchApi(`calculator/children${path}`, { method, headers, body: JSON.stringify(message) }, read).catch(
    (error) => {
      throw error.status === 0 ? new Error(words().noServer) : error;
    },
  );
}

/** @typedef {string | number} Id */

/** @type {(family?: string) => Promise<ChildView[]>} */
export const listChildren = (family) => send("GET", "", { family });

/** @type {(name: string) => Promise<ChildView>} */
export const enrol = (name) => send("POST", "", { message: { name } });

/** @type {(id: Id) => Promise<ChildView>} */
export const getChild = (id) => send("GET", `/${id}`);

/** @type {(id: Id, name: string, settings: Settings) => Promise<ChildView>} */
export const changeChild = (id, name, settings) => send("PUT", `/${id}`, { message: { name, settings } });

/** @type {(id: Id) => Promise<ChildView[]>} */
export const removeChild = (id) => send("DELETE", `/${id}`);

/** @type {(id: Id) => Promise<ChildView>} */
export const beginExam = (id) => send("POST", `/${id}/exam`);

/** @type {(child: ChildView, answer: string) => Promise<Marked>} */
export const sendAnswer = ({ id, revision }, answer) =>
  send("POST", `/${id}/answers`, { message: { revision, answer } });

/** @type {(id: Id) => Promise<Diary>} */
export const getDiary = (id) => send("GET", `/${id}/diary`);

/** @type {(id: Id) => Promise<Diary>} */
export const clearDiary = (id) => send("DELETE", `/${id}/diary`);

/** @type {(id: Id) => Promise<Blob>} */
export function getDiaryCsv(id) {
  const query = new URLSearchParams({ zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
  return send("GET", `/${id}/diary.csv?${query}`, { read: (response) => response.blob() });
}
