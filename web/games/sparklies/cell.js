// How a cell looks. Its owner is the tile, its colour the gem, and activity a ring around the gem.

import { tile } from "../../parts/grid.js";
import { h } from "../../vendor/preact.js";

/** @import { Colour, SceneCell } from "./scene.generated" */

/** In the order in which each beats the next. @type {Colour[]} */
export const COLOURS = ["R", "G", "B"];

export const COLOUR_NAMES = { R: "red", G: "green", B: "blue" };

/** @type {Record<Colour, Colour>} */
export const BEATEN_BY = { R: "G", G: "B", B: "R" };

/** Each colour has a shape of its own, for those who cannot tell red from green. */
const SHAPES = {
  R: "M0-26 24 16H-24Z",
  G: "M-18-18H18V18H-18Z",
  B: "M0-21.5a21.5 21.5 0 1 0 .01 0Z",
};

const CORNERS = "M-40-26v-8q0-6 6-6h8M26-40h8q6 0 6 6v8M40 26v8q0 6-6 6h-8M-26 40h-8q-6 0-6-6v-8";

/** @param {Colour} colour */
const gem = (colour) => h("path", { key: colour, class: `gem ${colour}`, d: SHAPES[colour] });

/** A gem in a line of text or a button. @param {{ colour: Colour }} props */
export const Gem = ({ colour }) =>
  h("svg", { class: "gem-icon", viewBox: "-30 -31 60 60", "aria-hidden": true }, gem(colour));

/**
 * @typedef {object} Marks
 * @property {boolean} [playable] The mover can play here.
 * @property {boolean} [touched] The latest turn played here.
 * @property {Colour} [captor] The choice of colour that would capture it.
 * @property {boolean} [threatened] That choice is the one being pointed at.
 * @property {boolean} [faded] It has no part in the choice that is open.
 */

/**
 * @param {SceneCell} cell
 * @param {Marks} [marks]
 */
export function drawCell({ owner, colour, active }, marks = {}) {
  const { playable, touched, captor } = marks;
  const marked = Object.entries(marks).flatMap(([mark, value]) => (value === true ? [mark] : []));
  return {
    class: [`owner-${owner ?? "none"}`, ...marked, captor ? `prey-of-${captor}` : ""].join(" "),
    content: [
      tile(),
      touched && h("path", { class: "dog-ear", d: "M-47.5-19v-17.5a11 11 0 0 1 11-11H-19Z" }),
      active && h("circle", { class: "ring", r: 36 }),
      gem(colour),
      playable && h("path", { class: "corners", d: CORNERS }),
      captor &&
        h(
          "g",
          { class: `captor ${captor}` },
          h("rect", { x: -43, y: -43, width: 86, height: 86, rx: 8 }),
          h("g", { class: "badge", transform: "translate(26 26) scale(.46)" }, h("circle", { r: 40 }), gem(captor)),
        ),
    ],
  };
}
