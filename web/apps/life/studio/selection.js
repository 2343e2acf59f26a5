// Where the selection lies.

/** @import { Area, Snapshot } from "../messages.generated" */

/**
 * Returns the selection as rectangles. One that hangs over a torus's edges goes on at the opposite edges.
 * @param {Snapshot} state
 * @returns {Area[]}
 */
export function selectedAreas({ selection, surface, parts }) {
  if (!selection || !surface || !/^T[\d,]+$/.test(parts.surface)) return selection ? [selection] : [];
  /** @type {(at: "x" | "y", side: "width" | "height") => [start: number, length: number][]} */
  const spans = (at, side) => {
    const inside = Math.min(selection[side], surface[at] + surface[side] - selection[at]);
    return [
      [selection[at], inside],
      [surface[at], selection[side] - inside],
    ];
  };
  return spans("x", "width")
    .flatMap(([x, width]) => spans("y", "height").map(([y, height]) => ({ x, y, width, height })))
    .filter(({ width, height }) => width > 0 && height > 0);
}
