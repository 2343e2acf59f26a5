import { figure } from "../../parts/diagram.js";
import { keyList } from "../../parts/keys.js";
import { h } from "../../vendor/preact.js";
import { diagram } from "./cell.js";
import { STARTS } from "./starts.js";

/** @param {string[][]} entries */
const terms = (entries) =>
  h(
    "dl",
    null,
    entries.map(([term, meaning]) => [h("dt", null, term), h("dd", null, meaning)]),
  );

export const Rules = () =>
  h(
    "div",
    null,
    h(
      "p",
      null,
      "Open every cell that has no mine. An open cell says how many mines touch it, corners included. One that touches none opens its neighbours by itself.",
    ),
    figure(
      "The middle 1 touches only one covered cell, so that is a mine.",
      diagram("0 0 0", "0 1 1", "0 1 ."),
      diagram("0 0 0", "0 1 1", "0 1 F"),
    ),
    terms([
      ["Open", "Click or tap a covered cell."],
      [
        "Flag",
        "Right-click, or hold a finger down, or switch Flag on. A flag guards its cell, and the counter shows the mines less the flags.",
      ],
      ["Chord", "Click a number that has all its flags, and its other neighbours open at once."],
    ]),
    h("p", null, "Open a mine and you lose. The board then shows every mine, and crosses out wrong flags."),
    h("h2", null, "Starts"),
    terms(Object.values(STARTS)),
    h("p", null, "The next board keeps the start until you choose another. A board from a file has a blind start."),
    h("p", null, "On a wrapping board, cells on opposite edges touch. On a hex board each cell touches six."),
    h("h2", null, "Help and best times"),
    h(
      "p",
      null,
      "Hint explains the simplest next step. Odds shows each covered cell's exact chance of a mine, in percent. Neither knows more than you can see.",
    ),
    h(
      "p",
      null,
      "The clock runs from your first move. Each size, shape and start has its own best time. A game sets none if somebody else began it, if it was loaded, or if it had a hint, the odds, an undo or an export.",
    ),
    keyList([
      ["Enter", "Open a cell, or chord a number"],
      ["F", "Flag"],
      ["H, P", "Hint, odds"],
      ["N", "New board"],
    ]),
  );
