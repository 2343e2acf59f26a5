import { h } from "../vendor/preact.js";
import { useListener } from "./listening.js";

/** Whether an event belongs to a field or a dialog. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.closest("input:not([type=checkbox]), textarea, select, dialog") !== null;

/**
 * Keys that work anywhere on a screen, outside fields and dialogs.
 * @param {Record<string, () => void>} shortcuts By lower-case key, with "ctrl+" and then "shift+" if held.
 */
export function useShortcuts(shortcuts) {
  useListener(window, "keydown", (event) => {
    if (isTyping(event) || event.defaultPrevented || event.altKey) return;
    const held = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
    const shortcut = shortcuts[held + event.key.toLowerCase()];
    const isPressing =
      [" ", "Enter"].includes(event.key) && document.activeElement?.matches("button, a, input, summary");
    if (!shortcut || isPressing) return;
    event.preventDefault();
    shortcut();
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
