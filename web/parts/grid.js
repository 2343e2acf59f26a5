// A board of named cells in SVG, for mouse, touch, keyboard and screen reader. A game draws what is in them.

import { useId, useMemo, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @import { ComponentChildren } from "../vendor/preact" */

/** Each cell is drawn about its centre, and is this wide. */
export const CELL = 100;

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
export const marginFor = (/** @type {number} */ width) => 22 + 2.6 * width;

/**
 * @typedef {object} GridProps
 * @property {string} label
 * @property {number} width
 * @property {number} height
 * @property {(name: string) => { label: string, class?: string, content: ComponentChildren }} draw
 *   A cell is redrawn only when its label or its class changes.
 * @property {(name: string) => void} [onChoose] A click, Enter or Space.
 * @property {(name: string | null, draggedFrom?: string) => void} [onCursor] The keyboard moved; Shift drags.
 * @property {ComponentChildren} [children] Drawn over the cells.
 */

/** @param {GridProps} props */
export function Grid({ label, width, height, draw, onChoose, onCursor, children }) {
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
    } else if (event.key === "Enter" || event.key === " ") onChoose?.(cursor);
    else return;
    event.preventDefault();
  };

  // Preact skips a node that it has seen before, which keeps a click quick on the largest boards.
  const drawn = useMemo(() => /** @type {Map<string, [string, ComponentChildren]>} */ (new Map()), []);
  /** @type {(x: number, y: number) => ComponentChildren} */
  const cell = (x, y) => {
    const name = cellName(x, y);
    const { label, content, class: style = "" } = draw(name);
    const place = `translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL})`;
    const look = place + label + style;
    if (drawn.get(name)?.[0] !== look) {
      const described = { id: id + name, role: /** @type {const} */ ("gridcell"), "aria-label": `${name}, ${label}` };
      const node = h("g", { ...described, class: `cell ${style}`, transform: place, "data-cell": name }, content);
      drawn.set(name, [look, node]);
    }
    return drawn.get(name)?.[1];
  };

  const margin = marginFor(width);
  const here = placeOf(cursor);
  return h(
    "svg",
    {
      class: "grid",
      viewBox: `${-margin} ${-margin} ${width * CELL + margin} ${height * CELL + margin}`,
      role: "grid",
      tabindex: 0,
      "aria-label": label,
      "aria-activedescendant": id + cursor,
      onKeyDown,
      onFocus: () => onCursor?.(cursor),
      onBlur: () => onCursor?.(null),
      // A click gives the keys to the page rather than the board, so the arrows still step through the game.
      onMouseDown: (event) => {
        event.preventDefault();
        /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
      },
      onClick: (event) => {
        const name = cellAt(event.target);
        if (name) onChoose?.(name);
      },
    },
    h(
      "g",
      { class: "names", "aria-hidden": true, style: { "--margin": `${margin}px` } },
      upTo(width).map((x) => h("text", { x: (x + 0.5) * CELL, y: -margin * 0.55 }, columnName(x))),
      upTo(height).map((y) => h("text", { x: -margin * 0.55, y: (y + 0.5) * CELL }, y + 1)),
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
      h("rect", { class: "cursor", x: here.x * CELL, y: here.y * CELL, width: CELL, height: CELL, rx: 12 }),
    ),
  );
}

/** @type {(value: number, count: number) => number} */
const within = (value, count) => Math.max(0, Math.min(count - 1, value));

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
