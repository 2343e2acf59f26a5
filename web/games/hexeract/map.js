// The view of every space, as squares nested in squares.

import { useMemo } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { axisName, CELL, MARGIN } from "./geometry.js";
import { crowdsOf, drawContents } from "./marks.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Scene } from "./scene.generated" */

/**
 * @typedef {object} ViewProps
 * @property {Scene} scene
 * @property {Geometry} geometry
 * @property {string} home The space of the player whose view it is.
 * @property {string} pointed
 * @property {Record<string, string[]>} marked Spaces, by the class of their mark.
 * @property {(space: string) => void} onPoint
 * @property {(space: string, isSure: boolean) => void} onChoose
 *   `isSure` is false for a tap, which may have missed so small a cell.
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} side */
export const square = (side) => ({ x: -side / 2, y: -side / 2, width: side, height: side, rx: 3 });

/** @param {ViewProps} props */
export function NestedMap({ scene, geometry, home, pointed, marked, onPoint, onChoose }) {
  const { across, down, columns, rows, transformTo } = geometry;
  // Preact skips a virtual node that it has already rendered, so hovering redraws only the marks.
  const ground = useMemo(() => {
    const names = (/** @type {number} */ side) =>
      geometry.widths.flatMap((_, axis) => (axis % 2 === side ? axisName(axis) : [])).join("");
    return h(
      "g",
      null,
      h(
        "g",
        { class: "rulers" },
        h("text", { class: "axes", x: MARGIN / 2, y: 12 }, `${names(0)}→`),
        names(1) && h("text", { class: "axes", x: MARGIN / 2, y: 25 }, `${names(1)}↓`),
        [...columns].map(([key, x]) => h("text", { x, y: MARGIN - 9 }, key)),
        [...rows].map(([key, y]) => h("text", { x: MARGIN - 14, y }, key)),
      ),
      geometry.spaces.map((space) =>
        h("rect", { class: "ground", "data-space": space, transform: transformTo(space), ...square(CELL - 1.4) }),
      ),
    );
  }, [geometry, columns, rows, transformTo]);
  const contents = useMemo(() => {
    const crowds = crowdsOf(scene);
    const used = [...new Set([...Object.keys(scene.spaces), ...crowds.keys()])];
    const last = used.toSorted((one, other) => Number(crowds.has(one)) - Number(crowds.has(other)));
    return h(
      "g",
      null,
      last.map((space) => h("g", { transform: transformTo(space) }, drawContents(scene, space, crowds.get(space)))),
    );
  }, [scene, transformTo]);

  /** @param {MouseEvent} event */
  const spaceAt = ({ clientX, clientY, currentTarget }) => {
    if (!(currentTarget instanceof SVGSVGElement)) return "";
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return x < MARGIN || y < MARGIN ? "" : geometry.spaceNear(x, y);
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const [cursor, step] = [pointed || home, ARROWS[event.key]];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) onPoint(geometry.beside(cursor, step));
    else if (event.key === "Enter" || event.key === " ") onChoose(cursor, true);
    else return;
    event.preventDefault();
  };
  const [focus = ""] = pointed ? [pointed] : (marked.chosen ?? []);
  const near = focus ? geometry.neighbours(focus) : [];
  return h(
    "svg",
    {
      class: "nested",
      viewBox: `0 0 ${across} ${down}`,
      style: { maxWidth: `${across * 3.5}px` },
      role: "application",
      tabindex: 0,
      "aria-label": "The map. The arrows move over it, and Enter chooses a space.",
      onKeyDown,
      onBlur: () => onPoint(""),
      onPointerMove: (event) => event.pointerType === "mouse" && onPoint(spaceAt(event)),
      onPointerLeave: () => onPoint(""),
      // A click must not focus the map, so that the arrow keys still step through the game.
      onMouseDown: (event) => event.preventDefault(),
      onClick: (event) =>
        spaceAt(event) && onChoose(spaceAt(event), !("pointerType" in event) || event.pointerType === "mouse"),
    },
    ground,
    h(
      "g",
      { "aria-hidden": true, class: "over" },
      Object.entries(marked).map(([style, spaces]) =>
        spaces.map((space) =>
          h("rect", { class: `mark ${style}`, transform: transformTo(space), ...square(CELL - 1.4) }),
        ),
      ),
      near.map(({ space }) =>
        h("rect", { class: "lit", "data-lit": space, transform: transformTo(space), ...square(CELL) }),
      ),
      contents,
      near.map(({ axis, space }) =>
        h(
          "text",
          {
            class: "axis",
            transform: transformTo(space),
            x: scene.spaces[space] ? -7 : 0,
            y: scene.spaces[space] ? -7 : 0,
          },
          axisName(axis),
        ),
      ),
      focus && h("rect", { class: "pointed", transform: transformTo(focus), ...square(CELL + 2) }),
    ),
  );
}
