// Uploading and downloading files.

import { h } from "../vendor/preact.js";

/** @param {Blob} contents @param {string} name */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Turns a title into a file name that is safe on any system. @param {string} title */
export const fileStem = (title) =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/(?<=.)-$/, "");

/** Handlers for an element on which files may be dropped. @param {(files: File[]) => unknown} onFiles */
export const dropHandlers = (onFiles) => ({
  onDragOver: (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  onDrop: (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  },
});

/** @param {{ label: string, multiple?: boolean, onFiles: (files: File[]) => unknown }} props */
export function FileButton({ label, multiple = false, onFiles }) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onChange = ({ currentTarget }) => {
    onFiles([...(currentTarget.files ?? [])]);
    // Without this, choosing the same file again (say, after fixing it) would fire no event.
    currentTarget.value = "";
  };
  return h(
    "label",
    { class: "button" },
    label,
    h("input", { type: "file", class: "visually-hidden", multiple, onChange }),
  );
}
