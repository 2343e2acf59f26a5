import { Board } from "./board.js";
import { diagram } from "./cell.js";
import { Rules } from "./rules.js";

/** @type {import("../page").GamePage} */
export const proximity = {
  Board,
  Rules,
  Emblem: () => diagram("0 0 1 . .", "0 0 2 F .", "1 1 3 F .", "1 F 3 . .", ". . . . ."),
  seatColours: ["var(--covered)"],
  variants: { "Expert, with no guessing": { level: "expert", start: "no-guess" } },
};
