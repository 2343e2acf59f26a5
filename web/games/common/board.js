// The board of any rule file. It knows no rules: the legal moves say what can be clicked.

import { cellAt, Grid } from "../../parts/grid.js";
import { useRedraw, useStableValue } from "../../parts/hooks.js";
import { useShortcuts } from "../../parts/keys.js";
import { layOut } from "../../parts/layout.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { useDrag } from "./drag.js";
import { drawContents, drawEdges, drawGround, drawSprite, sceneOf, shapeOf, tintOf, transformTo } from "./drawing.js";
import { drawMarks } from "./marks.js";
import { isCell, Moves } from "./moves.js";
import { Pieces, useChanges } from "./pieces.js";
import { aliasesIn, marksOf, placedAt } from "./targets.js";
import { Chooser, Tools } from "./tools.js";

/** @import { Frame } from "../../messages.generated" */
/** @import { Picks } from "./moves.js" */
/** @import { Scene } from "./scene.generated" */

const MAX_CELL_PIXELS = 130;

/** @type {WeakMap<Frame, Moves>} */
const parsed = new WeakMap();

/** @param {Frame} frame */
function movesIn(frame) {
  const moves = parsed.get(frame) ?? new Moves(frame.legal, sceneOf(frame));
  parsed.set(frame, moves);
  return moves;
}

