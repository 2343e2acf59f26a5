// A review as it comes in, and what to make of it.

import { getReview } from "../api.js";
import { messageOf } from "../parts/requests.js";
import { useEffect, useState } from "../vendor/hooks.js";

/** @import { Verdict } from "../messages.generated" */

/** @typedef {import("../messages.generated").Review & { error?: string }} Reading */

/** Smaller losses are within the analyst's own error. */
const LEAST_LOSS = 0.04;
const MOST_LISTED = 6;

/** Asks for one stretch after another, for as long as the page is open. @param {import("../api.js").Source} source */
export function useReading(source) {
  const [reading, setReading] = useState(/** @type {Reading} */ ({ turns: [], total: 1, next: 0, hurried: false }));
  useEffect(() => {
    if (reading.next === null || reading.error) return;
    const wanted = new AbortController();
    getReview(source, reading.next, wanted.signal).then(
      (stretch) => setReading({ ...stretch, turns: [...reading.turns, ...stretch.turns] }),
      (error) => wanted.signal.aborted || setReading({ ...reading, error: messageOf(error) }),
    );
    return () => wanted.abort();
  }, [source, reading]);
  return { ...reading, retry: () => setReading({ ...reading, error: "" }) };
}

/**
 * The turns that lost most, worst first, with room for each seat's.
 * @param {Verdict[]} turns
 * @param {number} seats
 */
export function costliest(turns, seats) {
  const costly = turns.filter(({ loss }) => loss >= LEAST_LOSS).sort((one, other) => other.loss - one.loss);
  const rank = (/** @type {Verdict} */ turn) => costly.filter(({ seat }) => seat === turn.seat).indexOf(turn);
  return costly.filter((turn) => rank(turn) < Math.ceil(MOST_LISTED / seats));
}

/**
 * How many turns have been played at a place. One that is under way counts.
 * @param {Verdict[]} turns
 * @param {number} place
 */
export const turnsBy = (turns, place) => turns.findLastIndex(({ from }) => from < place) + 1;

/**
 * Each seat's chance after so many turns.
 * @param {Verdict[]} turns
 * @param {number} count
 */
export const chancesAfter = (turns, count) => turns[count - 1]?.after ?? turns[0]?.before ?? [];
