// How a cell looks. Its owner is the tile, its colour the gem, and activity a ring around the gem.

import { tile } from "../../parts/grid.js";
import { h } from "../../vendor/preact.js";
import { skin, useSkin } from "./skin.js";

/** @import { Colour, SceneCell } from "./scene.generated" */

/** In the order in which each beats the next. @type {Colour[]} */
export const COLOURS = ["R", "G", "B"];

/** @type {Record<Colour, Colour>} */
export const BEATEN_BY = { R: "G", G: "B", B: "R" };

const CORNERS = "M-40-26v-8q0-6 6-6h8M26-40h8q6 0 6 6v8M40 26v8q0 6-6 6h-8M-26 40h-8q-6 0-6-6v-8";
const HEX_CORNERS = "M-9-42 0-47 9-42M32-29l9 5v10M41 14v10l-9 5M9 42 0 47-9 42M-32 29l-9-5v-10M-41-14v-10l9-5";

/** @param {Colour} colour */
const gem = (colour) => h("path", { key: colour, class: `gem ${colour} ${skin.name}`, d: skin.shapes[colour] });

/** A gem in a line of text or a button. @param {{ colour: Colour }} props */
export const Gem = ({ colour }) =>
  h("svg", { class: `gem-icon ${useSkin().name}`, viewBox: "-30 -31 60 60", "aria-hidden": true }, gem(colour));

/**
 * @typedef {object} Marks
 * @property {boolean} [playable] The mover can play here.
 * @property {boolean} [touched] The latest turn played here.
 * @property {Colour} [captor] The colour that would capture this cell, if it were chosen.
 * @property {boolean} [threatened] The pointer is on that colour's button.
 * @property {boolean} [faded] A picker is open, and none of its colours affects this cell.
 * @property {boolean} [hex]
 * @property {string} [initial] The owner's initial, for games with too many players to tell apart by colour.
 */

/**
 * @param {SceneCell} cell
 * @param {Marks} [marks]
 */
export function drawCell({ owner, colour, active }, marks = {}) {
  const { playable, touched, captor, hex, initial } = marks;
  const marked = Object.entries(marks).flatMap(([mark, value]) => (value === true ? [mark] : []));
  return {
    class: [`owner-${owner ?? "none"}`, ...marked, captor ? `prey-of-${captor}` : ""].join(" "),
    content: [
      tile(hex),
      touched &&
        h("path", { class: "dog-ear", d: hex ? "M-26-39 0-54 26-39Z" : "M-47.5-19v-17.5a11 11 0 0 1 11-11H-19Z" }),
      active && h("circle", { class: "ring", r: hex ? 31 : 36 }),
      gem(colour),
      playable && h("path", { class: "corners", d: hex ? HEX_CORNERS : CORNERS }),
      // The initial has a disc of its own, so that neither the ring nor the corners cross it.
      initial &&
        h(
          "g",
          { class: "initial", transform: hex ? "translate(0 35)" : "translate(-31 31)" },
          h("circle", { r: 15 }),
          h("text", null, initial),
        ),
      captor &&
        h(
          "g",
          { class: `captor ${captor}` },
          h("rect", { x: -43, y: -43, width: 86, height: 86, rx: hex ? 43 : 8 }),
          h("g", { class: "badge", transform: "translate(26 26) scale(.46)" }, h("circle", { r: 40 }), gem(captor)),
        ),
    ],
  };
}
