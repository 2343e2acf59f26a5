import { Diagram, figure } from "../../parts/diagram.js";
import { Grid, tile } from "../../parts/grid.js";
import { keyList } from "../../parts/keys.js";
import { coordinatesOf, layOut } from "../../parts/layout.js";
import { h } from "../../vendor/preact.js";

/** @type {Record<string, string>} */
const MARKS = { X: "M-24-24 24 24M24-24-24 24", O: "M0-27a27 27 0 1 0 .01 0Z" };

/**
 * @param {string} mark
 * @param {string} style
 */
const drawCell = (mark, style) => ({
  class: style,
  content: [tile(), MARKS[mark] && h("path", { class: `mark ${mark}`, d: MARKS[mark], pathLength: 1 })],
});

/** A capital letter is part of the winning line. @param {string[]} rows */
const diagram = (...rows) =>
  h(Diagram, {
    rows,
    class: "tictactoe",
    draw: (word) => drawCell(word.toUpperCase(), word in MARKS ? "winning" : ""),
  });

/** @param {import("../page").BoardProps} props */
function Board({ frame, lastTurn, playable, input }) {
  const { rows, line, winning } = /** @type {import("./scene.generated").Scene} */ (frame.scene);
  /** @param {string} name */
  const draw = (name) => {
    const { x, y } = coordinatesOf(name);
    const mark = rows[y]?.[x] ?? ".";
    if (mark === ".") return { ...drawCell(mark, playable ? "playable" : ""), label: "empty" };
    const wins = winning.includes(name);
    const style = wins ? "winning" : lastTurn.includes(name) ? "latest" : "";
    return { ...drawCell(mark, style), label: wins ? `${mark}, in the winning line` : mark };
  };
  /** @param {string} name */
  const onChoose = (name) => input(({ legal }) => legal.find((move) => move === name));
  return [
    h(
      "div",
      { class: "board tictactoe" },
      h(Grid, { label: "Board", layout: layOut({ width: rows[0]?.length ?? 0, height: rows.length }), draw, onChoose }),
    ),
    h("p", { class: "tools" }, `The first to make a line of ${line} wins.`),
  ];
}

const Rules = () =>
  h(
    "div",
    null,
    h(
      "p",
      null,
      "X and O take turns to mark an empty cell. The first to make a line across, down or slanting wins. If the board fills first, it is a draw.",
    ),
    figure(
      "X marks a corner that makes two threats at once. O can block only one.",
      diagram("x o .", ". x .", ". . o"),
      diagram("x o .", ". x .", "x . o"),
      diagram("x o X", "o X .", "X . o"),
    ),
    h(
      "p",
      null,
      "On 3×3, careful play always draws. Try a line of 4 on 6×6, or Gomoku: a line of 5 on 15×15. A line that is longer than it need be wins too.",
    ),
    h("h2", null, "The nine plays"),
    h(
      "p",
      null,
      "This bot follows Brett Paufler's list, takes the first play that has an answer, and tells you which. On 3×3 it never loses.",
    ),
    h(
      "ol",
      null,
      [
        "Opening move: a corner",
        "Win",
        "Block a win",
        "Fork: make two threats at once",
        "Block a fork",
        "Centre",
        "Opposite corner",
        "Any corner",
        "Random",
      ].map((play) => h("li", null, play)),
    ),
    keyList([["Enter", "Mark the cell"]]),
  );

/** @type {import("../page").GamePage} */
export const tictactoe = {
  Board,
  Rules,
  Emblem: () => diagram("x o X", "o X .", "X . o"),
  seatColours: ["var(--mark-x)", "var(--mark-o)"],
  variants: { Gomoku: { width: "15", height: "15", line: "5" } },
};
