// Which matches this page has shown to their end. Until then, nothing on the screen may give the result away.

import { prefersReducedMotion } from "../../parts/motion.js";

/** @import { Scene } from "./scene.generated" */

/** The seed of each one's first fight. @type {Set<number | undefined>} */
const watched = new Set();

/** With reduced motion there is no film to wait for. @param {Scene} scene */
export const isUnwatched = ({ fights }) =>
  fights.length > 0 && !watched.has(fights[0]?.seed) && !prefersReducedMotion();

/** @param {Scene} scene */
export const markWatched = ({ fights }) => watched.add(fights[0]?.seed);
