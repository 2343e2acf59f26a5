import { h } from "../../vendor/preact.js";
import { Board } from "./board.js";
import { nameIn } from "./labels.js";
import { COLOURS, SHAPES } from "./marks.js";
import { isUnwatched } from "./watched.js";

/** @import { Scene } from "./scene.generated" */

const EMBLEM = ["00.0.1..", "000.111.", ".0001111", "00.011.1", ".0..11..", "2.2...3.", "222.3333", ".22.33.3"];

const Emblem = () =>
  h(
    "svg",
    { viewBox: "-2 -2 84 84" },
    EMBLEM.flatMap((row, y) =>
      [...row]
        .map(Number)
        .map(
          (seat, x) =>
            seat >= 0 &&
            h("path", { d: SHAPES[seat], fill: COLOURS[seat], transform: `translate(${x * 10} ${y * 10})` }),
        ),
    ),
  );

const Rules = () =>
  h(
    "div",
    null,
    h(
      "p",
      null,
      "Each player picks a virus in secret. The colonies start from random places in one walled field, and grow by their own laws. The last one left wins the fight, or the largest when time runs out. A match is two fights, and a third if they split. A game can also be set to a single fight.",
    ),
    h("h2", null, "A generation"),
    h(
      "ol",
      null,
      h("li", null, "A colony claims each place that has the right number of its breeders among the eight around it."),
      h(
        "li",
        null,
        "Its speed of reproduction is its chance to take an empty place, and its aggressiveness is its chance to take an enemy's cell. If several take one place, it is drawn by lot.",
      ),
      h(
        "li",
        null,
        "Any other cell lives on if the right number of its own kind are around it, and it has not aged past its lifespan.",
      ),
    ),
    h(
      "p",
      null,
      "Breeders are drawn in full colour. Cells that are too young are paler, and those that are too old are palest.",
    ),
    h("h2", null, "Your own virus"),
    h(
      "p",
      null,
      "Every trait is bought from one budget, so every virus has a weakness. ",
      h("a", { href: "/virus/designer" }, "Design one"),
      ", save it, and it is there to pick in any game or to enter in a ",
      h("a", { href: "/virus/championships" }, "championship"),
      ".",
    ),
    h("p", null, "The magazine describes the game without its numbers, so the prices and chances are ours."),
  );

/** @type {import("../page").GamePage} */
export const virus = {
  Board,
  Rules,
  Emblem,
  seatColours: COLOURS,
  describeMove: nameIn,
  suspense: ({ scene }) => (isUnwatched(/** @type {Scene} */ (scene)) ? "The fight is on" : undefined),
};
