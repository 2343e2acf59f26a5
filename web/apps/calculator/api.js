// Calculator's routes. Each request carries the family's key and the chosen language.

import { authHeaders, fetchApi, Refusal } from "../../api.js";
import { keyNamed } from "../../parts/owner.js";
import { isInLanguage, language, words } from "./language.js";

/** @import { ChildView, Diary, Marked } from "./messages.generated" */
/** @import { Profile } from "./changes.js" */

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
      throw localised(error);
    },
  );
}

/**
 * Calculator's routes refuse in the chosen language, but the rest of the server knows only English.
 * @param {Refusal} refusal
 */
function localised(refusal) {
  if (isInLanguage(refusal.message)) return refusal;
  const error = words().failures[refusal.status] ?? words().failed;
  return new Refusal(refusal.status, { error, cause: error });
}

/** Whether a request was refused because the child had been changed elsewhere. @param {unknown} error */
export const isStale = (error) => error instanceof Refusal && error.status === 409;

/** @typedef {string | number} Id */

/** @type {(family?: string) => Promise<ChildView[]>} */
export const listChildren = (family) => send("GET", "", { family });

/** @type {(name: string) => Promise<ChildView>} */
export const enrol = (name) => send("POST", "", { message: { name } });

/** @type {(id: Id) => Promise<ChildView>} */
export const getChild = (id) => send("GET", `/${id}`);

/** @type {(was: ChildView, wanted: Profile) => Promise<ChildView>} */
export const changeChild = ({ id, name, settings }, wanted) =>
  send("PUT", `/${id}`, { message: { ...wanted, was: { name, settings } } });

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
