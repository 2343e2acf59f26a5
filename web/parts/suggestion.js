// Showing the moves that a bot suggests, as text and as marks on the board.

import { createContext } from "../vendor/preact.js";

const MOVES_SPELLED_OUT = 3;

/** The move whose cells the board marks. */
export const Suggested = createContext("");

/** The cells that a move mentions. Every game's notation uses the cells' names. @param {string} move */
export const cellsIn = (move) => [...move.matchAll(/[a-z]+\d+/g)].map(([name]) => name);

/** @param {string[]} moves */
export function inBrief(moves) {
  const more = moves.length - MOVES_SPELLED_OUT;
  return more > 1 ? `${moves.slice(0, MOVES_SPELLED_OUT).join(" ")} and ${more} more moves` : moves.join(" ");
}

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;
