// The counter, the timer, the levels and their best times.

import { recall, remember } from "../../parts/remembered.js";
import { capitalised } from "../../parts/requests.js";
import { useTicks } from "../../parts/ticks.js";
import { useEffect } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { flag } from "./cell.js";

/** @typedef {{ frame: import("../../messages.generated").Frame, scene: import("./scene.generated").Scene, sitting: import("../page").Sitting }} Props */

const LEVELS = ["beginner", "intermediate", "expert"];

/** @param {number} milliseconds */
const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(2)} s`;

/** @param {Omit<Props, "sitting"> & Partial<Props>} props */
export function Scoreboard({ frame, scene, sitting }) {
  useTicks(250);
  const time = sitting?.milliseconds() ?? 0;
  return h(
    "div",
    { class: "scoreboard" },
    h(
      "span",
      { class: "counter", role: "img", "aria-label": `${scene.mines_left} mines left` },
      h("svg", { viewBox: "-40 -40 80 80" }, flag()),
      scene.mines_left,
    ),
    sitting && h("button", { type: "button", onClick: () => sitting.playAgain() }, "New board"),
    sitting && h("span", { role: "timer" }, frame.over ? seconds(time) : `${Math.floor(time / 1000)} s`),
  );
}

/** Times are compared only under the same options. @param {Record<string, string>} options */
function keyOf(options) {
  const sorted = new URLSearchParams({ level: "beginner", start: "open", board: "square", ...options });
  sorted.sort();
  return `proximity.best.${sorted}`;
}

/** @param {Props} props */
export function Levels({ frame, sitting }) {
  const { width, height, mines, ...shared } = sitting.options;
  const time = frame.winners.length > 0 && sitting.isUnaided ? sitting.milliseconds() : Infinity;
  const key = keyOf(sitting.options);
  const isBest = time < Infinity && time <= recall(key, Infinity);
  useEffect(() => {
    if (isBest) remember(key, time);
  }, [isBest, key, time]);

  /** @type {(name: string, options: Record<string, string>) => import("../../vendor/preact").ComponentChild} */
  const level = (name, options) => {
    const isThis = keyOf(options) === key;
    const best = isThis && isBest ? time : recall(keyOf(options), Infinity);
    return h(
      "button",
      { type: "button", "aria-current": isThis, onClick: () => sitting.playAgain(options) },
      capitalised(name),
      h("small", null, best < Infinity ? seconds(best) : "no time yet"),
    );
  };
  return [
    h(
      "p",
      { class: "standing" },
      isBest ? "Your best time!" : sitting.isUnaided ? "Best times" : "This game had help, so it sets no best time.",
    ),
    h(
      "div",
      { class: "buttons levels" },
      LEVELS.map((name) => level(name, { ...shared, level: name })),
      (width || height || mines) && level("this size", sitting.options),
    ),
  ];
}
