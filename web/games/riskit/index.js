import { Board } from "./board.js";
import { diagram } from "./cell.js";
import { Rules } from "./rules.js";

/** @type {import("../page").GamePage} */
export const riskit = {
  Board,
  Rules,
  Emblem: () => diagram("P7 P4 1 C2", "P9 P3 C5 C8", "G2 P6 Y1 Y4", "G5 1 Y3 Y9"),
  hasTemplate: true,
  seatColours: [0, 1, 2, 3].map((seat) => `var(--army-${seat})`),
};
