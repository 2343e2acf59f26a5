// What a move did, found by comparing the positions before and after it.

/** @import { Layout } from "../../parts/layout.js" */
/** @import { Scene, SceneCell } from "./scene.generated" */

/**
 * @typedef {object} Changes
 * @property {Map<string, string>} slides Where each piece that moved came from.
 * @property {Set<string>} added
 * @property {Set<string>} turned Pieces that changed hands or kind where they stood.
 * @property {Map<string, SceneCell>} captured
 */

/** @returns {Changes} */
export const noChanges = () => ({ slides: new Map(), added: new Set(), turned: new Set(), captured: new Map() });

/** Whether `after` follows `before` by a move or by one turn. @type {(before: Scene, after: Scene) => boolean} */
function follows(before, after) {
  const [turns, moves] = [after.step[0] - before.step[0], after.step[1] - before.step[1]];
  return turns === 1 || (turns === 0 && !before.ending && (moves > 0 || Boolean(after.ending)));
}

/** @param {SceneCell | undefined} cell */
const pieceOn = (cell) => (cell?.piece ? `${cell.owner} ${cell.piece}` : "");

/**
 * @param {Scene} before
 * @param {Scene} after
 * @param {string[][]} moves The cells of each of the latest moves.
 * @param {Layout} layout
 */
export function changesBetween(before, after, moves, layout) {
  const changes = noChanges();
  if (!follows(before, after)) return changes;
  /** @type {(one: Scene, other: Scene) => string[]} */
  const onlyIn = (one, other) =>
    Object.keys(one.cells).filter((name) => ![pieceOn(other.cells[name]), ""].includes(pieceOn(one.cells[name])));
  const [left, arrived] = [new Set(onlyIn(before, after)), new Set(onlyIn(after, before))];
  /** @type {(from: string, to: string) => void} */
  const slide = (from, to) => {
    changes.slides.set(to, from);
    left.delete(from);
    // A piece may take the place of one just like it.
    if (!arrived.delete(to) && pieceOn(before.cells[to])) left.add(to);
  };

  // The move's own cells come first, since a piece may change its kind as it goes.
  for (const [from = "", to = ""] of moves) {
    const [one, other] = [before.cells[from], after.cells[to]];
    if (left.has(from) && other?.piece && one?.owner === other.owner) slide(from, to);
  }
  for (const to of arrived) {
    const end = layout.centre(layout.find(to));
    /** @param {string} name */
    const distance = (name) =>
      Math.hypot(layout.centre(layout.find(name)).x - end.x, layout.centre(layout.find(name)).y - end.y);
    const alike = [...left].filter((name) => pieceOn(before.cells[name]) === pieceOn(after.cells[to]));
    const [from] = alike.map((name) => ({ name, far: distance(name) })).sort((one, other) => one.far - other.far);
    if (from) slide(from.name, to);
  }
  for (const name of arrived) (left.delete(name) ? changes.turned : changes.added).add(name);
  for (const name of left) if (before.cells[name]) changes.captured.set(name, before.cells[name]);
  return changes;
}
