// Calculator's routes. Each request carries the family's key and the chosen language.

import { authHeaders, fetchApi, Refusal } from "../../http.js";
import { keyOf, keysOf } from "../../parts/owner.js";
import { isInLanguage, language, words } from "./language.js";

/** @import { ChildView, Diary, Marked } from "./messages.generated" */
/** @import { Profile } from "./changes.js" */

/** A family's key is its own, since it is handed to people who get nothing else. A person may be in several. */
export const FAMILY = "calculator.family";

/** The key of each child's family, by the child's id. @type {Map<string, string>} */
const families = new Map();

/** The key for a path such as `/7/diary`, or for a new child. @param {string} path */
async function familyFor(path) {
  const id = path.split("/")[1] ?? "";
  if (keysOf(FAMILY).length > 1 && !families.has(id)) {
    const [main] = await listFamilies();
    if (!id && main) return main.key;
  }
  return families.get(id) ?? keyOf(FAMILY);
}

/**
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {{ message?: unknown, family?: string, read?: (response: Response) => Promise<T> }} [more]
 * @returns {Promise<T>}
 */
async function send(method, path, { message, family, read } = {}) {
  const key = family ?? (await familyFor(path));
  const headers = { ...authHeaders(key), "content-type": "application/json", "accept-language": language() };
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

/** @type {(family: string) => Promise<ChildView[]>} */
export const childrenOf = (family) => send("GET", "", { family });

/** The person's families that have children, the latest first. */
export async function listFamilies() {
  const all = await Promise.all(keysOf(FAMILY).map(async (key) => ({ key, children: await childrenOf(key) })));
  for (const { key, children } of all) for (const { id } of children) families.set(String(id), key);
  return all.filter(({ children }) => children.length > 0);
}

export const listChildren = async () => (await listFamilies()).flatMap(({ children }) => children);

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
