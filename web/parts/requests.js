// Hooks that make requests, and components that show their errors.

import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Calls `request` on mount and whenever `keys` change. The last value is kept until a later request succeeds.
 * @template T
 * @param {() => Promise<T>} request
 * @param {unknown[]} keys
 */
export function useRequest(request, keys) {
  const [result, setResult] = useState(/** @type {{ value?: T, error?: string }} */ ({}));
  useEffect(() => {
    let wanted = true;
    request().then(
      (value) => wanted && setResult({ value }),
      (error) => wanted && setResult((last) => ({ ...last, error: messageOf(error) })),
    );
    return () => {
      wanted = false;
    };
    // biome-ignore lint/correctness/useExhaustiveDependencies: each caller's list is checked against its `request`
  }, keys);
  return result;
}

/** Runs one piece of work at a time, for a button or a form. */
export function useAttempt() {
  const [state, setState] = useState({ busy: false, error: "" });
  // The state lags behind by a render.
  const isBusy = useRef(false);
  /** @param {() => Promise<unknown>} work */
  const attempt = async (work) => {
    if (isBusy.current) return;
    isBusy.current = true;
    setState({ busy: true, error: "" });
    const error = await work().then(() => "", messageOf);
    isBusy.current = false;
    setState({ busy: false, error });
  };
  return { ...state, attempt };
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {{ error: string | undefined, children?: import("../vendor/preact").ComponentChildren }} props */
export function Problem({ error, children }) {
  if (!error) return null;
  // Any further lines point at the error's location with a caret, so their spacing must be kept.
  const [sentence = "", ...marked] = error.split("\n");
  const ending = marked.length > 0 ? h("code", null, marked.join("\n")) : ".";
  return h("p", { class: "problem", role: "alert" }, h("span", null, capitalised(sentence), ending), children);
}

/** @param {{ error: string }} props */
export function CannotOpen({ error }) {
  return h(
    "div",
    { class: "sheet" },
    h("h1", null, "This game cannot be opened"),
    h(Problem, { error }),
    h("p", null, h("a", { href: "/" }, "Choose a game")),
  );
}
