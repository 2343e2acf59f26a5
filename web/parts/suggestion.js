// Moves that a bot suggests: in a few words, and marked on whatever board is showing.

import { createContext } from "../vendor/preact.js";

const MOVES_SPELLED_OUT = 3;

/** The move whose cells the board marks. */
export const Suggested = createContext("");

/** Every game writes a cell in a move as its name. @param {string} move */
export const cellsIn = (move) => [...move.matchAll(/[a-z]+\d+/g)].map(([name]) => name);

/** @param {string[]} moves */
export function inBrief(moves) {
  const more = moves.length - MOVES_SPELLED_OUT;
  return more > 1 ? `${moves.slice(0, MOVES_SPELLED_OUT).join(" ")} and ${more} more moves` : moves.join(" ");
}

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;
