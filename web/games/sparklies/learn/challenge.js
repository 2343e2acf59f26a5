// A live board with something to do on it, for the rules, the tutorial and the puzzles.

import { useStableCallback } from "../../../parts/hooks.js";
import { Problem } from "../../../parts/requests.js";
import { useTrial } from "../../../parts/trial.js";
import { useEffect } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { Board } from "../board.js";
import { sceneOf } from "../moves.js";
import { Beats } from "../tools.js";

/** @import { ComponentChildren } from "../../../vendor/preact" */

/** @typedef {{ isSolved: boolean, text: string }} Verdict */

/**
 * @typedef {object} ChallengeProps
 * @property {Record<string, string>} options
 * @property {string} answer
 * @property {(now: import("../../../messages.generated").Preview) => Verdict | null} judge
 *   Returns null while undecided.
 * @property {(moves: string) => string} [amend] Extends the moves that a click plays.
 * @property {() => void} [onSolved] Not called for an answer that was shown.
 * @property {ComponentChildren} [next] What to offer once it is solved.
 * @property {ComponentChildren} [children] The instructions.
 */

/** @param {ChallengeProps} props */
export function Challenge({ options, answer, judge, amend = (moves) => moves, onSolved, next, children }) {
  const trial = useTrial("sparklies", options);
  const { now, plays, wasShown } = trial;
  const isTurnOver = now?.frame.to_move !== 0;
  const verdict =
    now && (judge(now) ?? (isTurnOver ? { isSolved: false, text: "Not this time. Undo, or start again." } : null));
  const reportSolved = useStableCallback(() => wasShown || onSolved?.());
  useEffect(() => {
    if (verdict?.isSolved) reportSolved();
  }, [verdict?.isSolved]);

  /** @type {(label: string, isOn: unknown, onClick: () => void) => ComponentChildren} */
  const button = (label, isOn, onClick) => h("button", { type: "button", disabled: !isOn, onClick }, label);
  const canCycle = now && Number(options.size) > 7 && sceneOf(now.frame).step === "deactivate";
  return h(
    "div",
    { class: "challenge sparklies", "data-moves": now?.moves.length },
    h(
      "div",
      { class: "inset" },
      now &&
        h(Board, {
          frame: now.frame,
          seats: now.seats,
          lastTurn: now.moves.slice(-1),
          playable: !verdict,
          isBare: true,
          input: (intent) =>
            trial.input((frame) => {
              const moves = frame.to_move === 0 ? intent(frame) : undefined;
              return moves && amend(moves);
            }),
        }),
    ),
    h(
      "div",
      { class: "brief" },
      children,
      h("p", { class: "reminder" }, h(Beats, null)),
      h(
        "p",
        { role: "status", class: verdict?.isSolved ? "verdict solved" : "verdict" },
        wasShown
          ? verdict?.isSolved && ["That is the answer: ", h("span", { class: "answer" }, answer)]
          : verdict?.text,
      ),
      h(Problem, { error: trial.error }),
      h(
        "div",
        { class: "buttons" },
        verdict?.isSolved && next,
        canCycle && button("Cycle", !verdict, () => trial.input(() => "cycle")),
        button("Undo", plays.length > 0, () => trial.undo()),
        button("Start again", plays.length > 0, () => trial.reset()),
        button("Show me", now, () => trial.show(answer)),
      ),
    ),
  );
}

/** @type {(lesson: import("./lessons.js").Lesson) => Pick<ChallengeProps, "options" | "answer" | "judge">} */
export const challengeOf = ({ options, answer, isDone }) => ({
  options,
  answer,
  judge: ({ frame }) => (isDone(frame) ? { isSolved: true, text: "Well done." } : null),
});
