// Turning what a player does into moves. Whether they are legal is read from the frame.

/** @import { Frame } from "../../messages.generated" */
/** @import { Colour, Scene } from "./scene.generated" */

/** @param {Frame} frame */
export const sceneOf = (frame) => /** @type {Scene} */ (frame.scene);

/** The cell that a move names, if any. @param {string} move */
export const cellOf = (move) => move.match(/^[CAD]([a-z]\d+)/)?.[1];

/** @type {(frame: Frame, cell: string) => string | undefined} */
export const control = (frame, cell) => frame.legal.find((move) => move === `C${cell}`);

/**
 * Activating a cell and choosing its colour are one act on screen.
 * @type {(frame: Frame, cell: string, colour: Colour) => string | undefined}
 */
export function recolour(frame, cell, colour) {
  const deactivation = `D${cell}${colour}`;
  if (frame.legal.includes(`A${cell}`)) return `A${cell} ${deactivation}`;
  return frame.legal.find((move) => move === deactivation);
}

/** @type {(frame: Frame, cell: string) => boolean} */
export const canRecolour = (frame, cell) => recolour(frame, cell, "R") !== undefined;

/** An activation that is dropped at once changes nothing, so any cell will do for it. @param {Frame} frame */
export function endTurn({ legal }) {
  const activation = legal.find((move) => move.startsWith("A"));
  return activation ? `${activation} D-` : legal.find((move) => move === "D-");
}
