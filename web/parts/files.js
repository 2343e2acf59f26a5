// Files coming from the user, and going to them.

import { h } from "../vendor/preact.js";

/** @param {Blob} contents @param {string} name */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** A name that any system takes for a file's. @param {string} title */
export const fileStem = (title) => title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");

/** Handlers for an element on which files may be dropped. @param {(files: File[]) => unknown} onFiles */
export const dropping = (onFiles) => ({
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
    // Otherwise choosing the same file again, once it is mended, would do nothing.
    currentTarget.value = "";
  };
  return h("label", { class: "button" }, label, h("input", { type: "file", class: "unseen", multiple, onChange }));
}
