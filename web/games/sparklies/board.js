// The board, and what clicks and keys on it mean.

import { cellAt, Grid } from "../../parts/grid.js";
import { useShortcuts } from "../../parts/keys.js";
import { layOut } from "../../parts/layout.js";
import { useListener } from "../../parts/listening.js";
import { useStored } from "../../parts/storage.js";
import { useLayoutEffect, useState } from "../../vendor/hooks.js";
import { Fragment, h } from "../../vendor/preact.js";
import { rectangleOf } from "./area.js";
import { COLOURS, drawCell } from "./cell.js";
import { canRecolour, cellOf, recolour, sceneOf, tap } from "./moves.js";
import { Picker } from "./picker.js";
import { usePlan } from "./plans.js";
import { usePointer } from "./pointer.js";
import { useSkin } from "./skin.js";
import { Strip } from "./strip.js";
import { Tools } from "./tools.js";

/** @import { Frame } from "../../messages.generated" */
/** @import { Colour } from "./scene.generated" */

/**
 * A bare board has no step list or tools, and takes keys only while it has the focus, so a page can hold several.
 * @param {import("../page").BoardProps & { isBare?: boolean }} props
 */
export function Board(props) {
  const { frame, seats, lastTurn, playable, input, isBare = false } = props;
  const [scene, skin, plan] = [sceneOf(frame), useSkin(), usePlan(props)];
  const [showsPlayable, setShowsPlayable] = useStored("sparklies.playable", true);
  const [cursor, setCursor] = useState(/** @type {string | null} */ (null));
  const [area, setArea] = useState(/** @type {import("./area.js").Area | null} */ (null));
  const [pan, setPan] = useState({ x: 0, y: 0 });
  const [isQueueing, setQueueing] = useState(false);
  // A picker belongs to the frame that it was opened in, so no move or undo can leave one behind.
  const [opened, setOpened] = useState(/** @type {{ cell: string, frame: Frame } | null} */ (null));
  const open = playable && opened?.frame === frame ? opened.cell : null;
  const layout = layOut(scene, pan);
  const rectangle = rectangleOf(layout, area);
  const takesRectangles = playable && scene.step !== "control" && !isBare;

  useLayoutEffect(() => {
    setArea(null);
    setQueueing(false);
  }, [frame.to_move]);
  useListener(window, "pointerdown", (event) => cellAt(event.target) || setOpened(null));

  // Any cell can be queued, since an earlier tick may capture it.
  /** @type {(cell: string | null, at?: Frame) => string | null} */
  const ifRecolourable = (cell, at = frame) =>
    playable && cell && (isQueueing || canRecolour(at, cell)) ? cell : null;

  /** @param {string} cell */
  const choose = (cell) =>
    input((latest) => {
      setOpened(ifRecolourable(cell, latest) ? { cell, frame: latest } : null);
      return isQueueing ? undefined : tap(latest, cell);
    });

  /** @type {(cell: string | null, colour: Colour) => void} */
  const pick = (cell, colour) => {
    if (!cell) return;
    setOpened(null);
    if (isQueueing) plan.change({ moves: [...plan.moves, `D${cell}${colour}`] });
    else input((latest) => recolour(latest, cell, colour));
  };

  /** @param {import("../../parts/layout.js").Coordinates} by */
  const panBy = (by) => {
    setOpened(null);
    setArea(null);
    setPan(({ x, y }) => ({ x: x + by.x, y: y + by.y }));
  };

  const { hovered, pointed, handlers } = usePointer({
    onPress: (cell) => {
      setOpened(ifRecolourable(cell) ? { cell, frame } : null);
      return ifRecolourable(cell) !== null;
    },
    onSlide: pick,
    onScroll: () => setOpened(null),
    onDrag: ({ from, to }) => {
      const [start, end] = [layout.find(from), layout.find(to)];
      // A wrapping board follows the pointer, unless the drag starts a rectangle on one of the mover's cells.
      if (scene.surface === "wrap" && !(takesRectangles && scene.cells[from]?.owner === frame.to_move)) {
        return panBy({ x: end.x - start.x, y: end.y - start.y });
      }
      if (!takesRectangles) return;
      setOpened(null);
      setArea({ from, to });
    },
  });
  const keys = {
    ...Object.fromEntries(
      COLOURS.map((colour) => [colour.toLowerCase(), () => pick(cursor ?? open ?? hovered, colour)]),
    ),
    escape: () => (open ? setOpened(null) : setArea(null)),
  };
  useShortcuts(isBare ? {} : keys);
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => isBare && Object.entries(keys).find(([key]) => key === event.key.toLowerCase())?.[1]();

  const subject = open ?? ifRecolourable(hovered) ?? ifRecolourable(cursor);
  const choices = (subject && scene.captures[subject]) || {};
  const playableCells = new Set(playable && (showsPlayable || isBare) ? frame.legal.map(cellOf) : []);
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
      hex: layout.isHex,
      initial: seats.length > 2 && cell.owner !== null ? seats[cell.owner]?.[0] : undefined,
    };
    const owner = cell.owner === null ? skin.free : `${seats[cell.owner]}'s`;
    return {
      ...drawCell(cell, marks),
      label: `${skin.colours[cell.colour]}, ${owner}${cell.active ? `, ${skin.active}` : ""}`,
    };
  };

  const picking = open ?? ifRecolourable(hovered);
  const takesDrags = takesRectangles || scene.surface === "wrap";
  return h(
    Fragment,
    null,
    h(
      "div",
      { class: `board sparklies ${scene.surface} ${takesDrags ? "takes-drags" : ""}`, ...handlers, onKeyDown },
      h(
        Grid,
        {
          label: "Board",
          layout,
          draw,
          onChoose: choose,
          onCursor: (to, from) => {
            setCursor(to);
            if (to) setOpened(null);
            if (to && from && !isBare) setArea({ from, to });
          },
          onPan: scene.surface === "wrap" ? panBy : undefined,
        },
        rectangle.isChosen && rectangle.outline(),
      ),
      picking &&
        h(Picker, {
          scene,
          layout,
          cell: picking,
          isOpen: open !== null,
          pointed,
          onPick: (colour) => pick(picking, colour),
        }),
      !isBare && h(Strip, { scene, seats }),
    ),
    !isBare &&
      h(Tools, {
        frame,
        playable,
        input,
        rectangle,
        plan,
        isQueueing,
        setQueueing,
        onClearArea: () => setArea(null),
        showsPlayable,
        setShowsPlayable,
      }),
  );
}
