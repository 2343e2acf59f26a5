// How a square looks. Its owner shows as a colour, and as an initial for those who cannot tell the colours apart.

import { Diagram } from "../../parts/diagram.js";
import { tile } from "../../parts/grid.js";
import { h } from "../../vendor/preact.js";

const INITIALS = "PCYG";

/**
 * @param {number | null} owner
 * @param {string} text
 * @param {{ style?: string, note?: string }} [marks]
 */
export const drawCell = (owner, text, { style = "", note } = {}) => ({
  class: `army-${owner ?? "none"} ${style}`,
  content: [
    tile(),
    owner !== null && h("text", { class: "initial", x: -32, y: -31 }, INITIALS[owner]),
    h("text", { class: text.length > 3 ? "units long" : "units", y: note ? -8 : 2 }, text),
    note &&
      h("g", { class: "note" }, h("rect", { x: -42, y: 14, width: 84, height: 29, rx: 8 }), h("text", { y: 29 }, note)),
  ],
});

/** @param {string} word The owner's initial, if any, and the units. */
function draw(word) {
  const owner = INITIALS.indexOf(word.charAt(0));
  return owner < 0 ? drawCell(null, word) : drawCell(owner, word.slice(1));
}

/** @param {string[]} rows */
export const diagram = (...rows) => h(Diagram, { rows, class: "riskit", draw });
