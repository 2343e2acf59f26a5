// A small chart of some counts over time.

import { h } from "../vendor/preact.js";

/** Each line has its own dashes as well as its colour. */
const DASHES = ["none", "7 4", "2 3", "9 3 2 3"];
const MAX_POINTS = 300;

/** @typedef {{ name: string, colour: string, points: number[][] }} Series */

/** Formats a count in full, or in scientific notation from 10^15. @param {number | string} count */
export const formatCount = (count) =>
  Number(count) < 1e15 ? Number(count).toLocaleString("en") : `${roughly(String(BigInt(count)))}`;

/** @param {string} digits */
const roughly = (digits) => `${digits[0]}.${digits.slice(1, 4)}e${digits.length - 1}`;

/**
 * Samples one count per generation down to about `MAX_POINTS` points.
 * @type {(counts: number[], total?: number) => number[][]}
 */
export function pointsOf(counts, total = counts.length) {
  const stride = Math.ceil(total / MAX_POINTS);
  return counts.flatMap((count, at) => (at % stride === 0 || at === counts.length - 1 ? [[at, count]] : []));
}

/** @param {{ title: string, series: Series[], until?: number }} props The horizontal axis reaches at least `until`. */
export function Plot({ title, series, until = 0 }) {
  const all = series.flatMap(({ points }) => points);
  const first = all[0]?.[0] ?? 0;
  const [last, maxCount] = [Math.max(until, ...all.map(([x = 0]) => x)), Math.max(1, ...all.map(([, y = 0]) => y))];
  /** @type {(series: Series, index: number) => Record<string, string | undefined>} */
  const pen = ({ colour }, index) => ({ stroke: colour, "stroke-dasharray": DASHES[index] });
  /** @param {number[]} point */
  const project = ([x = 0, y = 0]) => `${((x - first) / (last - first || 1)) * 100},${100 - (y / maxCount) * 100}`;
  return h(
    "figure",
    { class: "plot" },
    h("small", null, h("span", null, title), h("span", null, `up to ${formatCount(maxCount)}`)),
    h(
      "svg",
      { role: "img", "aria-label": `A chart: ${title}`, viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      series.map((one, index) => h("polyline", { ...pen(one, index), points: one.points.map(project).join(" ") })),
    ),
    h("small", null, h("span", null, formatCount(first)), h("span", null, `generation ${formatCount(last)}`)),
    series.length > 1 &&
      h(
        "figcaption",
        { class: "legend" },
        series.map((one, index) =>
          h(
            "span",
            null,
            h("svg", { "aria-hidden": true }, h("line", { ...pen(one, index), x2: 22, y1: 4, y2: 4 })),
            one.name,
          ),
        ),
      ),
  );
}
