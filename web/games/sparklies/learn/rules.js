// The rules, in each skin's words, with a live board for every step.

import { keyList } from "../../../parts/keys.js";
import { h } from "../../../vendor/preact.js";
import { SkinChoice, useSkin } from "../skin.js";
import { Challenge, challengeOf } from "./challenge.js";
import { LESSONS } from "./lessons.js";

/**
 * Each string is a paragraph. One that starts with # is a heading, and "lesson: task" shows that lesson's live board.
 */
const TEXTS = {
  gems: [
    "Change the colour of one cell, and it captures its neighbour, which captures the next, until half the board flips in a single turn. Sparklies takes two minutes to learn, has no luck once the colours are dealt, and rewards the player who can see one link further.",
    "When the last free cell is taken, whoever owns the most cells wins. A turn has three steps, and you can try each one here.",
    "# 1. Claim",
    "claim: Take any free cell. Its tile shows that it is yours, and it keeps its colour.",
    "# 2. Recolour",
    "recolour: Pick any one of your cells, and give it a colour. Make this one red.",
    "# 3. Capture",
    "Giving a cell a colour is the only thing that captures. At that moment it attacks the cells beside it, and takes each one that passes two tests: your colour beats it, and it also touches a second cell of yours in your colour.",
    "capture: Red beats green, but one red is not enough. Turn your blue cell red, and the green one will touch two.",
    "circle: Green beats blue, and blue beats red. Which colour takes the red cell?",
    "corner: The second cell can be on any side of the prey. Take the blue cell.",
    "steal: You may choose the colour that a cell already has, and it still attacks. Take White's cell.",
    "# Chains",
    "A captured cell keeps its colour, becomes yours, and gets a gold ring to show that it is active. You may give each active cell a colour too, in any order. Your turn ends when none is left, or when you choose.",
    "chain: Capture the green cell, and use it to take the red one.",
    "own: You can capture your own cells, to make them active. Carry the chain across to White's cell.",
    "# Quadrilles",
    "rotate: Four cells in a chequered square can capture one another for ever. Turn both ringed cells green, and go on until you can take White's cell.",
    "Rotate all gives every ringed cell of one colour the next colour. Cycle repeats that for as long as it gains cells. Drag a rectangle first to keep either to one part of the board (with a finger, hold it still for a moment first).",
    "# Ticks and other variants",
    "A tick is one player's chance to recolour one ringed cell. A game with ticks is played in rounds: everybody claims a cell, then everybody activates one, and then you take ticks in turn until the round's ticks run out. Rings last from round to round. The strip under the board shows who is next. You can pass a tick or the rest of the round, or queue several.",
    "The new-game form has the games that the designers played, on squares, hexagons and boards that wrap, for two to six.",
  ],
  election: [
    "The kingdom is choosing its first Prime Minister, and one good speech can carry a whole province. Put the right people in charge of one town, and the next invites you in, and then the next.",
    "Each town is run by the church, the farmers or the merchants. Once every town has declared for a party, the leader with the most towns is elected. A turn has three steps.",
    "# 1. Send leaflets",
    "claim: Leaflet any undecided town. It declares for you, and the same people go on running it.",
    "# 2. Pay a visit",
    "recolour: Visit any one of your towns, and choose who will run it. Give this one to the church.",
    "# 3. Win the neighbours",
    "News of a visit spreads to the towns next door, and nothing else wins them over. One comes to your side if the people whom you put in charge can sway its own, and if it hears the same from a second town of yours that they run.",
    "capture: The church sways the farmers, but one sermon is not enough. Give your merchants' town to the church.",
    "circle: The farmers supply the merchants, and the merchants fund the church. Who can win the church town?",
    "corner: The second town can be on any side. Win the merchants' town.",
    "steal: You may leave the same people in charge, and the news still spreads. Win White's town.",
    "# A tour",
    "A town that you win asks for a visit of its own, and shows a gold ring. Accept in any order, but in this turn: the invitations lapse when you stop.",
    "chain: Win the farmers' town, and from there the church town.",
    "own: Your own towns can be moved to invite you again. Carry the tour across to White's town.",
    "# A bandwagon",
    "rotate: Four towns in a chequered square can keep inviting you for ever. Give both ringed towns to the farmers, and go on until you can win White's town.",
    "Rotate all pays every ringed town of one kind a visit. Cycle keeps touring for as long as it wins towns.",
    "# Campaigning by turns",
    "A tick is one leader's chance to visit one ringed town. A game with ticks is played in rounds: every leader sends leaflets, then each plans a visit, and then they take ticks in turn until the round is over. Invitations last from round to round.",
  ],
};

const NOTATION =
  "Moves are written in letters, in the list beside the board and in hints and reviews. Cb2 claims b2, Ab2 makes it active, and Db2R makes it red, with G for green and B for blue. D- ends the turn, or passes a tick.";

const KEYS = [
  ["Enter", "Claim a cell, or see its colours"],
  ["R, G, B", "Give the cell that colour"],
  ["Shift + arrows", "Choose a rectangle"],
  ["1, 2, 3", "Rotate all red, green or blue cells"],
  ["C", "Cycle"],
  ["E", "End the turn, or pass a tick"],
  ["H", "Ask for a hint"],
];

/** @param {string} line */
function partOf(line) {
  const lesson = LESSONS.find(({ name }) => line.startsWith(`${name}: `));
  if (lesson) return h(Challenge, challengeOf(lesson), h("p", null, line.slice(lesson.name.length + 2)));
  return line.startsWith("# ") ? h("h2", null, line.slice(2)) : h("p", null, line);
}

export function Rules() {
  const [opening = "", ...rest] = useSkin().name === "election" ? TEXTS.election : TEXTS.gems;
  return h(
    "div",
    { class: "sparklies rules" },
    h("p", { class: "opening" }, opening),
    h(
      "p",
      { class: "ways" },
      h("a", { href: "/sparklies/tutorial" }, "Take the tutorial"),
      h("a", { href: "/sparklies/puzzles" }, "Solve puzzles"),
      h(SkinChoice, null),
    ),
    rest.map(partOf),
    h("h2", null, "Reading the moves"),
    h("p", null, NOTATION),
    keyList(KEYS),
  );
}
