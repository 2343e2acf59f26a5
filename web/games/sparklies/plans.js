// What each player has asked to have played for them in rounds: queued ticks, or passes to the end of the round.

import { useEffect, useRef, useState } from "../../vendor/hooks.js";
import { sceneOf } from "./moves.js";

/** @typedef {{ moves: string[], isRunning: boolean, passesRound: number | null }} Plan */

/** @type {Plan} */
const NO_PLAN = { moves: [], isRunning: false, passesRound: null };

/** The mover's plan, and a way to change it. @param {import("../page").BoardProps} props */
export function usePlan({ frame, playable, input }) {
  const plans = useRef(/** @type {Map<number | null, Plan>} */ (new Map())).current;
  const latest = useRef({ number: 0, steps: 0 });
  const [changes, redraw] = useState({});
  /** @type {(change: Partial<Plan>, seat?: number | null) => void} */
  const change = (change, seat = frame.to_move) => {
    plans.set(seat, { ...(plans.get(seat) ?? NO_PLAN), ...change });
    redraw({});
  };

  useEffect(() => {
    const { round, step } = sceneOf(frame);
    if (!playable || !round) return;
    // After an undo, a plan would only play the same moves again.
    const hasGoneBack = (round.number - latest.current.number || round.steps - latest.current.steps) < 0;
    latest.current = round;
    if (hasGoneBack && plans.size > 0) {
      plans.clear();
      redraw({});
    }
    const waiting = plans.get(frame.to_move);
    if (step !== "deactivate" || !(waiting?.isRunning || waiting?.passesRound === round.number)) return;
    input((now) => {
      const { moves, isRunning, passesRound } = plans.get(now.to_move) ?? NO_PLAN;
      if (now !== frame) return undefined;
      if (!isRunning) return passesRound === round.number ? "D-" : undefined;
      // The queue stops at a move that the other players have spoiled.
      const move = now.legal.find((move) => move === moves[0]);
      change({ moves: move ? moves.slice(1) : moves, isRunning: move !== undefined && moves.length > 1 });
      return move;
    });
  }, [frame, playable, changes]);

  return { ...((playable && plans.get(frame.to_move)) || NO_PLAN), change };
}
