// The view of one player's surroundings: a row for each dimension, through the player's space.

import { h } from "../../vendor/preact.js";
import { axisName, locationOf, withEntry } from "./geometry.js";
import { crowdsOf, drawContents, factsOf } from "./marks.js";

/** @param {import("./map.js").ViewProps} props */
export function Surroundings({ scene, geometry, home, marked, onPoint, onChoose }) {
  const crowds = crowdsOf(scene);
  const mover = scene.people.findIndex(
    ({ at }, who) => at === home && (who === scene.actor || scene.people[scene.actor ?? -1]?.at !== home),
  );
  const wanted = Object.entries(scene.spaces).filter(
    ([, { mountain, holders }]) => mountain !== null && !holders.includes(mover),
  );
  /** @type {(axis: number, entry: number) => import("../../vendor/preact").ComponentChild} */
  const cell = (axis, entry) => {
    const space = withEntry(home, axis, entry);
    const steps = Math.min(...wanted.map(([mountain]) => geometry.distance(space, mountain)));
    const marks = Object.keys(marked).filter((style) => marked[style]?.includes(space));
    const toGo = steps > 0 && Number.isFinite(steps) ? `${steps} from a mountain` : "";
    return h(
      "button",
      {
        type: "button",
        class: [space === home ? "own" : "", ...marks].join(" "),
        "data-space": space,
        "aria-label": [locationOf(space), ...factsOf(scene, space), toGo].filter(Boolean).join(". "),
        onClick: () => onChoose(space, true),
        onPointerEnter: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && onPoint(space),
        onPointerLeave: () => onPoint(""),
      },
      h("svg", { viewBox: "-12 -12 24 24", "aria-hidden": true }, drawContents(scene, space, crowds.get(space))),
      h(
        "span",
        null,
        home.slice(0, axis),
        h("b", null, entry),
        home.slice(axis + 1),
        toGo && space !== home && h("small", null, `▲ in ${steps}`),
      ),
    );
  };
  return h(
    "div",
    { class: "surroundings" },
    geometry.widths.map((width, axis) =>
      h(
        "div",
        { role: "group", "aria-label": `Dimension ${axisName(axis)}` },
        h("strong", { "aria-hidden": true }, axisName(axis)),
        Array.from({ length: width }, (_, entry) => cell(axis, entry)),
      ),
    ),
  );
}
