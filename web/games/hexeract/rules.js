// The rules, as they are in one game or log: with its board, its goal, its calendar and its variants.

import { keyList } from "../../parts/keys.js";
import { h } from "../../vendor/preact.js";
import { axisName, centreOf, locationOf } from "./geometry.js";
import { counted, listed } from "./marks.js";

/** @import { Scene } from "./scene.generated" */

/** @typedef {Pick<Scene, "widths" | "wraps" | "win" | "weeks" | "variants"> & { people?: unknown[] }} Terms */

/** The rules that are shown outside any game. @type {Terms} */
const USUAL = { widths: Array(6).fill(3), wraps: [], win: 16, weeks: 104, variants: [] };

const ACTIONS = {
  Move: "Once a week, step to an adjacent space that is open, or that you have fenced.",
  Hop: "Or use the week's move, and 1 Fencehop, to step into anybody's fence.",
  Jump: "Or use the week's move, and 3 Fencehops, to go to any fence of your own.",
  Enter:
    "Or use it to step into a fence for nothing, 4 to 14 days after saying that you intend to, if no owner objects.",
  Ride: "1 Movie buys an extra step, as often as you can pay, but never into a fenced space.",
  Fence: "1 Fence fences the space that you are on.",
  "Huge Fence": "5 Fences fence every space adjacent to you.",
  Swap: "5 Movies make any two spaces change places, with everything and everybody on them.",
  Grant: "Once a month, give anybody, even yourself, a new Fence, Fencehop or Movie.",
};

/** The entries that each variant adds, replaces or (with "") removes. @type {Record<string, Record<string, string>>} */
const VARIANTS = {
  "huge=slice": { "Huge Fence": "5 Fences fence every space that shares your number in a dimension of your choice." },
  "income=mines": { Dig: "Each edge between two mountains has a mine, which gives one product a month." },
  "points=yes": { "Buy, Sell": "A Fence, Fencehop or Movie costs 4 points, and sells for 2." },
  "storage=yes": { "Store, Take": "Leave products on your space, where anybody may take them." },
  "fences=single": {
    Hop: "",
    Fence: "1 Fence fences the space that you are on, unless it has a fence already.",
    Break: "1 Fencehop destroys the fence on your space, or on an adjacent one.",
  },
  "gates=yes": { Toll: "Price your fence at 0 to 3 Fencehops in place of 1. You receive what is paid to pass it." },
  "reinforce=yes": {
    Reinforce: "1 Fence adds 1 to the strength of your fence here, up to 3. The price of passing is multiplied by it.",
  },
  "claims=yes": { Claim: "2 Fences take over a fence on your space, or on an adjacent one." },
};

/** @param {Terms} terms */
function board({ widths, wraps }) {
  const sizes =
    new Set(widths).size > 1 ? listed(widths.map(String)) : `${widths.length > 1 ? "each " : ""}${widths[0]}`;
  const wrapping = wraps.flatMap((isWrapping, axis) => (isWrapping ? axisName(axis) : []));
  return [
    `The board has ${counted(widths.length, "dimension")}, ${sizes} spaces wide. `,
    "A location has a number for each dimension, counting from 0, and a step changes one number by 1. ",
    wrapping.length > 0 && `In ${listed(wrapping)}, the two ends are a step apart too. `,
    `Everybody starts in the middle, at ${locationOf(centreOf(widths))}.`,
  ];
}

/** @param {Terms} terms */
const goal = ({ widths, win, variants }) => [
  `Each of the ${2 ** widths.length} corners has a mountain. Climbing one gives you its Vertoken, `,
  variants.includes("tokens=kept") ? "which no later climber can take away. " : "and takes it from whoever held it. ",
  `With ${counted(win, "Vertoken")} you can See the Truth, and name up to three players, who share the win.`,
];

/** @param {Terms} terms */
function map({ widths }) {
  const axes = (/** @type {number} */ side) =>
    listed(widths.flatMap((_, axis) => (axis % 2 === side ? axisName(axis) : [])));
  return [
    `The dimensions are lettered from A. The map has ${axes(0)} across${widths.length > 1 ? `, and ${axes(1)} down` : ""}. `,
    widths.length > 2 &&
      "The map is made of blocks within blocks, and earlier letters pick larger ones. So a step goes to the next space, or to the same place in the next block. ",
    "Point at a space to see its neighbours, or choose Surroundings to see only your own.",
  ];
}

/** @param {Terms} terms */
function calendar({ weeks, variants }) {
  const has = (/** @type {string} */ variant) => variants.includes(variant);
  const income = has("income=mines") ? "refills the mines" : "brings a Fence, a Fencehop and a Movie";
  return weeks === null
    ? [
        `There are no turns: act whenever you like. A week begins on Monday at 00:00 UTC. The 1st of each month is payday, which ${income}. `,
        has("points=yes") && "The keeper writes down your points. ",
        "When you reach a mountain, press Climb.",
      ]
    : [
        `A week is one turn each. Do as much as you like, and then end your turn. Every fourth week is payday, which ${income}.`,
        has("points=yes") && " You get a point each week.",
      ];
}

/** @param {Terms} terms */
const ending = ({ weeks, people }) =>
  weeks === null
    ? "A log has no time limit. Four days after a win, all assets are destroyed, the board is made anew and everybody returns to the middle. Nobody can win again for 30 days."
    : [
        people?.length === 1
          ? `If you have not won after ${counted(weeks, "week")}, you lose.`
          : `If nobody has won after ${counted(weeks, "week")}, the most Vertokens win.`,
        " To play on the real calendar, as the proposal meant, ",
        h("a", { href: "/hexeract/log" }, "keep a log"),
        ".",
      ];

/** @param {{ terms: Terms }} props */
export function RulesOf({ terms }) {
  const isLog = terms.weeks === null;
  /** @type {Record<string, string>} */
  const actions = Object.assign({}, ACTIONS, ...terms.variants.map((variant) => VARIANTS[variant]));
  return [
    h("p", null, board(terms)),
    h("p", null, goal(terms)),
    h("h2", null, "Reading the map"),
    h("p", null, map(terms)),
    h("h2", null, isLog ? "A week" : "A turn"),
    h("p", null, calendar(terms)),
    h(
      "dl",
      null,
      Object.entries(actions).map(([name, text]) => text && [h("dt", null, name), h("dd", null, text)]),
    ),
    h("p", null, ending(terms)),
    isLog
      ? h("p", null, "With a keyboard, Tab goes to the map, the arrows move about it, and Enter chooses a space.")
      : keyList([
          ["Enter", "Choose the space, or go there"],
          ["E", "End your turn"],
        ]),
  ];
}

/** @param {import("../page").RulesProps} props */
export const Rules = ({ frame }) => h(RulesOf, { terms: frame ? /** @type {Scene} */ (frame.scene) : USUAL });
