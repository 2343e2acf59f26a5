// The counter, the timer, the starts, and the levels with their best times.

import { button } from "../../parts/controls.js";
import { useIntervalCount } from "../../parts/interval.js";
import { capitalised } from "../../parts/requests.js";
import { readStored, writeStored } from "../../parts/storage.js";
import { useEffect } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { flag } from "./cell.js";
import { STARTS } from "./starts.js";

/**
 * @typedef {{ frame: import("../../messages.generated").Frame, scene: import("./scene.generated").Scene,
 *   tableContext: import("../page").TableContext }} Props
 */

const LEVELS = ["beginner", "intermediate", "expert"];
/** @type {Record<string, string>} */
const SURFACES = { wrap: ", on a wrapping board", hex: ", on a hex board" };

/** @param {number} milliseconds */
const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(2)} s`;

/** @param {Omit<Props, "tableContext"> & Partial<Props>} props */
export function Scoreboard({ frame, scene, tableContext }) {
  useIntervalCount(250);
  const time = tableContext?.milliseconds() ?? 0;
  return h(
    "div",
    { class: "scoreboard" },
    h(
      "span",
      { class: "counter", role: "img", "aria-label": `${scene.mines_left} mines left` },
      h("svg", { viewBox: "-40 -40 80 80" }, flag()),
      scene.mines_left,
    ),
    tableContext && h("button", { type: "button", onClick: () => tableContext.playAgain() }, "New board"),
    tableContext && h("span", { role: "timer" }, frame.over ? seconds(time) : `${Math.floor(time / 1000)} s`),
  );
}

/**
 * Says which start this board has, and at a table offers a new board with each.
 * @param {Omit<Props, "tableContext"> & Partial<Props>} props
 */
export function Starts({ scene, tableContext }) {
  const [name, promise] = STARTS[scene.start];
  const offers =
    tableContext &&
    Object.entries(STARTS).map(([start, [name]]) =>
      button(name, () => tableContext.playAgain({ ...tableContext.options, start }), {
        "aria-current": start === scene.start,
      }),
    );
  return [
    h("p", { class: "standing" }, h("strong", null, `${name} start. `), promise),
    offers && h("div", { class: "buttons starts", role: "group", "aria-label": "New board with this start" }, offers),
  ];
}

/** The storage key of a best time. Each set of options has its own. @param {Record<string, string>} options */
function keyOf(options) {
  const sorted = new URLSearchParams({ level: "beginner", start: "open", board: "square", ...options });
  sorted.sort();
  return `proximity.best.${sorted}`;
}

/** Why this game can set no best time, if it cannot. @param {Props["tableContext"]} tableContext */
function whyNoTime({ isMine, isUnaided }) {
  if (!isMine) return "Somebody else began this game, so it sets no best time.";
  return isUnaided ? "" : "This game was loaded or had help, so it sets no best time.";
}

/** @param {Props} props */
export function Levels({ frame, scene, tableContext }) {
  const { width, height, mines, ...shared } = tableContext.options;
  const whyNot = whyNoTime(tableContext);
  const time = frame.winners.length > 0 && !whyNot ? tableContext.milliseconds() : Infinity;
  const key = keyOf(tableContext.options);
  const isBest = time < Infinity && time <= readStored(key, Infinity);
  useEffect(() => {
    if (isBest) writeStored(key, time);
  }, [isBest, key, time]);

  /** @type {(name: string, options: Record<string, string>) => import("../../vendor/preact").ComponentChild} */
  const level = (name, options) => {
    const isThis = keyOf(options) === key;
    const best = isThis && isBest ? time : readStored(keyOf(options), Infinity);
    return h(
      "button",
      { type: "button", "aria-current": isThis, onClick: () => tableContext.playAgain(options) },
      capitalised(name),
      h("small", null, best < Infinity ? seconds(best) : "no time yet"),
    );
  };
  return [
    h(
      "p",
      { class: "standing" },
      isBest && h("strong", null, "Your best time! "),
      whyNot && `${whyNot} `,
      `Best times with the ${scene.start} start${SURFACES[scene.surface] ?? ""}:`,
    ),
    h(
      "div",
      { class: "buttons levels" },
      LEVELS.map((name) => level(name, { ...shared, level: name })),
      (width || height || mines) && level("this size", tableContext.options),
    ),
  ];
}
