// Reading a table's log. A "place" is a number of entries, and names the position after them.

/** @import { LogEntry } from "../messages.generated" */

/** @typedef {{ text: string, place: number }} Move A move, and the place after it and any chance that followed. */
/** @typedef {{ seat: number, moves: Move[] }} Turn */

/**
 * The places from `from` to `to` that can be shown: those at which no chance is due.
 * @param {LogEntry[]} log
 */
export function stops(log, from = 0, to = log.length) {
  const places = [];
  for (let place = from; place <= to; place++) if (log[place]?.seat !== null) places.push(place);
  return places;
}

/**
 * The nearest place that can be shown, looking from `place` in `direction` and then forwards.
 * @param {LogEntry[]} log
 * @param {number} place
 * @param {1 | -1} direction
 * @returns {number}
 */
export function nearestStop(log, place, direction = 1) {
  let stop = Math.max(0, Math.min(log.length, place));
  while (log[stop]?.seat === null) stop += direction;
  return stop < 0 ? nearestStop(log, 0) : stop;
}

/**
 * The moves of the turn that was under way, or had just ended, at `place`.
 * @param {LogEntry[]} log
 * @param {number} place
 */
export function turnBefore(log, place) {
  const moves = [];
  let mover = null;
  for (let index = place - 1; index >= 0; index--) {
    const { seat = null, text = null } = log[index] ?? {};
    if (seat === null) continue;
    mover ??= seat;
    if (seat !== mover) break;
    if (text) moves.push(text);
  }
  return moves.reverse();
}

/**
 * The log as rows with a column for each seat. A new row starts when play comes round again.
 * @param {LogEntry[]} log
 */
export function rounds(log) {
  /** @type {Turn[][]} */
  const rows = [];
  log.forEach(({ seat, text }, index) => {
    if (seat === null) return;
    const move = { text: text ?? "?", place: nearestStop(log, index + 1) };
    const row = rows.at(-1);
    const turn = row?.at(-1);
    if (turn?.seat === seat) turn.moves.push(move);
    else if (row && turn && turn.seat < seat) row.push({ seat, moves: [move] });
    else rows.push([{ seat, moves: [move] }]);
  });
  return rows;
}

/**
 * Where the others' moves begin that a seat has yet to answer. For a spectator, where the last turn begins.
 * @param {LogEntry[]} log
 * @param {number | null} seat
 */
export function startOfNews(log, seat) {
  const last = log.findLast((entry) => entry.seat !== null)?.seat;
  const before = log.findLastIndex(
    (entry) => entry.seat !== null && (seat === null ? entry.seat !== last : entry.seat === seat),
  );
  return nearestStop(log, before + 1);
}
