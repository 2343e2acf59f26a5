// The signs that lie on top of the pieces: where one can play, the last piece played, and what decided the game.

import { h } from "../../vendor/preact.js";
import { transformTo } from "./drawing.js";

/** @import { Scene } from "./scene.generated" */

/** @type {Record<string, string>} */
const MARKS = {
  dot: "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0Z",
  ring: "M-44 0a44 44 0 1 0 88 0a44 44 0 1 0-88 0Z",
  barred: "M-11-11 11 11M11-11-11 11",
  last: "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0Z",
  star: "M0-25 6.5-8.5 24-7.7 10.4 3.4 15 20.5 0 11-15 20.5-10.4 3.4-24-7.7-6.5-8.5Z",
};

/**
 * @param {Scene} scene
 * @param {import("../../parts/layout.js").Layout} layout
 * @param {[cell: string, mark: string][]} targets
 * @param {string | undefined} last The last cell of the latest move.
 */
export function drawMarks({ cells, decisive, look }, layout, targets, last = "") {
  /** Such a piece hides most of its cell, and has room for a sign in its middle. @param {string} name */
  const isPlain = (name) =>
    ["stone", "disc"].includes(cells[name]?.sprite?.shape ?? "") &&
    Object.keys(cells[name]?.numbers ?? {}).length === 0;
  /** @type {(name: string, mark: string, inCorner?: boolean) => import("../../vendor/preact").ComponentChild} */
  const draw = (name, mark, inCorner = false) =>
    h("path", {
      class: mark,
      d: MARKS[mark],
      transform: transformTo(layout, name) + (inCorner ? " translate(30 -28) scale(.7)" : ""),
      style: { "--ink": look.colours[cells[name]?.sprite?.colour ?? ""]?.ink },
    });
  return h(
    "g",
    { class: "marks" },
    isPlain(last) && !decisive.includes(last) && draw(last, "last"),
    decisive.map((name) => draw(name, "star", !isPlain(name))),
    targets.map(([name, mark]) => draw(name, mark)),
  );
}
