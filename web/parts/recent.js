// The tables that this browser has opened, latest first.

import { readStored, writeStored } from "./storage.js";

/** @typedef {{ id: string, game: string, standing: string, over: boolean, time: number }} Visit */

const MAX_VISITS = 50;

/** @type {() => Visit[]} */
export const recentVisits = () => readStored("recent", []);

/** @param {import("../messages.generated").TableView} table */
export function noteVisit({ id, game, seats, frame }) {
  const standing = seats.map((seat, index) => `${seat} ${frame.scores[index]}`).join(", ");
  const others = recentVisits().filter((visit) => visit.id !== id);
  writeStored("recent", [{ id, game, standing, over: frame.over, time: Date.now() }, ...others].slice(0, MAX_VISITS));
}
