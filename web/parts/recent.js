// The tables that this browser has sat at, latest first.

import { recall, remember } from "./remembered.js";

/** @typedef {{ id: string, game: string, standing: string, over: boolean, time: number }} Visit */

const KEPT = 50;

/** @type {() => Visit[]} */
export const recentVisits = () => recall("recent", []);

/** @param {import("../messages.generated").TableView} table */
export function noteVisit({ id, game, seats, frame }) {
  const standing = seats.map((seat, index) => `${seat} ${frame.scores[index]}`).join(", ");
  const others = recentVisits().filter((visit) => visit.id !== id);
  remember("recent", [{ id, game, standing, over: frame.over, time: Date.now() }, ...others].slice(0, KEPT));
}
