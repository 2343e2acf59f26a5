// A virus as the designer edits it.

/** @import { Design } from "./messages.generated" */

/** The first draft: a viable virus that leaves some of the budget unspent. @type {Design} */
export const STARTER = {
  name: "My virus",
  birth: [2],
  survival: [1, 2, 3],
  aggressiveness: 2,
  reproduction: 5,
  ageing: 8,
  lifespan: 5,
  breeding: [1, 3],
  shape: [".....", "..O..", ".OOO.", "..O..", "....."],
};

/** The name as the server would save it. @param {Design} design */
export const savedName = ({ name }) => name.trim().replace(/\s+/g, " ");

/** @param {Design} design */
export const canonical = (design) => JSON.stringify({ ...design, name: savedName(design) }, Object.keys(STARTER));

/**
 * Compares designs without the server, whose verdict has not arrived when a link is opened.
 * @type {(one: Design, other: Design) => boolean}
 */
export const isSameDesign = (one, other) => canonical(one) === canonical(other);
