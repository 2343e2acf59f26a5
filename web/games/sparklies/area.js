// The rectangle that Rotate All works in. It is a rectangle on screen, so on a wrapping board it may cross the seam.

import { cellName } from "../../parts/layout.js";
import { h } from "../../vendor/preact.js";

/** @typedef {{ from: string, to: string }} Area Two opposite corners. */

/**
 * @param {import("../../parts/layout.js").Layout} layout
 * @param {Area | null} area Null means the whole board.
 */
export function rectangleOf(layout, area) {
  const [a, b] = area
    ? [layout.find(area.from), layout.find(area.to)]
    : [
        { x: 0, y: 0 },
        { x: layout.width - 1, y: layout.height - 1 },
      ];
  const [left, top, right, bottom] = [Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const ends = [layout.onBoard({ x: left, y: top }), layout.onBoard({ x: right, y: bottom })];
  return {
    isChosen: area !== null,
    /** The rectangle in move notation, such as `d4-h8`. */
    name: ends.map(({ x, y }) => cellName(x, y)).join("-"),
    /** @param {string} cell */
    holds(cell) {
      const { x, y } = layout.find(cell);
      return left <= x && x <= right && top <= y && y <= bottom;
    },
    outline() {
      const corners = [
        { x: left, y: top },
        { x: right + 1, y: top },
        { x: right + 1, y: bottom + 1 },
        { x: left, y: bottom + 1 },
      ];
      const points = corners.map(({ x, y }) => layout.centre({ x: x - 0.5, y: y - 0.5 }));
      return h("polygon", { class: "area", points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
    },
  };
}
