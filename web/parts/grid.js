// A board of named cells in SVG, for mouse, touch, keyboard and screen reader. A game draws what is in them.

import { useContext, useId, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { CELL, columnName } from "./layout.js";
import { cellsIn, Suggested } from "./suggestion.js";

/** @import { ComponentChildren } from "../vendor/preact" */
/** @import { Layout, Coordinates } from "./layout.js" */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The name of the cell that an element belongs to. @param {EventTarget | null} target */
export const cellAt = (target) =>
  (target instanceof Element && target.closest("[data-cell]")?.getAttribute("data-cell")) || null;

/**
 * @typedef {object} GridProps
 * @property {string} label
 * @property {Layout} layout
 * @property {number} [maxCellPixels] In pixels. Otherwise the board grows with the window.
 * @property {(name: string) => { label: string, class?: string, content: ComponentChildren }} draw
 *   A cell is redrawn only when its label or its class changes.
 * @property {(name: string) => void} [onChoose] Called on a click, Enter or Space.
 * @property {(name: string | null, draggedFrom?: string) => void} [onCursor]
 *   The keyboard cursor moved. With Shift held, `draggedFrom` is where the selection began.
 * @property {(by: Coordinates) => void} [onPan] The keyboard cursor crossed the edge of a board that wraps.
 * @property {ComponentChildren} [children] Drawn over the cells.
 */

/** @param {GridProps} props */
export function Grid({ label, layout, maxCellPixels = 1000, draw, onChoose, onCursor, onPan, children }) {
  const { width, height, margin, across, down } = layout;
  const id = useId();
  const suggested = cellsIn(useContext(Suggested));
  const [chosen, setCursor] = useState({ name: "", anchor: "" });
  const middle = layout.nameAt({ x: width >> 1, y: height >> 1 }) ?? layout.nameAt(layout.places[0] ?? { x: 0, y: 0 });
  const cursor = chosen.name || (middle ?? "");
  const here = layout.find(cursor);

  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const step = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const [x, y] = [here.x + step[0], here.y + step[1]];
      // At a hexagon's slanting edge there is no cell straight up or down, so take the diagonal one.
      const slanting = step[1] && layout.isHex ? layout.nameAt({ x: x - step[1], y }) : null;
      const beside = layout.nameAt({ x, y }) ?? slanting ?? pastHoles(layout, here, step);
      const beyond = onPan && layout.nameAt({ x: (x + width) % width, y: (y + height) % height });
      if (!beside) onPan?.({ x: -step[0], y: -step[1] });
      const [name, anchor] = [beside ?? beyond ?? cursor, event.shiftKey ? chosen.anchor || cursor : ""];
      setCursor({ name, anchor });
      onCursor?.(name, anchor || undefined);
      document.getElementById(id + name)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") onChoose?.(cursor);
    else return;
    event.preventDefault();
  };

  /** @param {Coordinates} at */
  const transformTo = (at) => `translate(${layout.centre(at).x} ${layout.centre(at).y})`;

  /** @type {(style: string, at: Coordinates) => ComponentChildren} */
  const frame = (style, at) =>
    h("rect", {
      class: style,
      transform: transformTo(at),
      x: -50,
      y: -50,
      width: 100,
      height: 100,
      rx: layout.isHex ? 50 : 12,
    });

  // The page's layout depends on the board's aspect ratio, unless the board is only an inset.
  const svg = useRef(/** @type {SVGSVGElement | null} */ (null));
  useLayoutEffect(() => {
    const page = svg.current?.closest(".inset") ? null : svg.current?.closest("main")?.style;
    page?.setProperty("--board-shape", String(across / down));
    page?.setProperty("--board-max-width", `${(across / CELL) * maxCellPixels}px`);
  }, [across, down, maxCellPixels]);

  // Preact skips a virtual node that it has already rendered, so caching them keeps large boards quick.
  const drawn = useMemo(() => /** @type {Map<string, [string, ComponentChildren]>} */ (new Map()), []);
  /** @type {(x: number, y: number) => ComponentChildren} */
  const cell = (x, y) => {
    const name = layout.nameAt({ x, y });
    if (!name) return null;
    const { label, content, class: style = "" } = draw(name);
    const transform = transformTo({ x, y });
    const look = transform + label + style;
    if (drawn.get(name)?.[0] !== look) {
      const described = { id: id + name, role: /** @type {const} */ ("gridcell"), "aria-label": `${name}, ${label}` };
      const node = h("g", { key: name, ...described, class: `cell ${style}`, transform, "data-cell": name }, content);
      drawn.set(name, [look, node]);
    }
    return drawn.get(name)?.[1];
  };

  return h(
    "svg",
    {
      class: "grid",
      ref: svg,
      viewBox: `${-margin} ${-margin} ${across} ${down}`,
      role: "grid",
      tabindex: 0,
      "aria-label": label,
      "aria-activedescendant": id + cursor,
      onKeyDown,
      onFocus: () => onCursor?.(cursor),
      onBlur: () => onCursor?.(null),
      // A click must not focus the board, so that the arrow keys still step through the game.
      onMouseDown: (/** @type {MouseEvent} */ event) => {
        event.preventDefault();
        /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
      },
      onClick: (/** @type {MouseEvent} */ event) => {
        const name = cellAt(event.target);
        if (name) onChoose?.(name);
      },
    },
    h(
      "g",
      { class: "names", "aria-hidden": true, style: { "--margin": `${margin}px` } },
      upTo(width).map((x) => h("text", layout.columnLabel(x), columnName(layout.onBoard({ x, y: 0 }).x))),
      upTo(height).map((y) => h("text", layout.rowLabel(y), layout.onBoard({ x: 0, y }).y + 1)),
    ),
    [...new Set(layout.places.map(({ y }) => y))].map((y) =>
      h(
        "g",
        { role: "row", key: layout.onBoard({ x: 0, y }).y },
        upTo(width).map((x) => cell(x, y)),
      ),
    ),
    h(
      "g",
      { class: "overlay", "aria-hidden": true },
      children,
      suggested.map((name) => frame("suggested", layout.find(name))),
      frame("cursor", here),
    ),
  );
}

/**
 * The nearest cell that way, for a board with holes. Sideways, it keeps to its row.
 * @type {(layout: Layout, from: Coordinates, step: [number, number]) => string | null}
 */
function pastHoles(layout, from, [right, down]) {
  /** @param {Coordinates} place */
  const distance = ({ x, y }) => Math.abs(x - from.x) + Math.abs(y - from.y);
  const ahead = layout.places.filter(({ x, y }) =>
    down ? (y - from.y) * down > 0 : y === from.y && (x - from.x) * right > 0,
  );
  const [nearest] = ahead.sort((one, other) => distance(one) - distance(other));
  return nearest ? layout.nameAt(nearest) : null;
}

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** A cell's background. An invisible shape covers the whole cell, so that no click falls between two cells. */
export const tile = (isHex = false) =>
  isHex
    ? [
        h("path", { class: "reach", d: "M0-58 50-29V29L0 58-50 29V-29Z" }),
        h("path", { class: "tile", d: "M0-54 47-27V27L0 54-47 27V-27Z" }),
      ]
    : [
        h("rect", { class: "reach", x: -50, y: -50, width: 100, height: 100 }),
        h("rect", { class: "tile", x: -47.5, y: -47.5, width: 95, height: 95, rx: 11 }),
      ];
