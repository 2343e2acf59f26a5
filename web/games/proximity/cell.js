// How a cell looks, by the character that the scene gives it.

import { Diagram } from "../../parts/diagram.js";
import { tile } from "../../parts/grid.js";
import { h } from "../../vendor/preact.js";

/** @type {Record<string, string>} */
const NAMES = { ".": "covered", F: "flagged", "*": "mine", "@": "exploded", X: "wrong flag", 0: "clear" };

export const flag = () => [
  h("path", { class: "pole", d: "M-14 28V-28M-25 28H-3" }),
  h("path", { class: "cloth", d: "M-11-30 28-13-11 5Z" }),
];

const mine = () => [
  h("path", { class: "pole", d: "M-30 0H30M0-30V30M-21-21 21 21M21-21-21 21" }),
  h("circle", { class: "shell", r: 21 }),
  h("circle", { class: "glint", cx: -7, cy: -7, r: 5 }),
];

/** Only a certainty is shown as 0 or 100. @param {number} chance */
export const percent = (chance) =>
  chance > 0 && chance < 1 ? Math.min(99, Math.max(1, Math.round(100 * chance))) : 100 * chance;

/**
 * @param {string} mark
 * @param {{ isHex?: boolean, chance?: number, style?: string }} [how] `chance` is the probability of a mine.
 */
export function drawCell(mark, { isHex = false, chance, style = "" } = {}) {
  const name = NAMES[mark] ?? mark;
  const odds = chance !== undefined && (mark === "." || (mark === "F" && chance < 1)) ? percent(chance) : null;
  const risk = odds === null ? "" : `weighed ${odds === 0 ? "certainly-safe" : ""}`;
  return {
    label: odds === null ? name : `${name}, ${odds}% chance of a mine`,
    class: `${/\d/.test(mark) ? `open number-${mark}` : name.replace(" ", "-")} ${risk} ${style}`,
    content: h(
      "g",
      { style: { "--risk": `${odds ?? 0}%` } },
      tile(isHex),
      "FX".includes(mark) && flag(),
      "*@".includes(mark) && mine(),
      mark === "X" && h("path", { class: "pole", d: "M-32-32 32 32M32-32-32 32" }),
      /[1-8]/.test(mark) && h("text", { class: "number" }, mark),
      odds !== null && h("text", { class: "odds" }, odds),
    ),
  };
}

/** @param {string[]} rows */
export const diagram = (...rows) => h(Diagram, { rows, class: "proximity", draw: (mark) => drawCell(mark) });
