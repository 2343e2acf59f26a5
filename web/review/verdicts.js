// Loading a review's verdicts, and picking out the mistakes.

import { getReview } from "../api.js";
import { messageOf } from "../parts/requests.js";
import { useEffect, useState } from "../vendor/hooks.js";

/** @import { Verdict } from "../messages.generated" */

/** @typedef {import("../messages.generated").Review & { error?: string }} ReviewState */

/** Smaller losses are within the analyst's own error. */
const MIN_LOSS = 0.04;
const MAX_LISTED_TURNS = 6;

/**
 * Fetches the review in batches, until it is complete or the page is left.
 * @param {import("../api.js").Source} source
 */
export function useReview(source) {
  const [review, setReview] = useState(/** @type {ReviewState} */ ({ turns: [], total: 1, next: 0, hurried: false }));
  useEffect(() => {
    if (review.next === null || review.error) return;
    const wanted = new AbortController();
    getReview(source, review.next, wanted.signal).then(
      (batch) => setReview({ ...batch, turns: [...review.turns, ...batch.turns] }),
      (error) => wanted.signal.aborted || setReview({ ...review, error: messageOf(error) }),
    );
    return () => wanted.abort();
  }, [source, review]);
  return { ...review, retry: () => setReview({ ...review, error: "" }) };
}

/**
 * The turns that lost the most, worst first. Each seat gets an equal share of the list.
 * @param {Verdict[]} turns
 * @param {number} seats
 */
export function costliest(turns, seats) {
  const costly = turns.filter(({ loss }) => loss >= MIN_LOSS).sort((one, other) => other.loss - one.loss);
  const rank = (/** @type {Verdict} */ turn) => costly.filter(({ seat }) => seat === turn.seat).indexOf(turn);
  return costly.filter((turn) => rank(turn) < Math.ceil(MAX_LISTED_TURNS / seats));
}

/**
 * How many turns have been played by a ply, counting one that is under way.
 * @param {Verdict[]} turns
 * @param {number} ply
 */
export const turnsBy = (turns, ply) => turns.findLastIndex(({ from }) => from < ply) + 1;

/**
 * Each seat's chance of winning after `count` turns.
 * @param {Verdict[]} turns
 * @param {number} count
 */
export const chancesAfter = (turns, count) => turns[count - 1]?.after ?? turns[0]?.before ?? [];
