// The tutorial's challenges, each with one new idea. The rules page borrows their boards.

import { sceneOf } from "../moves.js";

/** @import { Frame } from "../../../messages.generated" */

/**
 * @typedef {object} Lesson
 * @property {string} name Identifies the lesson in addresses and in the stored progress.
 * @property {string} title
 * @property {string} text
 * @property {Record<string, string>} options
 * @property {(frame: Frame) => boolean} isDone
 * @property {string} answer
 */

/**
 * Each word of a row is a cell: its owner if any (1 or 2), its colour, and * if it is active.
 * @type {(step: string, ...rows: string[]) => Record<string, string>}
 */
function position(step, ...rows) {
  const cells = rows.flatMap((row, y) =>
    row.split(" ").map((word, x) => ({ word, name: `${"abcdefghi"[x]}${y + 1}` })),
  );
  const active = cells.flatMap(({ word, name }) => (word.endsWith("*") ? [name] : [])).join(" ");
  return {
    size: String(rows.length),
    colours: cells.map(({ word }) => word.replace(/[\d*]/g, "")).join(""),
    owners: cells.map(({ word }) => word.match(/\d/)?.[0] ?? "0").join(""),
    step,
    ...(active ? { active } : {}),
  };
}

/** @type {(cell: string) => Lesson["isDone"]} */
const takes = (cell) => (frame) => sceneOf(frame).cells[cell]?.owner === 0;
/** @type {(count: number) => Lesson["isDone"]} */
const holds = (count) => (frame) => (frame.scores[0] ?? 0) >= count;
/** @type {Lesson["isDone"]} */
const takesAllWhites = (frame) => frame.scores[1] === 0;

/** @type {Lesson[]} */
export const LESSONS = [
  {
    name: "claim",
    title: "Claim a cell",
    text: "You are Black. Every turn starts with a gift: click any free cell, and it is yours.",
    options: position("control", "r g b", "g b r", "b r g"),
    isDone: holds(1),
    answer: "Cb2",
  },
  {
    name: "recolour",
    title: "Change a colour",
    text: "Next you may give one of your cells any colour. Click yours, and make it red.",
    options: position("activate", "r g b", "g 1B r", "b r g"),
    isDone: (frame) => sceneOf(frame).cells.b2?.colour === "R",
    answer: "Ab2 Db2R",
  },
  {
    name: "capture",
    title: "It takes two",
    text: "Red beats green. Turn your blue cell red, so that the green one touches two reds of yours, and you capture it.",
    options: position("activate", "b b b", "1B g 1R", "b b b"),
    isDone: takes("b2"),
    answer: "Aa2 Da2R",
  },
  {
    name: "circle",
    title: "Round the circle",
    text: "Green beats blue, and blue beats red. Capture the red cell.",
    options: position("activate", "g g g", "1G r 1B", "g g g"),
    isDone: takes("b2"),
    answer: "Aa2 Da2B",
  },
  {
    name: "corner",
    title: "Round a corner",
    text: "The two need not face each other. Any two sides of the prey will do. Capture the blue cell.",
    options: position("activate", "r 1G r", "1R b r", "r r r"),
    isDone: takes("b2"),
    answer: "Aa2 Da2G",
  },
  {
    name: "steal",
    title: "Steal a cell",
    text: "White's cells fall in the same way. Nothing is captured until you choose a colour, but you may choose the one that a cell already has.",
    options: position("activate", "b b b", "1R 2G 1R", "b b b"),
    isDone: takesAllWhites,
    answer: "Aa2 Da2R",
  },
  {
    name: "partner",
    title: "Claim a partner",
    text: "Now a whole turn. You have only one cell, so claim the one that will be its partner, and then capture White's.",
    options: position("control", "b 2B b", "1B 2G r", "b 2B b"),
    isDone: takes("b2"),
    answer: "Cc2 Aa2 Da2R",
  },
  {
    name: "double",
    title: "Two at once",
    text: "One colour attacks on all four sides. Capture both of White's cells with one choice.",
    options: position("activate", "1R 2G b", "2G 1B b", "b b b"),
    isDone: takesAllWhites,
    answer: "Ab2 Db2R",
  },
  {
    name: "chain",
    title: "A chain",
    text: "A captured cell gets a gold ring: it is active, and you may give it a colour too. Capture the green cell, and use it to take the red one.",
    options: position("activate", "g 1B g g", "g 2R g g", "1B 2G 1R g", "g g g g"),
    isDone: takesAllWhites,
    answer: "Aa3 Da3R Db3B",
  },
  {
    name: "own",
    title: "Capture your own",
    text: "Your ringed cell is too far from White's. Capture your own green cell, which makes it active, and carry the chain across.",
    options: position("deactivate", "b b b b", "b 1R b b", "1B* 1G 2R 1B", "b b b b"),
    isDone: takesAllWhites,
    answer: "Da3R Db3B",
  },
  {
    name: "prepare",
    title: "Prepare, then strike",
    text: "With two cells active, the first can become the partner that the second needs.",
    options: position("deactivate", "b b b", "1B* 2G 1G*", "b b b"),
    isDone: takesAllWhites,
    answer: "Da2R Dc2R",
  },
  {
    name: "quadrille",
    title: "Make a quadrille",
    text: "Two cells on a diagonal are partners for both cells of the other diagonal. Take the whole square of four.",
    options: position("activate", "b b b b", "b 1B g b", "b g 1R b", "b b b b"),
    isDone: holds(4),
    answer: "Ab2 Db2R",
  },
  {
    name: "rotate",
    title: "Rotate it",
    text: "A quadrille need never stop. Turn both ringed cells green, and they capture the other two. Keep it going until you can take White's cell.",
    options: position("deactivate", "r r r 1R", "r 1R* 1B 2G", "r 1B 1R* r", "r r r r"),
    isDone: takesAllWhites,
    answer: "Db2G Dc3G Dc2R",
  },
  {
    name: "cycle",
    title: "Let it grow",
    text: "This is from one of the designers' games. Give f4 the colour green, then press Cycle, which rotates for as long as that gains cells. Reach 30.",
    options: position(
      "activate",
      "b r g b g b b b g",
      "b 1B r r g r 1B b r",
      "b r r b g r 1B 1G r",
      "2R g r 1G 1B 1G 1B 1B g",
      "2R r b 1B 1G 1B 1G g g",
      "2R r g 1G 1B 1G 1B b g",
      "2R r r 1B 1G 1B 1G r g",
      "2R r b 1G 1B 1G 1B r g",
      "2R r r r g r g b b",
    ),
    isDone: holds(30),
    answer: "Af4 Df4G cycle",
  },
  {
    name: "finish",
    title: "Finish it",
    text: "The game ends the moment that no cell is free, and the most cells win. Two are free. Take both in this turn.",
    options: position("control", "1B g 1R", "1B 2B 2B", "1B 2B r"),
    isDone: (frame) => frame.over && frame.winners.join() === "0",
    answer: "Cc3 Aa1 Da1R",
  },
];
