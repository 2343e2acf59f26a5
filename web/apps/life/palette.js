// The colours of cells.

import { blend } from "../../parts/pixels.js";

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

/** A colour for each state. @type {(parts: import("./messages.generated").RuleParts, isDark: boolean) => string[]} */
export function paletteOf({ kin, last }, isDark) {
  const { paper, ink, blue, orange } = themeColours(isDark);
  const faint = (/** @type {string} */ colour) => blend([colour, paper], 0.72);
  /** @type {(stops: string[], count: number) => string[]} */
  const run = (stops, count) =>
    Array.from({ length: count }, (_, at) => blend(stops, (at / Math.max(1, count - 1)) ** 0.6));
  const ages = run(
    isDark ? ["#ffe27a", "#ff7a59", "#c05ad8", "#4f6ff0"] : ["#f0a010", "#d64840", "#80308c", ink],
    last,
  );
  const states = {
    plain: [ink],
    ages,
    lifespan: ages,
    generations: [ink, ...run([blue, faint(blue)], last - 1)],
    history: [ink, faint(blue), blue, faint(orange), orange, "#8c8c8c"],
    layers: [blue, orange, ink],
  };
  return [paper, ...states[kin]];
}

/** Shades from empty to dense, for a pixel that covers several cells. @param {boolean} isDark */
export const shadesOf = (isDark) =>
  [0, 0.5, 0.72, 1].map((share) => blend([themeColours(isDark).paper, themeColours(isDark).ink], share));
