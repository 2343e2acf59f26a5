import { keyList } from "../../parts/keys.js";
import { h } from "../../vendor/preact.js";

const ACTIONS = [
  ["Move", "Once a week, step to an adjacent space that is open, or that you have fenced."],
  ["Hop", "Or use the week's move, and 1 Fencehop, to step into anybody's fence."],
  ["Jump", "Or use it, and 3 Fencehops, to go to any fence of your own."],
  [
    "Enter",
    "Or use it to step into a fence for nothing, 4 to 14 days after saying that you intend to, if no owner objects.",
  ],
  ["Ride", "1 Movie buys an extra step, as often as you can pay, but never into a fenced space."],
  ["Fence", "1 Fence fences the space that you are on. 5 build a Huge Fence, on every space adjacent to it."],
  ["Swap", "5 Movies make any two spaces change places, with everything and everybody on them."],
  ["Grant", "Once a month, give anybody, even yourself, a new Fence, Fencehop or Movie."],
];

export const Rules = () => [
  h(
    "p",
    null,
    "The board is a cube with six dimensions, each three spaces wide. A location is six numbers from 0 to 2, and a step changes one of them by 1. Everybody starts in the middle, at [1,1,1,1,1,1].",
  ),
  h(
    "p",
    null,
    "Each of the 64 corners has a mountain. Climbing one gives you its Vertoken, and takes it from whoever held it. With 16 Vertokens you can See the Truth, and win.",
  ),
  h("h2", null, "Reading the map"),
  h(
    "p",
    null,
    "It is a square of squares of squares. The first two numbers, A and B, pick one of the nine large squares; C and D pick a smaller one in it; E and F pick the space. So a step goes to the next space, or to the same place in the next square. Point at a space to see its neighbours, or choose Surroundings to see only your own.",
  ),
  h("h2", null, "A turn"),
  h(
    "p",
    null,
    "A week is one turn each. Do as much as you like, and then end your turn. Every fourth week is payday, which brings a Fence, a Fencehop and a Movie.",
  ),
  h(
    "dl",
    null,
    ACTIONS.map(([name, text]) => [h("dt", null, name), h("dd", null, text)]),
  ),
  h(
    "p",
    null,
    "If nobody has won after 104 weeks, the most Vertokens win. To play on the real calendar, as the proposal meant, ",
    h("a", { href: "/hexeract/log" }, "keep a log"),
    ".",
  ),
  keyList([
    ["Enter", "Choose the space, or go there"],
    ["E", "End your turn"],
  ]),
];
