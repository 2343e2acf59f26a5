// Dragging a piece, by mouse or finger.

import { cellAt } from "../../parts/grid.js";
import { useListener } from "../../parts/listening.js";
import { useRef, useState } from "../../vendor/hooks.js";

/** A press that moves less than this is a click. */
const MIN_DRAG_PIXELS = 7;

/**
 * @param {{ canLift: (cell: string) => boolean, onLift: (cell: string) => void,
 *   onDrop: (cell: string | null) => void }} handlers
 */
export function useDrag({ canLift, onLift, onDrop }) {
  const press = useRef(
    /** @type {{ from: string, event: PointerEvent, svg: SVGSVGElement, isLifted: boolean } | null} */ (null),
  );
  const swallowsClick = useRef(false);
  /** Where the piece is, in the board's units. */
  const [dragged, setDragged] = useState(/** @type {{ from: string, x: number, y: number } | null} */ (null));

  useListener(window, "pointermove", ({ clientX, clientY, pointerId }) => {
    const held = press.current;
    if (held?.event.pointerId !== pointerId) return;
    if (!held.isLifted && Math.hypot(clientX - held.event.clientX, clientY - held.event.clientY) < MIN_DRAG_PIXELS)
      return;
    if (!held.isLifted) onLift(held.from);
    held.isLifted = true;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(held.svg.getScreenCTM()?.inverse());
    setDragged({ from: held.from, x, y });
  });
  /** @param {PointerEvent} event */
  const release = ({ type, clientX, clientY, pointerId }) => {
    const held = press.current;
    if (held?.event.pointerId !== pointerId) return;
    press.current = null;
    if (!held.isLifted) return;
    swallowsClick.current = true;
    setDragged(null);
    const target = type === "pointerup" ? cellAt(document.elementFromPoint(clientX, clientY)) : null;
    onDrop(target === held.from ? null : target);
  };
  useListener(window, "pointerup", release);
  useListener(window, "pointercancel", release);

  const handlers = {
    /** @param {PointerEvent} event */
    onPointerDown(event) {
      const [from, svg] = [cellAt(event.target), event.target instanceof SVGElement && event.target.ownerSVGElement];
      swallowsClick.current = false;
      if (from && svg && event.isPrimary && event.button === 0 && canLift(from))
        press.current = { from, event, svg, isLifted: false };
    },
    /** @param {MouseEvent} event */
    onClickCapture(event) {
      if (swallowsClick.current && cellAt(event.target)) event.stopPropagation();
    },
  };
  return { dragged, handlers };
}
