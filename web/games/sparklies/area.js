// The rectangle that Rotate All works in.

import { CELL, cellName, placeOf } from "../../parts/grid.js";
import { h } from "../../vendor/preact.js";

/** @typedef {{ from: string, to: string }} Area Two opposite corners. */

/** @param {Area} area */
function bounds({ from, to }) {
  const [a, b] = [placeOf(from), placeOf(to)];
  return { left: Math.min(a.x, b.x), top: Math.min(a.y, b.y), right: Math.max(a.x, b.x), bottom: Math.max(a.y, b.y) };
}

/** @type {(scene: import("./scene.generated").Scene) => Area} */
export const wholeBoard = ({ width, height }) => ({ from: "a1", to: cellName(width - 1, height - 1) });

/** As the shortcuts write it, such as `d4-h8`. @param {Area} area */
export function areaName(area) {
  const { left, top, right, bottom } = bounds(area);
  return `${cellName(left, top)}-${cellName(right, bottom)}`;
}

/** @type {(area: Area, cell: string) => boolean} */
export function isInside(area, cell) {
  const [{ left, top, right, bottom }, { x, y }] = [bounds(area), placeOf(cell)];
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** @param {{ area: Area }} props */
export function Outline({ area }) {
  const { left, top, right, bottom } = bounds(area);
  const size = { width: (right - left + 1) * CELL, height: (bottom - top + 1) * CELL };
  return h("rect", { class: "area", x: left * CELL, y: top * CELL, ...size, rx: 12 });
}
