// Turning what a player does into moves. Whether they are legal is read from the frame.

/** @import { Frame } from "../../messages.generated" */
/** @import { Colour, Scene } from "./scene.generated" */

/** @param {Frame} frame */
export const sceneOf = (frame) => /** @type {Scene} */ (frame.scene);

/** The cell that a move names, if any. @param {string} move */
export const cellOf = (move) => move.match(/^[CAD]([a-z]\d+)/)?.[1];

/** Whether one gesture both activates and recolours a cell, as in the classic game. @param {Scene} scene */
export const isOneGesture = ({ round, ahead }) => !round && ahead[1]?.step === "deactivate";

/** The move that a plain click makes. @type {(frame: Frame, cell: string) => string | undefined} */
export const tap = (frame, cell) =>
  frame.legal.find((move) => move === `C${cell}` || (move === `A${cell}` && !isOneGesture(sceneOf(frame))));

/** @type {(frame: Frame, cell: string, colour: Colour) => string | undefined} */
export function recolour(frame, cell, colour) {
  const deactivation = `D${cell}${colour}`;
  if (frame.legal.includes(`A${cell}`) && isOneGesture(sceneOf(frame))) return `A${cell} ${deactivation}`;
  return frame.legal.find((move) => move === deactivation);
}

/** @type {(frame: Frame, cell: string) => boolean} */
export const canRecolour = (frame, cell) => recolour(frame, cell, "R") !== undefined;

/**
 * The moves that end the turn. If an activation is due, any cell will do, since it is dropped at once.
 * @param {Frame} frame
 */
export function endTurn(frame) {
  const { legal } = frame;
  const activation = isOneGesture(sceneOf(frame)) && legal.find((move) => move.startsWith("A"));
  return activation ? `${activation} D-` : legal.find((move) => move === "D-");
}
