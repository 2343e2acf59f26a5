// What any screen may need to say: that it is waiting for the server, or that something is not saved.

import { useRedraw } from "../parts/hooks.js";
import { useListener } from "../parts/listening.js";
import { saving } from "../parts/storage.js";
import { waiting } from "../parts/waiting.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {{ words: import("./words.js").Words }} props */
export function Notices({ words }) {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    waiting.onChange = saving.onChange = redraw;
  }, []);
  useListener(window, "online", redraw);
  useListener(window, "offline", redraw);
  const isWaiting = waiting.slow > 0;
  const wait = navigator.onLine ? words.waiting : words.offline;
  const text = isWaiting ? wait : saving.problem && words.unsaved(saving.problem);
  // A popover is drawn above any open dialog.
  const box = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  useLayoutEffect(() => void box.current?.togglePopover(text !== ""), [text]);
  return h(
    "aside",
    { "aria-live": "polite", "aria-label": words.notices },
    h("p", { ref: box, class: `toast ${isWaiting ? "waiting" : "unsaved"}`, popover: "manual" }, text),
  );
}
