import { Diagram } from "../../parts/diagram.js";
import { h } from "../../vendor/preact.js";
import { COLOURS, drawCell } from "./cell.js";

/** @param {string} word Its owner if any (1 or 2), its colour, and * if it is active. */
function draw(word) {
  const colour = COLOURS.find((letter) => word.toUpperCase().includes(letter)) ?? "R";
  return drawCell({ owner: /^\d/.test(word) ? Number(word[0]) - 1 : null, colour, active: word.endsWith("*") });
}

/** @param {string[]} rows */
export const diagram = (...rows) => h(Diagram, { rows, class: "sparklies", draw });
