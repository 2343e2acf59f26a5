import { keyList } from "../../parts/keys.js";
import { figure } from "../../parts/still.js";
import { h } from "../../vendor/preact.js";
import { diagram } from "./diagram.js";
import { Beats } from "./tools.js";

const KEYS = [
  ["Enter", "Claim a cell, or see its colours"],
  ["R, G, B", "Give the cell that colour"],
  ["Shift + arrows", "Choose a rectangle"],
  ["1, 2, 3", "Rotate all red, green or blue cells"],
  ["C", "Cycle"],
  ["E", "End the turn"],
];

export function Rules() {
  return h(
    "div",
    { class: "sparklies rules" },
    h(
      "p",
      null,
      "One well-chosen colour can set off a chain that sweeps the board. Whoever owns more cells when the last free one is taken wins.",
    ),
    h("h2", null, "A turn"),
    h(
      "ol",
      null,
      h("li", null, "Claim any free cell."),
      h("li", null, "Choose any cell of yours, and give it a colour. It may keep the one that it has."),
      h(
        "li",
        null,
        "Each cell that this captures gets a gold ring. Give those colours too, one at a time, until none is left or you end your turn.",
      ),
    ),
    h("h2", null, "Capturing"),
    h("p", null, h(Beats, null)),
    h(
      "p",
      null,
      "When you give a cell a colour, it attacks the four cells beside it. It captures each that has the colour it beats and that also touches a second cell of yours in the attacking colour. It takes two to capture.",
    ),
    figure(
      "Black turns the blue cell red. The green cell now lies between two of Black's red ones, so it is captured.",
      diagram("1B 2G 1R"),
      diagram("1R 1G* 1R"),
    ),
    h("p", null, "You can capture free cells, your opponent's and even your own, which is how a chain keeps going."),
    h("h2", null, "Quadrilles"),
    h(
      "p",
      null,
      "Four of your cells in a chequered square can capture one another for ever. As their colours go round they pick up neighbours, and the block grows.",
    ),
    figure(
      "Turn the ringed cells to the colour that they beat, and the other pair is captured in its turn.",
      diagram("1R* 1B", "1B 1R*"),
      diagram("1G 1B*", "1B* 1G"),
      diagram("1G* 1R", "1R 1G*"),
    ),
    h(
      "p",
      null,
      "Rotate all turns every ringed cell of one colour at once, and Cycle repeats that for as long as it gains cells. Drag a rectangle first to keep either to one part of the board.",
    ),
    keyList(KEYS),
  );
}
