// A board of named cells in SVG, for mouse, touch, keyboard and screen reader. A game draws what is in them.

import { useId, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { ComponentChildren } from "../vendor/preact" */

/** Each cell is drawn about its centre, and is this wide. */
export const CELL = 100;

/** Rows of hexagons nest, so they are closer than a cell is wide. */
const HEX_PITCH = 87;

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Columns run from a to z and then on from aa, as in a spreadsheet. @type {(x: number) => string} */
const columnName = (x) => (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));

/** @type {(x: number, y: number) => string} */
export const cellName = (x, y) => `${columnName(x)}${y + 1}`;

/** @param {string} name */
export function placeOf(name) {
  const letters = [...name.replace(/\d+$/, "")];
  const x = letters.reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 96, 0) - 1;
  return { x, y: Number(name.slice(letters.length)) - 1 };
}

/** The name of the cell that an element belongs to. @param {EventTarget | null} target */
export const cellAt = (target) =>
  (target instanceof Element && target.closest("[data-cell]")?.getAttribute("data-cell")) || null;

/** The room for the cells' names, above and to the left. It grows with the board, so they stay legible. */
export const marginFor = (/** @type {number} */ width) => Math.min(95, 12 + 3.5 * width);

/**
 * @typedef {object} GridProps
 * @property {string} label
 * @property {number} width
 * @property {number} height
 * @property {boolean} [isHex] Every second row is half a cell to the right.
 * @property {number} [largestCell] In pixels. Otherwise the board grows with the window.
 * @property {(name: string) => { label: string, class?: string, content: ComponentChildren }} draw
 *   A cell is redrawn only when its label or its class changes.
 * @property {(name: string) => void} [onChoose] A click, Enter or Space.
 * @property {(name: string | null, draggedFrom?: string) => void} [onCursor] The keyboard moved; Shift drags.
 * @property {ComponentChildren} [children] Drawn over the cells.
 */

/** @param {GridProps} props */
export function Grid({ label, width, height, isHex = false, largestCell = 1000, draw, onChoose, onCursor, children }) {
  const id = useId();
  const [{ x, y, anchor }, setCursor] = useState({ x: width >> 1, y: height >> 1, anchor: "" });
  const cursor = cellName(Math.min(x, width - 1), Math.min(y, height - 1));

  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const step = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const next = { x: within(x + step[0], width), y: within(y + step[1], height) };
      const from = event.shiftKey ? anchor || cursor : "";
      setCursor({ ...next, anchor: from });
      onCursor?.(cellName(next.x, next.y), from || undefined);
      document.getElementById(id + cellName(next.x, next.y))?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") onChoose?.(cursor);
    else return;
    event.preventDefault();
  };

  const margin = marginFor(width);
  const pitch = isHex ? HEX_PITCH : CELL;
  const [across, down] = [margin + (width + (isHex ? 0.5 : 0)) * CELL, margin + (height - 1) * pitch + CELL];
  /** @type {(x: number, y: number) => string} */
  const placing = (x, y) => `translate(${(x + (isHex && y % 2 ? 1 : 0.5)) * CELL} ${y * pitch + CELL / 2})`;

  // The page lays itself out around the board's shape.
  const svg = useRef(/** @type {SVGSVGElement | null} */ (null));
  useLayoutEffect(() => {
    const page = svg.current?.closest("main")?.style;
    page?.setProperty("--board-shape", String(across / down));
    page?.setProperty("--board-most", `${(across / CELL) * largestCell}px`);
  }, [across, down]);

  // Preact skips a node that it has seen before, which keeps a click quick on the largest boards.
  const drawn = useMemo(() => /** @type {Map<string, [string, ComponentChildren]>} */ (new Map()), []);
  /** @type {(x: number, y: number) => ComponentChildren} */
  const cell = (x, y) => {
    const name = cellName(x, y);
    const { label, content, class: style = "" } = draw(name);
    const place = placing(x, y);
    const look = place + label + style;
    if (drawn.get(name)?.[0] !== look) {
      const described = { id: id + name, role: /** @type {const} */ ("gridcell"), "aria-label": `${name}, ${label}` };
      const node = h("g", { ...described, class: `cell ${style}`, transform: place, "data-cell": name }, content);
      drawn.set(name, [look, node]);
    }
    return drawn.get(name)?.[1];
  };

  const here = placeOf(cursor);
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
      // A click gives the keys to the page rather than the board, so the arrows still step through the game.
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
      upTo(width).map((x) => h("text", { x: (x + 0.5) * CELL, y: -margin * 0.55 }, columnName(x))),
      upTo(height).map((y) => h("text", { x: -margin * 0.55, y: y * pitch + CELL / 2 }, y + 1)),
    ),
    upTo(height).map((y) =>
      h(
        "g",
        { role: "row" },
        upTo(width).map((x) => cell(x, y)),
      ),
    ),
    h(
      "g",
      { class: "overlay", "aria-hidden": true },
      children,
      h("rect", {
        class: "cursor",
        transform: placing(here.x, here.y),
        x: -50,
        y: -50,
        width: 100,
        height: 100,
        rx: isHex ? 50 : 12,
      }),
    ),
  );
}

/** @type {(value: number, count: number) => number} */
const within = (value, count) => Math.max(0, Math.min(count - 1, value));

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** The usual square under a cell's contents. It is painted to the cell's very edge, so no click falls between two. */
export const tile = () => [
  h("rect", { class: "reach", x: -50, y: -50, width: 100, height: 100 }),
  h("rect", { class: "tile", x: -47.5, y: -47.5, width: 95, height: 95, rx: 11 }),
];
