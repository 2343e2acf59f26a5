import { CELL } from "../../parts/grid.js";
import { h } from "../../vendor/preact.js";
import { COLOURS, drawCell } from "./cell.js";

/**
 * A still position. Each word of a row is a cell: its owner if any (1 or 2), its colour, and * if active.
 * @param {{ rows: string[], label?: string }} props
 */
export function Diagram({ rows, label }) {
  const words = rows.map((row) => row.split(" "));
  const cells = words.flatMap((row, y) =>
    row.map((word, x) => {
      const colour = COLOURS.find((letter) => word.toUpperCase().includes(letter)) ?? "R";
      const owner = /^\d/.test(word) ? Number(word[0]) - 1 : null;
      const { content, class: style } = drawCell({ owner, colour, active: word.endsWith("*") });
      return h("g", { class: style, transform: `translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL})` }, content);
    }),
  );
  const viewBox = `0 0 ${(words[0]?.length ?? 0) * CELL} ${rows.length * CELL}`;
  return h("svg", { class: "sparklies diagram", viewBox, role: "img", "aria-label": label }, cells);
}
