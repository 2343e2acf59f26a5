// Which round of a game each turn belongs to.

import { getFrames } from "../api.js";
import { useStableValue } from "../parts/hooks.js";
import { useRequest } from "../parts/requests.js";
import { rounds } from "../table/log.js";
import { useMemo } from "../vendor/hooks.js";

/** @import { Verdict } from "../messages.generated" */

/**
 * Returns a function that gives the round of any of `turns`, once that is known. A round is a row of the move list,
 * unless the game counts its own.
 * @param {import("../games/page").Game} game
 * @param {import("../api.js").Source} source
 * @param {import("../messages.generated").LogEntry[]} log
 * @param {Verdict[]} turns
 * @returns {(turn: Verdict) => number | undefined}
 */
export function useRounds({ roundOf }, source, log, turns) {
  const rows = useMemo(() => rounds(log), [log]);
  const plies = useStableValue(turns.map(({ from }) => from));
  const { value: own } = useRequest(async () => {
    const frames = roundOf && plies.length > 0 ? await getFrames(source, plies) : [];
    return new Map(frames.map((frame, index) => [plies[index], roundOf?.(frame)]));
  }, [roundOf, source, plies]);
  return ({ from, to }) => {
    if (roundOf && !own?.has(from)) return undefined;
    return own?.get(from) ?? rows.findLastIndex((row) => (row[0]?.moves[0]?.ply ?? 0) <= to) + 1;
  };
}
