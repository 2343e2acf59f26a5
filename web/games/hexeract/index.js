import { h } from "../../vendor/preact.js";
import { Board } from "./board.js";
import { Rules } from "./rules.js";

/** A cube in a cube, with a mountain at each outer corner. */
function Emblem() {
  const corners = (/** @type {number} */ reach) =>
    [-1, 1].flatMap((x) => [-1, 1].map((y) => ({ x: x * reach, y: y * reach })));
  const frame = (/** @type {number} */ reach) => `M${-reach} ${-reach}H${reach}V${reach}H${-reach}Z`;
  const struts = corners(1).map(({ x, y }) => `M${13 * x} ${13 * y}L${36 * x} ${36 * y}`);
  const peak = (/** @type {{ x: number, y: number }} */ { x, y }, /** @type {number} */ at) =>
    h(
      "g",
      {
        class: `mountain ${["climber-0", "", "", "climber-1"][at]}`,
        transform: `translate(${x} ${y - 2}) scale(1.35)`,
      },
      h("path", { d: "M-8.5 7.5 0-8.5 8.5 7.5Z" }),
      h("path", { class: "snow", d: "M-2.9-3 0-8.5 2.9-3 1-4 0-2.6-1-4Z" }),
    );
  return h(
    "svg",
    { class: "hexeract", viewBox: "-50 -52 100 100" },
    h("path", { class: "edges", d: [frame(36), frame(24), frame(13), ...struts].join("") }),
    corners(36).map(peak),
    h("g", { class: "pawn climber-2" }, h("circle", { r: 7 })),
  );
}

/** @type {import("../page").GamePage} */
export const hexeract = {
  Board,
  Rules,
  Emblem,
  seatColours: [0, 1, 2, 3, 4, 5].map((seat) => `var(--climber-${seat})`),
  variants: { "A short game": { dimensions: "4" } },
};
