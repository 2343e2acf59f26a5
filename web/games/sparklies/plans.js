// Automatic moves in a game with ticks: a player can queue ticks, or pass for the rest of the round.

import { useStableCallback } from "../../parts/hooks.js";
import { useEffect, useRef, useState } from "../../vendor/hooks.js";
import { sceneOf } from "./moves.js";

/** @typedef {{ moves: string[], isRunning: boolean, passesRound: number | null }} Plan */

/** @type {Plan} */
const NO_PLAN = { moves: [], isRunning: false, passesRound: null };

/** The mover's plan, and a way to change it. @param {import("../page").BoardProps} props */
export function usePlan({ frame, playable, input }) {
  const [plans] = useState(() => /** @type {Map<number | null, Plan>} */ (new Map()));
  const latest = useRef({ number: 0, steps: 0 });
  // The map is changed in place, so that queued input sees it at once. This counts the changes for the effect below.
  const [revision, setRevision] = useState(0);
  const queueInput = useStableCallback(input);
  const changePlan = useStableCallback((/** @type {number | null} */ seat, /** @type {Partial<Plan>} */ change) => {
    plans.set(seat, { ...(plans.get(seat) ?? NO_PLAN), ...change });
    setRevision((count) => count + 1);
  });

  useEffect(() => {
    const { round, step } = sceneOf(frame);
    if (!playable || !round) return;
    // After an undo, a plan would only play the same moves again.
    const hasGoneBack = (round.number - latest.current.number || round.steps - latest.current.steps) < 0;
    latest.current = round;
    if (hasGoneBack && plans.size > 0) {
      plans.clear();
      setRevision((count) => count + 1);
    }
    const waiting = plans.get(frame.to_move);
    if (step !== "deactivate" || !(waiting?.isRunning || waiting?.passesRound === round.number)) return;
    queueInput((now) => {
      const { moves, isRunning, passesRound } = plans.get(now.to_move) ?? NO_PLAN;
      if (now !== frame) return undefined;
      if (!isRunning) return passesRound === round.number ? "D-" : undefined;
      // The queue stops at a move that the other players have made illegal.
      const move = now.legal.find((move) => move === moves[0]);
      changePlan(now.to_move, {
        moves: move ? moves.slice(1) : moves,
        isRunning: move !== undefined && moves.length > 1,
      });
      return move;
    });
  }, [frame, playable, plans, revision]);

  /** @param {Partial<Plan>} fields */
  const change = (fields) => changePlan(frame.to_move, fields);
  return { ...((playable && plans.get(frame.to_move)) || NO_PLAN), change };
}
