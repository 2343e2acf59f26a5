// The pieces, which lie above all the cells so that they can slide over them.

import { useMemo, useRef } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { changesBetween, noChanges } from "./changes.js";
import { drawContents, transformTo } from "./drawing.js";

/** @import { Layout } from "../../parts/layout.js" */
/** @import { Scene, SceneCell } from "./scene.generated" */

/**
 * What the latest move changed, if the position before it was on screen.
 * @type {(scene: Scene, moves: string[][], layout: Layout) => import("./changes.js").Changes}
 */
export function useChanges(scene, moves, layout) {
  const shown = useRef({ scene, changes: noChanges() });
  if (shown.current.scene !== scene)
    shown.current = { scene, changes: changesBetween(shown.current.scene, scene, moves, layout) };
  return shown.current.changes;
}

/**
 * `lifted` is the cell whose piece is being dragged, and `dropped` one that a piece was dragged to.
 * @param {{ scene: Scene, layout: Layout, turn: number, changes: import("./changes.js").Changes, lifted?: string,
 *   dropped?: string }} props
 */
export function Pieces({ scene, layout, turn, changes, lifted, dropped }) {
  return useMemo(() => {
    const { look, cells, step, ending } = scene;
    /** @param {string} name @returns {[style: string, from?: { x: number, y: number }]} */
    const motion = (name) => {
      const from = changes.slides.get(name);
      if (from) return name === dropped ? [""] : ["sliding", layout.centre(layout.find(from))];
      if (changes.turned.has(name)) return ["turning"];
      if (!changes.added.has(name)) return [""];
      return look.style === "standing" ? ["falling", layout.centre({ x: layout.find(name).x, y: -1 })] : ["appearing"];
    };
    /** @type {(name: string, cell: SceneCell, style: string, from?: { x: number, y: number }) => import("../../vendor/preact").ComponentChild} */
    const piece = (name, cell, style, from) => {
      const at = layout.centre(layout.find(name));
      const start = from && { "--x": `${from.x - at.x}px`, "--y": `${from.y - at.y}px` };
      // A new key starts the animation afresh.
      return h(
        "g",
        {
          key: style ? `${name} ${style} ${step} ${ending}` : name,
          transform: transformTo(layout, name),
          "data-piece": name,
        },
        h("g", { class: name === lifted ? "lifted" : style, style: start }, drawContents(look, cell, turn)),
      );
    };
    const entries = Object.entries(cells).sort(
      ([one], [other]) => Number(changes.slides.has(one)) - Number(changes.slides.has(other)),
    );
    return h(
      "g",
      { class: "pieces" },
      [...changes.captured].map(([name, cell]) =>
        piece(name, cell, cells[name]?.piece ? "captured covered" : "captured"),
      ),
      entries.map(([name, cell]) => piece(name, cell, ...motion(name))),
    );
  }, [scene, layout, turn, changes, lifted, dropped]);
}