/** @param {import("../page").BoardProps} props */
export function Board({ frame, seats, lastTurn, playable, input, viewer }) {
  const scene = sceneOf(frame);
  const { look } = scene;
  const [isTurnedByHand, setIsTurnedByHand] = useState(false);
  const isTurned = look.far_seats.includes(viewer ?? -1) !== isTurnedByHand;
  const [shape, turn] = [useStableValue(shapeOf(look, isTurned)), isTurned ? 180 : 0];
  const layout = useMemo(() => layOut(shape), [shape]);
  const lastMoves = lastTurn.map((move) => move.split(/[-:]/).filter(isCell));
  const changes = useChanges(scene, lastMoves, layout);
  const board = useSeatColours(scene);

  // Queued clicks may read the picks before the next render, so they are a ref and not state.
  const choice = useRef(/** @type {{ frame: Frame, picks: Picks } | null} */ (null));
  const redraw = useRedraw();
  /** @param {Frame} frame */
  const picksIn = (frame) => (choice.current?.frame === frame ? choice.current.picks : movesIn(frame).start);
  /** @param {typeof choice.current} next */
  const choose = (next) => {
    choice.current = next;
    redraw();
  };
  useShortcuts({ escape: () => choose(null) });
  /** @param {string} part */
  const pick = (part) =>
    input((latest) => {
      const moves = movesIn(latest);
      const { move, picks } = moves.pick(picksIn(latest), part, aliasesIn(sceneOf(latest), moves.singles).get(part));
      choose({ frame: latest, picks });
      return move;
    });

  const moves = useMemo(() => (playable ? movesIn(frame) : new Moves([], sceneOf(frame))), [frame, playable]);
  const picks = playable ? picksIn(frame) : moves.start;
  const offers = useMemo(() => moves.offers(picks), [moves, picks]);
  const offered = useMemo(() => new Set([...offers.cells, ...offers.towards.keys()]), [offers]);
  const aliases = useMemo(() => aliasesIn(scene, moves.singles), [scene, moves]);
  const liftable = useMemo(() => {
    const goesOn = (/** @type {string} */ part) => isCell(part) || part in scene.look.ways;
    return new Set(
      moves.all.flatMap(({ cells: [from = ""], parts }) =>
        parts.filter(goesOn).length > 1 && scene.cells[from]?.sprite ? [from] : [],
      ),
    );
  }, [moves, scene]);
  const marks = useMemo(
    () => marksOf({ scene, layout, moves, picks, offered, aliases, mover: frame.to_move }),
    [scene, layout, moves, picks, offered, aliases, frame],
  );

  const [hovered, setHovered] = useState(/** @type {string | null} */ (null));
  // A piece that was dropped stays where it is while the server answers, and does not then slide there again.
  const [drop, setDrop] = useState(/** @type {{ frame: Frame, from: string, to: string } | null} */ (null));
  const { dragged, handlers } = useDrag({
    canLift: (cell) => liftable.has(cell),
    onLift: (cell) => choose({ frame, picks: [cell] }),
    onDrop: (to) => {
      const [from = ""] = picksIn(frame);
      if (!to) return;
      setDrop(moves.matching([from, to]).length === 1 ? { frame, from, to } : null);
      pick(to);
    },
  });
  const held = dragged ?? (drop?.frame === frame ? { from: drop.from, ...layout.centre(layout.find(drop.to)) } : null);
  const heldCell = held && scene.cells[held.from];
  const dropped = drop && changes.slides.get(drop.to) === drop.from ? drop.to : undefined;

  const latest = new Set([...lastMoves.flat(), ...changes.added]);
  /** @param {string} name */
  const draw = (name) => {
    const isOffered = offered.has(name) || (moves.singles.has(name) && picks.every(isCell));
    const states = {
      latest: latest.has(name),
      decisive: scene.decisive.includes(name),
      warned: scene.warned.includes(name),
      picked: picks.includes(name),
      playable: isOffered || aliases.has(name),
    };
    const facts = [
      describe(scene, seats, name),
      changes.captured.has(name) && "a piece was just captured here",
      states.latest && "just played",
      states.decisive && "decided the game",
      states.warned && "has a warning",
      states.picked ? "chosen" : isOffered && "can be chosen",
    ];
    const style = Object.entries(states).flatMap(([state, holds]) => (holds ? [state] : []));
    return {
      class: [...style, `tint-${tintOf(scene, name)}`].join(" "),
      label: facts.filter(Boolean).join(", "),
      content: drawGround(scene, layout, name),
    };
  };

  const pointed = hovered && (moves.singles.has(hovered) ? hovered : aliases.get(hovered));
  const ghosts = pointed && !dragged && !scene.cells[pointed]?.piece ? placedAt(scene, pointed) : [];
  const anchor = picks.findLast(isCell);
  const isChoosingWord = anchor && offers.cells.size === 0 && offers.words.length > offers.towards.size;
  const playWhole = () => input((latest) => movesIn(latest).offers(picksIn(latest)).whole?.text);
  // Where several kinds of move could be made, the buttons say which they finish.
  const [kind, wholeKind] = scene.kinds.length > 1 ? [offers.kind, offers.kind ? undefined : offers.whole?.kind] : [];
  const whole = offers.whole && (wholeKind?.name ?? `Just ${offers.whole.text}`);
  const choices = { look, turn, words: offers.words, whole, onPick: pick, onWhole: playWhole };
  return [
    h(
      "div",
      {
        ref: board,
        class: `board common ${look.style} ${liftable.size > 0 ? "takes-drags" : ""}`,
        ...handlers,
        onPointerOver: (/** @type {PointerEvent} */ event) =>
          event.pointerType === "mouse" && setHovered(cellAt(event.target)),
        onPointerLeave: () => setHovered(null),
      },
      h(
        Grid,
        {
          key: JSON.stringify([shape, look.style]),
          label: "Board",
          layout,
          maxCellPixels: MAX_CELL_PIXELS,
          draw,
          onChoose: pick,
          onCursor: setHovered,
        },
        drawEdges(look, layout, turn),
        h(Pieces, { scene, layout, turn, changes, lifted: held?.from, dropped }),
        h(
          "g",
          { class: "ghosts" },
          ghosts.map(([name, sprite]) =>
            h("g", { transform: transformTo(layout, name) }, drawSprite(look, sprite, turn)),
          ),
        ),
        drawMarks(scene, layout, marks, lastMoves.at(-1)?.at(-1)),
        held &&
          heldCell &&
          h(
            "g",
            { transform: `translate(${held.x} ${held.y})${dragged ? " scale(1.15)" : ""}` },
            drawContents(look, heldCell, turn),
          ),
      ),
      isChoosingWord && h(Chooser, { ...choices, layout, anchor, onCancel: () => choose(null) }),
    ),
    h(Tools, {
      ...choices,
      ...(isChoosingWord && { words: [], whole: undefined }),
      scene,
      seats,
      mover: playable ? frame.to_move : null,
      picks,
      isForced: picks.length > 0 && picks === moves.start,
      earlyWords: offers.earlyWords,
      rule: kind?.text,
      wantsCell: offers.cells.size > 0,
      unseen: lastMoves.at(-1)?.length === 0 ? lastTurn.at(-1) : undefined,
      isLifting: liftable.size > 0,
      onTurn: () => setIsTurnedByHand(!isTurnedByHand),
    }),
  ];
}

/** @type {(scene: Scene, seats: string[], name: string) => string} */
function describe({ cells }, seats, name) {
  const { piece, owner, marks = [], numbers = {}, signs, tint } = cells[name] ?? {};
  const whose = typeof owner === "number" ? `${seats[owner]}'s ` : "";
  const amounts = Object.entries(numbers).map(([number, value]) => `${number} ${value}`);
  return [piece ? whose + piece : "empty", ...(signs || tint ? marks : []), ...amounts].join(", ");
}

/** The seats' colours depend on the options, so the rest of the screen gets them from the board. @param {Scene} scene */
function useSeatColours({ look }) {
  const board = useRef(/** @type {HTMLDivElement | null} */ (null));
  const colours = useStableValue(look.seats.map((colour) => look.colours[colour]?.piece ?? ""));
  useLayoutEffect(() => {
    for (const [seat, colour] of colours.entries())
      board.current?.closest("main")?.style.setProperty(`--seat-${seat}`, colour);
  }, [colours]);
  return board;
}
