import { h } from "../vendor/preact.js";

/** Strokes on a 24×24 square. */
const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 4 5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  hint: "M9.5 20.5h5M9 17v-1.5a6.5 6.5 0 1 1 6 0V17z",
  close: "M6 6l12 12M18 6 6 18",
  arrow: "M4 12h15M13 6l6 6-6 6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{ name: IconName }} props */
export function Icon({ name }) {
  return h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
}

/** @param {{ name: IconName, label: string, disabled?: boolean, onClick: () => void }} props */
export function IconButton({ name, label, ...rest }) {
  return h("button", { type: "button", class: "quiet", "aria-label": label, title: label, ...rest }, h(Icon, { name }));
}
