// The ways to plant a flag by pointer: the right button, or a finger held down.

import { cellAt } from "../../parts/grid.js";
import { useRef } from "../../vendor/hooks.js";

const HOLD_MILLISECONDS = 350;
const BUTTONS = { middle: 1, right: 2 };

/**
 * Handlers for the element around the board.
 * @param {{ onFlag: (cell: string) => void, onChord: (cell: string) => void }} actions
 */
export function usePresses({ onFlag, onChord }) {
  const press = useRef({ timer: 0, wasHeld: false, hovered: /** @type {string | null} */ (null) }).current;
  const release = () => clearTimeout(press.timer);
  const handlers = {
    /** @param {PointerEvent} event */
    onPointerDown: (event) => {
      const cell = cellAt(event.target);
      release();
      press.wasHeld = false;
      if (!cell || !event.isPrimary) return;
      if (event.button === BUTTONS.right) onFlag(cell);
      if (event.button === BUTTONS.middle) onChord(cell);
      if (event.pointerType === "mouse") return;
      press.timer = setTimeout(() => {
        press.wasHeld = true;
        navigator.vibrate?.(15);
        onFlag(cell);
      }, HOLD_MILLISECONDS);
    },
    /** @param {PointerEvent} event */
    onPointerMove: (event) => {
      press.hovered = cellAt(event.target);
    },
    onPointerLeave: () => {
      press.hovered = null;
    },
    onPointerUp: release,
    onPointerCancel: release,
    /** @param {Event} event */
    onContextMenu: (event) => event.preventDefault(),
    /** Lifting the finger that planted a flag must not also open the cell. @param {Event} event */
    onClickCapture: (event) => press.wasHeld && event.stopPropagation(),
  };
  return { handlers, hovered: () => press.hovered };
}
