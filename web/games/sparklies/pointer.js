// Reading a mouse or a finger on the board: hovering, sliding onto a colour, and dragging a rectangle.

import { cellAt } from "../../parts/grid.js";
import { useStableCallback } from "../../parts/hooks.js";
import { placeOf } from "../../parts/layout.js";
import { useRef, useState } from "../../vendor/hooks.js";
import { colourAt } from "./picker.js";

/** @import { Colour } from "./scene.generated" */

/** How far from a cell its open picker reaches: this many cells, or pixels if that is more. */
const REACH = { cells: 2.1, pixels: 105 };

/**
 * @typedef {object} Gestures
 * @property {(cell: string) => boolean} onPress Says whether that opened the cell's picker.
 * @property {(cell: string, colour: Colour) => void} onSlide
 * @property {(area: import("./area.js").Area) => void} onDrag
 */

/** What the pointer is over, and the handlers that keep track of it. @param {Gestures} gestures */
export function usePointer(gestures) {
  // A drag outlasts the drawing that it began in, since the board may move under it.
  const onSlide = useStableCallback(gestures.onSlide);
  const onDrag = useStableCallback(gestures.onDrag);
  const wasDragged = useRef(false);
  const [hovered, setHovered] = useState(/** @type {string | null} */ (null));
  const [pointed, setPointed] = useState(/** @type {Colour | null} */ (null));

  /** @param {PointerEvent} down */
  const onPointerDown = (down) => {
    const from = cellAt(down.target);
    wasDragged.current = false;
    if (!from || down.button !== 0 || !down.isPrimary) return;
    // A press on a colour is that button's click, unless it turns into a drag.
    let isSliding = !colourAt(down.target) && gestures.onPress(from);
    const cellWidth = down.target instanceof Element ? down.target.getBoundingClientRect().width : 0;
    const reach = Math.max(REACH.cells * cellWidth, REACH.pixels);
    const pressed = new AbortController();

    /** @param {PointerEvent} event */
    const follow = (event) => {
      // A finger's events stay with the element that it first touched.
      const under = document.elementFromPoint(event.clientX, event.clientY);
      const [to, colour] = [cellAt(under), colourAt(under)];
      const isLifted = event.type === "pointerup";
      const isFar = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > reach;
      setPointed(colour);
      if (colour) {
        if (isSliding && isLifted) onSlide(from, colour);
      } else if (to && to !== from && (!isSliding || isFar || (isLifted && isDiagonal(from, to)))) {
        isSliding = false;
        wasDragged.current = true;
        onDrag({ from, to });
      }
      if (isLifted) pressed.abort();
    };
    addEventListener("pointermove", follow, pressed);
    addEventListener("pointerup", follow, pressed);
    addEventListener("pointercancel", () => pressed.abort(), pressed);
  };

  /** @param {PointerEvent} event */
  const onPointerMove = (event) => {
    if (event.pointerType !== "mouse") return;
    setHovered(event.buttons ? (last) => (last === cellAt(event.target) ? last : null) : cellAt(event.target));
    setPointed(colourAt(event.target));
  };

  const onPointerLeave = () => {
    setHovered(null);
    setPointed(null);
  };
  /** A cell that was dragged along is still under the pointer, which must not click it. @param {MouseEvent} event */
  const onClickCapture = (event) => wasDragged.current && event.detail > 0 && event.stopPropagation();
  return { hovered, pointed, handlers: { onClickCapture, onPointerDown, onPointerMove, onPointerLeave } };
}

/** @type {(one: string, other: string) => boolean} */
function isDiagonal(one, other) {
  const [a, b] = [placeOf(one), placeOf(other)];
  return a.x !== b.x && a.y !== b.y;
}
