// Reading a game's log. A ply is an index into the log: ply N is the position after N entries.

/** @import { LogEntry } from "../messages.generated" */

/**
 * A move, and the ply after it and after any chance outcomes that followed.
 * @typedef {{ text: string, ply: number }} Move
 */
/** @typedef {{ seat: number, moves: Move[] }} Turn */

/**
 * The plies from `from` to `to` that can be shown: those where the next entry is not a chance outcome.
 * @param {LogEntry[]} log
 */
export function showablePlies(log, from = 0, to = log.length) {
  const plies = [];
  for (let ply = from; ply <= to; ply++) if (log[ply]?.seat !== null) plies.push(ply);
  return plies;
}

/**
 * The nearest ply that can be shown. It searches from `ply` in `direction`, and forwards if that finds none.
 * @param {LogEntry[]} log
 * @param {number} ply
 * @param {1 | -1} direction
 * @returns {number}
 */
export function nearestShowablePly(log, ply, direction = 1) {
  let nearest = Math.max(0, Math.min(log.length, ply));
  while (log[nearest]?.seat === null) nearest += direction;
  return nearest < 0 ? nearestShowablePly(log, 0) : nearest;
}

/**
 * The moves of the turn that was under way, or had just ended, at `ply`.
 * @param {LogEntry[]} log
 * @param {number} ply
 */
export function turnBefore(log, ply) {
  const moves = [];
  let mover = null;
  for (let index = ply - 1; index >= 0; index--) {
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
    const move = { text: text ?? "?", ply: nearestShowablePly(log, index + 1) };
    const row = rows.at(-1);
    const turn = row?.at(-1);
    if (turn?.seat === seat) turn.moves.push(move);
    else if (row && turn && turn.seat < seat) row.push({ seat, moves: [move] });
    else rows.push([{ seat, moves: [move] }]);
  });
  return rows;
}

/**
 * The ply just after this seat's last move. For a spectator, the ply at which the last turn began.
 * @param {LogEntry[]} log
 * @param {number | null} seat
 */
export function firstUnseenPly(log, seat) {
  const last = log.findLast((entry) => entry.seat !== null)?.seat;
  const before = log.findLastIndex(
    (entry) => entry.seat !== null && (seat === null ? entry.seat !== last : entry.seat === seat),
  );
  return nearestShowablePly(log, before + 1);
}
