// The move list, in a column for each player, and the buttons that step through it.

import { IconButton } from "../parts/icons.js";
import { useShortcuts } from "../parts/keys.js";
import { useLayoutEffect, useMemo, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { nearestShowablePly, rounds } from "./log.js";

/** @import { Move, Turn } from "./log.js" */

/** A game may have thousands of rounds, and a turn thousands of moves, so only those near the shown ply are drawn. */
const ROUNDS_AROUND = 50;
const MOVES_AROUND = 60;
const MAX_MOVES_IN_OTHER_TURNS = 8;

/** @param {{ session: import("./playback.js").Playback, describeMove?: (move: string) => string }} props */
export function History({ session, describeMove = String }) {
  const { table, shown } = session;
  const rows = useMemo(() => rounds(table.log), [table.log]);
  const list = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => keepInView(list.current), [shown.ply]);
  const onStep = useSteadyButtons(shown.ply);

  const go = {
    home: () => session.jump(0),
    arrowleft: () => session.step(-1),
    arrowright: () => session.step(1),
    end: () => session.jump(table.log.length),
  };
  useShortcuts(go);

  /** @type {(move: Move | undefined, text: string) => import("../vendor/preact").ComponentChild} */
  const link = (move, text) =>
    move &&
    h(
      "button",
      {
        type: "button",
        tabindex: -1,
        "aria-current": move.ply === shown.ply,
        onClick: () => session.jump(move.ply),
      },
      text,
    );

  /** @param {Turn | undefined} turn */
  const cell = (turn) => {
    const moves = turn?.moves ?? [];
    const current = moves.findIndex(({ ply }) => ply === shown.ply);
    const from = Math.max(0, current - MOVES_AROUND);
    const to = current < 0 ? MAX_MOVES_IN_OTHER_TURNS : current + MOVES_AROUND;
    return h(
      "td",
      null,
      link(moves[from - 1], `${from} before`),
      moves.slice(from, to).map((move) => link(move, describeMove(move.text))),
      link(moves[to], `${moves.length - to} more`),
    );
  };

  const current = rows.findLastIndex((row) => (row[0]?.moves[0]?.ply ?? 0) <= shown.ply);
  const [from, to] = [Math.max(0, current - ROUNDS_AROUND), current + ROUNDS_AROUND];
  /** @type {(row: Turn[] | undefined, text: string) => import("../vendor/preact").ComponentChild} */
  const gap = (row, text) =>
    row && h("tr", null, h("td", { colspan: table.seats.length + 1 }, link(row[0]?.moves[0], text)));
  /** @type {(row: Turn[], index: number) => import("../vendor/preact").ComponentChild} */
  const round = (row, index) =>
    h(
      "tr",
      { key: from + index },
      h("th", { scope: "row" }, from + index + 1),
      table.seats.map((_, seat) => cell(row.find((turn) => turn.seat === seat))),
    );

  const isFirst = shown.ply === nearestShowablePly(table.log, 0);
  const isReplaying = session.animation === "replay";
  return h(
    "section",
    { class: "history", "aria-label": "History" },
    h(
      "div",
      { class: "steps", onPointerUp: onStep },
      h(IconButton, { name: "first", label: "First position", disabled: isFirst, onClick: go.home }),
      h(IconButton, {
        name: "back",
        label: "Step back",
        disabled: isFirst,
        "data-repeats": true,
        onClick: go.arrowleft,
      }),
      h(IconButton, {
        name: isReplaying ? "pause" : "play",
        label: isReplaying ? "Pause" : "Replay",
        disabled: rows.length === 0,
        onClick: () => session.replay(),
      }),
      h(IconButton, {
        name: "forward",
        label: "Step forward",
        disabled: session.isLatest,
        "data-repeats": true,
        onClick: go.arrowright,
      }),
      h(IconButton, { name: "last", label: "Latest position", disabled: session.isLatest, onClick: go.end }),
    ),
    h(
      "div",
      { class: "moves", ref: list, tabindex: 0, role: "group", "aria-label": "Moves" },
      h(
        "table",
        null,
        h(
          "thead",
          null,
          h(
            "tr",
            null,
            h("td", null),
            table.seats.map((seat) => h("th", { scope: "col" }, seat)),
          ),
        ),
        h(
          "tbody",
          null,
          gap(rows[from - 1], "Earlier moves"),
          rows.slice(from, to).map(round),
          gap(rows[to], "Later moves"),
        ),
      ),
    ),
  );
}

/**
 * Another position may need more room above the buttons. The page then scrolls, to keep them under the finger.
 * @param {number} ply
 */
function useSteadyButtons(ply) {
  const pressed = useRef(/** @type {{ row: Element, top: number } | null} */ (null));
  useLayoutEffect(() => {
    if (pressed.current) scrollBy(0, pressed.current.row.getBoundingClientRect().top - pressed.current.top);
    pressed.current = null;
  }, [ply]);
  return (/** @type {{ currentTarget: Element }} */ { currentTarget: row }) => {
    pressed.current = { row, top: row.getBoundingClientRect().top };
  };
}

/**
 * Scrolls the list alone: `scrollIntoView` would also move the page, and the board with it.
 * @param {Element | null} list
 */
function keepInView(list) {
  const move = list?.querySelector('[aria-current="true"]')?.getBoundingClientRect();
  if (!list || !move) return list?.scrollTo(0, 0);
  const { top, bottom, height } = list.getBoundingClientRect();
  if (move.top < top + 2 * move.height || move.bottom > bottom) list.scrollTop += move.top - top - height / 2;
}
