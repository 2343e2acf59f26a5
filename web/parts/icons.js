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
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  close: "M6 6l12 12M18 6 6 18",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  select: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11.5 4h1M11.5 20h1M4 11.5v1M20 11.5v1",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M10 10h4v4h-4z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  clockwise: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13",
  anticlockwise: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  across: "M12 3v18M8 7l-5 10h5zM16 7l5 10h-5z",
  down: "M3 12h18M7 8l10-5v5zM7 16l10 5v-5z",
  check: "M4 13l5 5L20 6",
  erase: "M9 5h12v14H9l-7-7zM12 9.5l5 5M17 9.5l-5 5",
  sound: "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  silence: "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6",
  turn: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  arrow: "M4 12h15M13 6l6 6-6 6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{ name: IconName }} props */
export function Icon({ name }) {
  return h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
}

/**
 * @param {{ name: IconName, label: string, disabled?: boolean, "aria-pressed"?: boolean, "data-repeats"?: boolean,
 *   onClick: () => void }} props
 */
export function IconButton({ name, label, ...rest }) {
  return h("button", { type: "button", class: "quiet", "aria-label": label, title: label, ...rest }, h(Icon, { name }));
}
