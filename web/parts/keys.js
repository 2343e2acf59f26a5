import { h } from "../vendor/preact.js";
import { isRepeatedKey } from "./gestures.js";
import { useListener } from "./listening.js";

/** Whether an event belongs to a field, or to an open dialog, whatever has the focus. @param {Event} event */
export const isTyping = ({ target }) =>
  document.querySelector("dialog[open]") !== null ||
  (target instanceof Element && target.closest("input:not([type=checkbox]), textarea, select, .editor") !== null);

/**
 * On some systems an arrow or a letter changes a closed menu at once. For menus that act, this opens them instead.
 * @param {KeyboardEvent} event
 */
export function openMenuOnKey(event) {
  const { target, key, altKey, ctrlKey, metaKey } = event;
  if (!(target instanceof HTMLSelectElement) || altKey || ctrlKey || metaKey) return;
  if (!/^(Arrow\w+|Page\w+|Home|End|\S)$/.test(key) || (CSS.supports("selector(:open)") && target.matches(":open")))
    return;
  event.preventDefault();
  target.showPicker?.();
}

/**
 * Keys that work anywhere on a screen, outside fields and dialogs.
 * @param {Record<string, () => void>} shortcuts By lower-case key, with "ctrl+" and then "shift+" if held.
 * @param {{ repeats?: boolean }} [how] Whether a letter, a digit or Space acts again if it is held or pressed twice.
 */
export function useShortcuts(shortcuts, { repeats = false } = {}) {
  useListener(window, "keydown", (event) => {
    if (isTyping(event) || event.defaultPrevented || event.altKey) return;
    const held = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
    const shortcut = shortcuts[held + event.key.toLowerCase()];
    const isPressing =
      [" ", "Enter"].includes(event.key) && document.activeElement?.matches("button, a, input, summary");
    if (!shortcut || isPressing) return;
    event.preventDefault();
    if (repeats || !/^[a-z\d ]$/i.test(held + event.key) || !isRepeatedKey(event)) shortcut();
  });
}

/** The shortcuts that every game has. */
const TABLE_KEYS = [
  ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
  ["←, →, Home, End", "Step through the game, when the board is not in focus"],
];

/** Lists a game's own shortcuts, and those that every game has, for its rules page. @param {string[][]} own */
export const keyList = (own) => [
  h("h2", null, "Keys"),
  h(
    "dl",
    null,
    [["Tab, arrows", "Go to the board, and move about it"], ...own, ...TABLE_KEYS].map(([keys, use]) => [
      h("dt", null, keys),
      h("dd", null, use),
    ]),
  ),
];
