// Which cells to mark as playable, so that the marks help and do not clutter.

import { cellName, coordinatesOf } from "../../parts/layout.js";
import { isCell } from "./moves.js";

/** @import { Scene, Sprite } from "./scene.generated" */

/** Where more of the empty cells than this can be played, the others are marked instead. */
const MOST = 0.75;

/** The pieces that a move of one cell would add, by cell. @type {(scene: Scene, name: string) => [string, Sprite][]} */
export function placedAt({ placing, look }, name) {
  const { x, y } = coordinatesOf(name);
  return placing.map(([right, down, sprite]) => [cellName(x + right, y + (look.upwards ? -down : down)), sprite]);
}

/**
 * The cells that stand for a legal one: the rest of a standing board's column, or a domino's other half.
 * @type {(scene: Scene, singles: Set<string>) => Map<string, string>}
 */
export function aliasesIn(scene, singles) {
  const { style, height } = scene.look;
  /** @param {string} name */
  const others = (name) =>
    style === "standing"
      ? Array.from({ length: height }, (_, y) => cellName(coordinatesOf(name).x, y))
      : placedAt(scene, name).map(([other]) => other);
  return new Map(
    [...singles].flatMap((name) => others(name).flatMap((other) => (singles.has(other) ? [] : [[other, name]]))),
  );
}

/**
 * @param {{ scene: Scene, layout: import("../../parts/layout.js").Layout, moves: import("./moves.js").Moves,
 *   picks: string[], offered: Set<string>, aliases: Map<string, string>, mover: number | null }} state
 * @returns {[cell: string, mark: "dot" | "ring" | "barred"][]}
 */
export function marksOf({ scene: { cells, look }, layout, moves, picks, offered, aliases, mover }) {
  const isUnderWay = picks.some(isCell);
  const names = layout.places.flatMap((place) => layout.nameAt(place) ?? []);
  // A move of one cell beside the chosen piece looks like that piece's move, as when it grows there.
  const from = picks.length === 1 && isUnderWay ? coordinatesOf(picks[0] ?? "") : null;
  const isBeside = (/** @type {{ x: number, y: number }} */ { x, y }) =>
    from && Math.max(Math.abs(x - from.x), Math.abs(y - from.y)) === 1;
  const targets = names.filter(
    (name) => offered.has(name) || (offered.size > 0 && moves.singles.has(name) && isBeside(coordinatesOf(name))),
  );
  const [vacant, taken] = [targets.filter((name) => !cells[name]?.piece), targets.filter((name) => cells[name]?.piece)];

  const empty = names.filter((name) => !cells[name]?.piece);
  const barred = empty.filter((name) => !offered.has(name) && !aliases.has(name));
  const isMostlyFree = !isUnderWay && look.style !== "standing" && empty.length - barred.length > MOST * empty.length;
  // That one's own pieces can move goes without saying, unless few of them can.
  const own = names.filter((name) => cells[name]?.piece && cells[name].owner === mover);
  const isObvious = !isUnderWay && 2 * taken.length > own.length && taken.every((name) => cells[name]?.owner === mover);
  /** @type {(names: string[], mark: "dot" | "ring" | "barred") => ReturnType<typeof marksOf>} */
  const marked = (names, mark) => names.map((name) => [name, mark]);
  return [
    ...(isMostlyFree ? marked(barred, "barred") : marked(vacant, "dot")),
    ...marked(isObvious ? [] : taken, "ring"),
  ];
}
