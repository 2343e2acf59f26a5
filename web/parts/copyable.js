// A piece of text to copy, or to download.

import { useId, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { download } from "./files.js";

const ENGLISH = { copy: "Copy", copied: "Copied", selected: "Selected: now copy it" };

/**
 * @param {{ title: string, text: string, rows: number, file?: string, bytes?: number[] | null,
 *   labels?: typeof ENGLISH }} props
 */
export function Copyable({ title, text, rows, file, bytes, labels = ENGLISH }) {
  const id = useId();
  const field = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const [outcome, setOutcome] = useState("");
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome(labels.copied);
    } catch {
      // Browsers deny clipboard access to pages from another machine without HTTPS.
      setOutcome(labels.selected);
    }
  };
  const onDownload = () => download(new Blob([bytes ? new Uint8Array(bytes) : text]), file ?? "");
  const name = title.toLowerCase();
  return h(
    "div",
    { class: "copyable" },
    h("label", { for: id }, title),
    h("small", { role: "status" }, outcome),
    h("button", { type: "button", "aria-label": `${labels.copy} ${name}`, onClick: copy }, labels.copy),
    file && h("button", { type: "button", "aria-label": `Download ${name}`, onClick: onDownload }, "Download"),
    h("textarea", { id, ref: field, readonly: true, rows, value: text }),
  );
}
