// Static pictures of boards, for the home page and the rules.

import { h } from "../vendor/preact.js";
import { Icon } from "./icons.js";
import { CELL } from "./layout.js";

/** @import { ComponentChildren } from "../vendor/preact" */

/**
 * A board that takes no input. Each word of a row describes one cell.
 * @param {{ rows: string[], class: string, draw: (word: string) => { class?: string,
 *   content: ComponentChildren } }} props
 */
export function Diagram({ rows, class: style, draw }) {
  const words = rows.map((row) => row.split(" "));
  const cells = words.flatMap((row, y) =>
    row.map((word, x) => {
      const { content, class: style } = draw(word);
      return h("g", { class: style, transform: `translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL})` }, content);
    }),
  );
  const viewBox = `0 0 ${(words[0]?.length ?? 0) * CELL} ${rows.length * CELL}`;
  return h("svg", { class: `diagram ${style}`, viewBox, "aria-hidden": true }, cells);
}

/**
 * A sequence of boards with arrows between them, and a caption.
 * @type {(caption: string, ...boards: ComponentChildren[]) => ComponentChildren}
 */
export const figure = (caption, ...boards) =>
  h(
    "figure",
    { class: "sequence" },
    h(
      "div",
      null,
      boards.map((board, index) => [index > 0 && h(Icon, { name: "arrow" }), board]),
    ),
    h("figcaption", null, caption),
  );
