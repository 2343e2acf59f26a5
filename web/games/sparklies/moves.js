// Turning what a player does into moves. Whether they are legal is read from the frame.

/** @import { Frame } from "../../messages.generated" */
/** @import { Colour, Scene } from "./scene.generated" */

/** @param {Frame} frame */
export const sceneOf = (frame) => /** @type {Scene} */ (frame.scene);

/** The cell that a move names, if any. @param {string} move */
export const cellOf = (move) => move.match(/^[CAD]([a-z]\d+)/)?.[1];

/** Whether activating a cell and recolouring it are one act on screen, as they are in a classic turn. @param {Scene} scene */
export const isOneAct = ({ round, ahead }) => !round && ahead[1]?.step === "deactivate";

/** The move that a plain click makes. @type {(frame: Frame, cell: string) => string | undefined} */
export const tap = (frame, cell) =>
  frame.legal.find((move) => move === `C${cell}` || (move === `A${cell}` && !isOneAct(sceneOf(frame))));

/** @type {(frame: Frame, cell: string, colour: Colour) => string | undefined} */
export function recolour(frame, cell, colour) {
  const deactivation = `D${cell}${colour}`;
  if (frame.legal.includes(`A${cell}`) && isOneAct(sceneOf(frame))) return `A${cell} ${deactivation}`;
  return frame.legal.find((move) => move === deactivation);
}

/** @type {(frame: Frame, cell: string) => boolean} */
export const canRecolour = (frame, cell) => recolour(frame, cell, "R") !== undefined;

/** An activation that is dropped at once changes nothing, so any cell will do for it. @param {Frame} frame */
export function endTurn(frame) {
  const { legal } = frame;
  const activation = isOneAct(sceneOf(frame)) && legal.find((move) => move.startsWith("A"));
  return activation ? `${activation} D-` : legal.find((move) => move === "D-");
}
