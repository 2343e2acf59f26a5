// The board, and what clicks and keys on it mean.

import { cellAt, Grid } from "../../parts/grid.js";
import { useShortcuts } from "../../parts/keys.js";
import { useRemembered } from "../../parts/remembered.js";
import { useLayoutEffect, useState } from "../../vendor/hooks.js";
import { Fragment, h } from "../../vendor/preact.js";
import { Outline } from "./area.js";
import { COLOUR_NAMES, COLOURS, drawCell } from "./cell.js";
import { canRecolour, cellOf, control, recolour, sceneOf } from "./moves.js";
import { Picker } from "./picker.js";
import { usePointer } from "./pointer.js";
import { Tools } from "./tools.js";

/** @import { Frame } from "../../messages.generated" */
/** @import { Colour } from "./scene.generated" */

/** @param {import("../page").BoardProps} props */
export function Board({ frame, seats, lastTurn, playable, input }) {
  const scene = sceneOf(frame);
  const [showsPlayable, setShowsPlayable] = useRemembered("sparklies.playable", true);
  const [cursor, setCursor] = useState(/** @type {string | null} */ (null));
  const [area, setArea] = useState(/** @type {import("./area.js").Area | null} */ (null));
  // A picker belongs to the frame that it was opened in, so no move or undo can leave one behind.
  const [opened, setOpened] = useState(/** @type {{ cell: string, frame: Frame } | null} */ (null));
  const open = playable && opened?.frame === frame ? opened.cell : null;
  const takesDrags = playable && scene.step !== "control";
  useLayoutEffect(() => setArea(null), [frame.to_move]);
  useLayoutEffect(() => {
    /** @param {PointerEvent} event */
    const closeIfOutside = (event) => cellAt(event.target) || setOpened(null);
    addEventListener("pointerdown", closeIfOutside);
    return () => removeEventListener("pointerdown", closeIfOutside);
  }, []);

  /** @param {string | null} cell */
  const ifRecolourable = (cell) => (playable && cell && canRecolour(frame, cell) ? cell : null);

  /** @param {string} cell */
  const choose = (cell) =>
    input((latest) => {
      setOpened(canRecolour(latest, cell) ? { cell, frame: latest } : null);
      return control(latest, cell);
    });

  /** @type {(cell: string | null, colour: Colour) => void} */
  const pick = (cell, colour) => input((latest) => (cell ? recolour(latest, cell, colour) : undefined));

  const { hovered, pointed, handlers } = usePointer({
    onPress: (cell) => {
      setOpened(ifRecolourable(cell) ? { cell, frame } : null);
      return ifRecolourable(cell) !== null;
    },
    onSlide: pick,
    onDrag: (dragged) => {
      if (!takesDrags) return;
      setOpened(null);
      setArea(dragged);
    },
  });
  const subject = open ?? ifRecolourable(hovered) ?? ifRecolourable(cursor);
  const keyed = cursor ?? open ?? hovered;
  useShortcuts({
    ...Object.fromEntries(COLOURS.map((colour) => [colour.toLowerCase(), () => pick(keyed, colour)])),
    escape: () => (open ? setOpened(null) : setArea(null)),
  });

  const choices = (subject && scene.captures[subject]) || {};
  const playableCells = new Set(playable && showsPlayable ? frame.legal.map(cellOf) : []);
  const touched = new Set(lastTurn.map(cellOf));
  /** @param {string} name */
  const draw = (name) => {
    const cell = scene.cells[name];
    if (!cell) return { label: "empty", content: null };
    const captor = COLOURS.find((colour) => choices[colour]?.includes(name));
    const marks = {
      playable: playableCells.has(name),
      touched: touched.has(name),
      captor,
      threatened: captor === pointed,
      faded: open !== null && name !== open && !captor,
    };
    const owner = cell.owner === null ? "free" : `${seats[cell.owner]}'s`;
    return {
      ...drawCell(cell, marks),
      label: `${COLOUR_NAMES[cell.colour]}, ${owner}${cell.active ? ", active" : ""}`,
    };
  };

  const picking = open ?? ifRecolourable(hovered);
  return h(
    Fragment,
    null,
    h(
      "div",
      { class: `board sparklies ${takesDrags ? "takes-drags" : ""}`, ...handlers },
      h(
        Grid,
        {
          label: "Board",
          width: scene.width,
          height: scene.height,
          draw,
          onChoose: choose,
          onCursor: (to, from) => {
            setCursor(to);
            if (to) setOpened(null);
            if (to && from) setArea({ from, to });
          },
        },
        area && h(Outline, { area }),
      ),
      picking &&
        h(Picker, { scene, cell: picking, isOpen: open !== null, pointed, onPick: (colour) => pick(picking, colour) }),
    ),
    h(Tools, { frame, playable, input, area, onClearArea: () => setArea(null), showsPlayable, setShowsPlayable }),
  );
}
