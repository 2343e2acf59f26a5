// Who was ahead: each seat's chance of winning as a band, with the turns running across.

import { Swatch } from "../parts/player-choice.js";
import { percent } from "../parts/suggestion.js";
import { h } from "../vendor/preact.js";
import { chancesAfter, turnsBy } from "./verdicts.js";

/** @import { Verdict } from "../messages.generated" */

/**
 * @param {{ turns: Verdict[], total: number, marked: Verdict[], seats: string[], colours: string[], ply: number,
 *   onChoose: (ply: number) => void }} props `total` includes the turns that have not been analysed yet.
 */
export function Chart({ turns, total, marked, seats, colours, ply, onChoose }) {
  const counts = turns.length === 0 ? [] : Array.from({ length: turns.length + 1 }, (_, count) => count);
  const across = (/** @type {number} */ count) => (100 * count) / total;
  /** The top of a seat's band. @type {(count: number, seat: number) => number} */
  const down = (count, seat) =>
    chancesAfter(turns, count)
      .slice(0, seat + 1)
      .reduce((top, chance) => top - 100 * chance, 100);
  /** @param {number} seat */
  const band = (seat) => {
    const points = counts.map((count) => `${across(count)},${down(count, seat)}`);
    return h("polygon", { points: `0,100 ${points.join(" ")} ${across(turns.length)},100`, fill: colours[seat] });
  };
  /** @param {Verdict} turn */
  const dot = (turn) => {
    const count = turns.indexOf(turn) + 1;
    const height = down(count, Math.min(turn.seat, seats.length - 2));
    return h("circle", { cx: `${across(count)}%`, cy: `${Math.min(94, Math.max(6, height))}%`, r: 4.5 });
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const count = Math.min(turns.length, Math.round(((event.clientX - left) / width) * total));
    onChoose(turns[count - 1]?.to ?? 0);
  };

  const now = turnsBy(turns, ply);
  const isKnown = ply <= (turns.at(-1)?.to ?? -1);
  return h(
    "figure",
    { class: "chances" },
    h(
      "svg",
      { role: "img", "aria-label": "Each player's chance of winning, turn by turn", onClick },
      h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, [...seats.keys()].reverse().map(band)),
      seats.length === 2 && h("line", { class: "even", x2: "100%", y1: "50%", y2: "50%" }),
      isKnown && h("line", { class: "now", x1: `${across(now)}%`, x2: `${across(now)}%`, y2: "100%" }),
      marked.map(dot),
    ),
    h(
      "figcaption",
      null,
      isKnown && turns[Math.max(0, now - 1)]?.proved ? "Proved, with perfect play" : "Chance to win",
      seats.map((seat, index) =>
        h(
          "span",
          null,
          h(Swatch, { colour: colours[index] }),
          `${seat} ${isKnown ? percent(chancesAfter(turns, now)[index] ?? 0) : "…"}`,
        ),
      ),
    ),
  );
}
