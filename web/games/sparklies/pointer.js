// Reading a mouse or a finger on the board: hovering, sliding onto a colour, and dragging a rectangle.

import { cellAt } from "../../parts/grid.js";
import { useStableCallback } from "../../parts/hooks.js";
import { coordinatesOf } from "../../parts/layout.js";
import { useRef, useState } from "../../vendor/hooks.js";
import { colourAt } from "./picker.js";

/** @import { Colour } from "./scene.generated" */

/** How far the pointer can slide from a cell before the slide becomes a drag: the larger of these two distances. */
const REACH = { cells: 2.1, pixels: 105 };
/** A finger that sets off sooner than this is swiping, which scrolls the page and never plays. */
const HOLD = { milliseconds: 350, pixels: 10 };

/**
 * @typedef {object} Gestures
 * @property {(cell: string) => boolean} onPress Returns whether the press opened the cell's picker.
 * @property {(cell: string, colour: Colour) => void} onSlide
 * @property {(area: import("./area.js").Area) => void} onDrag
 * @property {() => void} onScroll The press turned out to be a swipe.
 */

/** What the pointer is over, and the handlers that keep track of it. @param {Gestures} gestures */
export function usePointer(gestures) {
  // A drag lasts several renders, and may pan the board, so it must call the latest handlers.
  const onSlide = useStableCallback(gestures.onSlide);
  const onDrag = useStableCallback(gestures.onDrag);
  const wasDragged = useRef(false);
  const keepsPageStill = useRef(/** @type {(event: TouchEvent) => boolean} */ (() => false));
  const [hovered, setHovered] = useState(/** @type {string | null} */ (null));
  const [pointed, setPointed] = useState(/** @type {Colour | null} */ (null));

  /** @param {PointerEvent} down */
  const onPointerDown = (down) => {
    const from = cellAt(down.target);
    wasDragged.current = false;
    keepsPageStill.current = () => false;
    if (!from || down.button !== 0 || !down.isPrimary) return;
    // A press on a colour button counts as a click on it, unless it turns into a drag.
    let isSliding = !colourAt(down.target) && gestures.onPress(from);
    const cellWidth = down.target instanceof Element ? down.target.getBoundingClientRect().width : 0;
    const reach = Math.max(REACH.cells * cellWidth, REACH.pixels);
    const pressed = new AbortController();
    /** Null until the pointer has set off. @type {boolean | null} */
    let wasHeld = down.pointerType === "mouse" ? true : null;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      // Touch events always target the element that was first touched, so look up what is under the finger.
      const under = document.elementFromPoint(event.clientX, event.clientY);
      const [to, colour] = [cellAt(under), colourAt(under)];
      const isLifted = event.type === "pointerup";
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (distance > HOLD.pixels) wasHeld ??= event.timeStamp - down.timeStamp >= HOLD.milliseconds;
      isSliding &&= wasHeld !== false;
      const isFar = distance > reach;
      setPointed(isSliding ? colour : null);
      if (colour) {
        if (isSliding && wasHeld && isLifted) onSlide(from, colour);
      } else if (to && to !== from && (!isSliding || isFar || (isLifted && isDiagonal(from, to)))) {
        isSliding = false;
        wasDragged.current = true;
        onDrag({ from, to });
      }
      if (isLifted) pressed.abort();
    };
    addEventListener("pointermove", follow, pressed);
    addEventListener("pointerup", follow, pressed);
    const cancel = () => {
      pressed.abort();
      gestures.onScroll();
    };
    addEventListener("pointercancel", cancel, pressed);
    keepsPageStill.current = (event) => wasHeld ?? event.timeStamp - down.timeStamp >= HOLD.milliseconds;
  };

  /** @param {TouchEvent} event */
  const onTouchMove = (event) => event.cancelable && keepsPageStill.current(event) && event.preventDefault();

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
  /**
   * After a pan, the same cell is still under the pointer, so suppress the click that the browser sends.
   * @param {MouseEvent} event
   */
  const onClickCapture = (event) => wasDragged.current && event.detail > 0 && event.stopPropagation();
  return { hovered, pointed, handlers: { onClickCapture, onPointerDown, onPointerMove, onPointerLeave, onTouchMove } };
}

/** @type {(one: string, other: string) => boolean} */
function isDiagonal(one, other) {
  const [a, b] = [coordinatesOf(one), coordinatesOf(other)];
  return a.x !== b.x && a.y !== b.y;
}
