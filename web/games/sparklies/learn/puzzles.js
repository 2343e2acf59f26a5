// The designers' four kinds of puzzle. Each has an address: its kind and its seed.

import { getPuzzle } from "../../../api.js";
import { Problem, useRequest } from "../../../parts/requests.js";
import { useTitle } from "../../../parts/router.js";
import { useLayoutEffect, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { diagram } from "../diagram.js";
import { Challenge } from "./challenge.js";

/** @import { Puzzle } from "../scene.generated" */

/** Each kind's title and instructions. @type {Record<string, [string, string]>} */
const KINDS = {
  pair: [
    "Find the pair",
    "Claim one cell and give one of yours a colour, so as to make a quadrille: a chequered square of four, ready to rotate.",
  ],
  rotate: ["Rotate", "Rotate the quadrille until it looks like this, rings and all, in as few moves as you can."],
  enlarge: ["Enlarge", "Claim one cell. Your quadrille will then be cycled for you. Which cell makes it grow most?"],
  chequer: [
    "Chequer",
    "Make the whole board a chequer of two colours, with a ring on every cell of the colour that is beaten, in as few moves as you can.",
  ],
};

const newSeed = () => String(Math.floor(Math.random() * 1e6));

/** @type {(kind: string, puzzle: Puzzle) => import("./challenge.js").ChallengeProps["judge"]} */
const judgeOf =
  (kind, { best }) =>
  ({ frame, moves }) => {
    if (kind === "enlarge") {
      const cells = frame.scores[0];
      if (moves.length === 0 || (frame.to_move === 0 && moves.length < 3)) return null;
      return {
        isSolved: cells === best,
        text: cells === best ? `${cells} cells: no claim does better.` : `${cells} cells. Another claim makes ${best}.`,
      };
    }
    const made = moves.filter((move) => move.startsWith("D")).length;
    const count = `${made} ${made === 1 ? "move" : "moves"}`;
    if (frame.winners.length === 0) return null;
    return {
      isSolved: true,
      text:
        made === best ? `Solved in ${count}, the fewest possible.` : `Solved in ${count}. It can be done in ${best}.`,
    };
  };

/** The goal of a rotation, such as `b2G* c3G* c2B b3B`, as a picture. @param {string} goal */
function pictureOf(goal) {
  const inReadingOrder = goal
    .split(" ")
    .sort((one, other) => `${one[1]}${one[0]}`.localeCompare(`${other[1]}${other[0]}`));
  const [a, b, c, d] = inReadingOrder.map((word) => `1${word.slice(2)}`);
  return h("div", { class: "goal", role: "img", "aria-label": goal }, diagram(`${a} ${b}`, `${c} ${d}`));
}

/** @param {{ path: string[] }} props */
export function Puzzles({ path }) {
  const [[kind, seed]] = useState(
    /** @type {[string, string]} */ ([path[0]?.toLowerCase() || "pair", path[1] || newSeed()]),
  );
  const [title, task] = (Object.hasOwn(KINDS, kind) && KINDS[kind]) || ["Puzzle", ""];
  useTitle(`${title}: a Sparklies puzzle`);
  useLayoutEffect(() => history.replaceState(null, "", `/sparklies/puzzles/${kind}/${seed}`), [kind, seed]);
  const { value, error } = useRequest(() => getPuzzle("sparklies", kind, seed), [kind, seed]);
  const puzzle = /** @type {Puzzle | undefined} */ (value);
  const another = (/** @type {string} */ style) =>
    h("a", { class: style, href: `/sparklies/puzzles/${kind}/${newSeed()}` }, "Another puzzle");
  const tabs = Object.entries(KINDS).map(([name, [title]]) =>
    h("a", { href: `/sparklies/puzzles/${name}`, "aria-current": name === kind }, title),
  );
  return h(
    "div",
    { class: "sheet learning" },
    h("nav", { class: "progress", "aria-label": "Kinds of puzzle" }, tabs),
    error && h("h1", null, "This puzzle cannot be opened"),
    h(Problem, { error }),
    !puzzle && !error && h("p", { role: "status" }, "Finding a puzzle, and its best answer…"),
    puzzle &&
      h(
        Challenge,
        {
          options: puzzle.options,
          answer: puzzle.answer,
          judge: judgeOf(kind, puzzle),
          amend: (moves) => puzzle.outcomes[moves.slice(1)] ?? moves,
          next: another("button primary"),
        },
        h("h1", null, title),
        h("p", null, task),
        kind === "rotate" && pictureOf(puzzle.options.goal ?? ""),
        h("p", { class: "credit" }, `Puzzle ${seed}. This page's address is its link. `, another("")),
      ),
  );
}
