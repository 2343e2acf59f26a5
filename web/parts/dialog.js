import { useId, useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { IconButton } from "./icons.js";

/**
 * @param {{ title: string, closeLabel?: string, onClose: () => void,
 *   children?: import("../vendor/preact").ComponentChildren }} props
 */
export function Dialog({ title, closeLabel = "Close", onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return h(
    "dialog",
    { ref: dialog, onClose, closedby: "any", "aria-labelledby": id },
    h("header", null, h("h2", { id }, title), h(IconButton, { name: "close", label: closeLabel, onClick: close })),
    children,
  );
}
