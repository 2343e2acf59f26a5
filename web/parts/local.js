// The browser's own storage, which may be switched off, full, or cleared at any time. Nothing lives only here for long.

/** @type {<T>(work: () => T) => T | undefined} */
function ifPossible(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** @type {(key: string, area?: "localStorage" | "sessionStorage") => unknown} */
export const readLocal = (key, area = "localStorage") => ifPossible(() => JSON.parse(window[area].getItem(key) ?? ""));

/**
 * Returns whether it worked. `undefined` removes the key.
 * @type {(key: string, value: unknown, area?: "localStorage" | "sessionStorage") => boolean}
 */
export const writeLocal = (key, value, area = "localStorage") =>
  ifPossible(() => {
    if (value === undefined) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  }) ?? false;

/** Each value whose key starts with `prefix`, by the rest of its key. @type {(prefix: string) => [string, unknown][]} */
export const localEntries = (prefix) =>
  (ifPossible(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => [key.slice(prefix.length), readLocal(key)]);
