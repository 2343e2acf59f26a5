// How colonies look. Each seat has a shape as well as a colour.

import { h } from "../../vendor/preact.js";

/** @import { Design } from "./scene.generated" */

export const COLOURS = ["#de493e", "#267ad6", "#d69a10", "#9258cc"];
/** SVG paths in a 10×10 square. */
export const SHAPES = [
  "M.6 .6h8.8v8.8H.6z",
  "M.4 5a4.6 4.6 0 1 0 9.2 0a4.6 4.6 0 1 0-9.2 0",
  "M5-.4l5.4 5.4-5.4 5.4-5.4-5.4z",
  "M3 0h4v3h3v4H7v3H3V7H0V3h3z",
];

/** @param {{ seat: number }} props */
export const Mark = ({ seat }) =>
  h(
    "svg",
    { class: "colony-mark", viewBox: "-1 -1 12 12", "aria-hidden": true },
    h("path", { d: SHAPES[seat], fill: COLOURS[seat] }),
  );

/** A virus's starting shape. @param {{ design: Design }} props */
export function Portrait({ design }) {
  const cells = design.shape.flatMap((row, y) =>
    [...row].map((cell, x) => (cell === "O" ? `M${x} ${y}h.86v.86h-.86z` : "")),
  );
  return h(
    "svg",
    { class: "portrait", viewBox: "-.6 -.6 6.06 6.06", "aria-hidden": true },
    h("path", { d: cells.join("") }),
  );
}

/** @param {Design} design */
export const describeTraits = ({ birth, survival, aggressiveness }) =>
  `Born on ${birth.join(" ") || "none"}, survives on ${survival.join(" ") || "none"}, aggressiveness ${aggressiveness}.`;
