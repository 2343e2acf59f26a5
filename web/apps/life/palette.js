// The colours of cells.

import { blend, channels } from "../../parts/pixels.js";

/** @import { RuleParts, StateLook } from "./messages.generated" */

const LIGHT = {
  paper: "#ffffff",
  ink: "#202634",
  blue: "#2670c9",
  orange: "#f09a28",
  beyond: "#d6d0c3",
  mark: "#8a6cf5",
};
const DARK = {
  paper: "#101116",
  ink: "#f0f0f4",
  blue: "#3b7fe0",
  orange: "#f0a030",
  beyond: "#32353e",
  mark: "#a48dff",
};

/** @param {boolean} isDark */
export const themeColours = (isDark) => (isDark ? DARK : LIGHT);

/**
 * A colour for each state.
 * @param {RuleParts} parts
 * @param {boolean} isDark
 * @param {StateLook[]} looks The rule's own colours, if it has any.
 */
export function paletteOf({ kin, last }, isDark, looks = []) {
  const { paper, ink, blue, orange } = themeColours(isDark);
  if (kin === "table" || kin === "super") return looks.map(({ colour }, state) => colour ?? (state ? ink : paper));
  const faint = (/** @type {string} */ colour) => blend([colour, paper], 0.72);
  /** @type {(stops: string[], count: number) => string[]} */
  const run = (stops, count) =>
    Array.from({ length: count }, (_, at) => blend(stops, (at / Math.max(1, count - 1)) ** 0.6));
  const ages = run(
    isDark ? ["#ffe27a", "#ff7a59", "#c05ad8", "#4f6ff0"] : ["#f0a010", "#d64840", "#80308c", ink],
    last,
  );
  const fading = [ink, ...run([blue, faint(blue)], last - 1)];
  const states = {
    plain: [ink],
    ages,
    lifespan: ages,
    generations: fading,
    larger: fading,
    history: [ink, faint(blue), blue, faint(orange), orange, "#8c8c8c"],
    layers: [blue, orange, ink],
  };
  return [paper, ...states[kin]];
}

/**
 * Shades from empty to dense, for a pixel that covers several cells.
 * @param {boolean} isDark
 * @param {string} paper The colour of empty space.
 */
export function shadesOf(isDark, paper = themeColours(isDark).paper) {
  const isPaperDark = channels(paper).reduce((sum, channel) => sum + channel) < 384;
  return [0, 0.5, 0.72, 1].map((share) => blend([paper, themeColours(isPaperDark).ink], share));
}
