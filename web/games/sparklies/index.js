import { Board } from "./board.js";
import { diagram } from "./diagram.js";
import { Rules } from "./rules.js";

/** @type {import("../page").GamePage} */
export const sparklies = {
  Board,
  Rules,
  Emblem: () => diagram("b g 2R 2B r", "r 1G 1R* 2G 2B", "1B 1R* 1B 1R* g", "g 1B 1R* 1B r", "b r 1G b 2G"),
  seatColours: ["var(--tile-0)", "var(--tile-1)"],
};
