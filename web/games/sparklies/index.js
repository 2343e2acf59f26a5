import { Board } from "./board.js";
import { diagram } from "./diagram.js";
import { Puzzles } from "./learn/puzzles.js";
import { Rules } from "./learn/rules.js";
import { Tutorial } from "./learn/tutorial.js";
import { sceneOf } from "./moves.js";

/** @type {import("../page").GamePage} */
export const sparklies = {
  Board,
  Rules,
  Emblem: () => diagram("b g 2R 2B r", "r 1G 1R* 2G 2B", "1B 1R* 1B 1R* g", "g 1B 1R* 1B r", "b r 1G b 2G"),
  seatColours: [0, 1, 2, 3, 4, 5].map((seat) => `var(--tile-${seat})`),
  roundOf: (frame) => sceneOf(frame).round?.number,
  hasTemplate: true,
  screens: { tutorial: Tutorial, puzzles: Puzzles },
  variants: { Ticks: { preset: "ebb-and-flow" }, Hexagons: { preset: "three-player-hex" } },
};
