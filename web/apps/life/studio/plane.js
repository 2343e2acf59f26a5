// The canvas, and what the mouse, fingers and keys do on it.

import { useIsDark } from "../../../parts/pixels.js";
import { useLayoutEffect, useRef, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { REPEATS } from "../frame.js";
import { selectedAreas } from "./selection.js";

/** @import { Area } from "../messages.generated" */
/** @import { Session } from "./session.js" */

/** @typedef {[number, number]} Point */
/** @typedef {{ move: (point: Point) => void, end?: () => void }} Gesture */

/** How far a wheel turns for one step of zoom. */
const NOTCH = 60;
/** A touch waits this many milliseconds before it acts, in case a second finger makes it a pinch. */
const SECOND_FINGER = 90;
const MAX_CELLS_PER_MESSAGE = 2000;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The keys that go on acting while they are held. Others, such as Space and Delete, act once. */
const HELD_KEYS = /^(Arrow.*|Tab|[-.,+=[\]z])$/i;

/** @type {(one: Point, other: Point) => Area} */
const between = ([x, y], [toX, toY]) => ({
  x: Math.min(x, toX),
  y: Math.min(y, toY),
  width: Math.abs(x - toX) + 1,
  height: Math.abs(y - toY) + 1,
});

/** @type {(session: Session, start: Point) => Gesture} */
function panning(session, start) {
  let last = start;
  return {
    move(point) {
      session.moveCamera((camera) => camera.pan(point[0] - last[0], point[1] - last[1]));
      last = point;
    },
  };
}

/** @type {(session: Session, start: Point) => Gesture} */
function drawing(session, start) {
  let last = session.camera.cellAt(start);
  session.follows = false;
  const end = session.pauseForGesture();
  session.do({ do: "draw", cells: [last], pen: session.pen, continues: false });
  return {
    move(point) {
      const [[x, y], next] = [last, session.camera.cellAt(point)];
      const [dx, dy] = [next[0] - x, next[1] - y];
      const length = Math.max(Math.abs(dx), Math.abs(dy));
      /** @type {Point[]} */
      const cells = Array.from({ length }, (_, at) => [
        x + Math.round((dx * (at + 1)) / length),
        y + Math.round((dy * (at + 1)) / length),
      ]);
      while (cells.length > 0)
        session.do({ do: "draw", cells: cells.splice(0, MAX_CELLS_PER_MESSAGE), pen: session.pen, continues: true });
      last = next;
    },
    end,
  };
}

/**
 * Moves the selected cells. Only one shift is sent at a time, since a large one is slow; further movement accumulates.
 * @type {(session: Session, start: Point) => Gesture}
 */
function shifting(session, start) {
  let [sent, wanted, isBusy, continues] = [session.camera.cellAt(start), session.camera.cellAt(start), false, false];
  const catchUp = async () => {
    /** @type {Point} */
    const by = [wanted[0] - sent[0], wanted[1] - sent[1]];
    if (isBusy || by.every((step) => step === 0)) return;
    [sent, isBusy] = [wanted, true];
    await session.do({ do: "shift", by, continues });
    [isBusy, continues] = [false, true];
    catchUp();
  };
  return {
    move(point) {
      wanted = session.camera.cellAt(point);
      catchUp();
    },
    end: session.pauseForGesture(),
  };
}

/** @type {(session: Session, start: Point) => Gesture} */
function selecting(session, start) {
  const [[x, y], held] = [session.camera.cellAt(start), session.state ? selectedAreas(session.state) : []];
  if (held.some((area) => x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height))
    return shifting(session, start);
  return {
    move: (point) => session.set({ outline: between([x, y], session.camera.cellAt(point)) }),
    async end() {
      const area = session.outline;
      if ((await session.do({ do: "select", area })) && session.state) session.state.selection = area;
      session.set({ outline: null });
    },
  };
}

class InputController {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {Gesture | null} */
  #gesture = null;
  /** @type {(() => void) | null} Starts the gesture that is waiting for a possible second finger. */
  #begin = null;
  #spread = 0;
  #turned = 0;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {PointerEvent} event */
  down(event) {
    const { session } = this;
    /** @type {Point} */
    const start = [event.offsetX, event.offsetY];
    session.canvas?.setPointerCapture(event.pointerId);
    session.hasCursor = false;
    this.#pointers.set(event.pointerId, start);
    if (this.#pointers.size > 1) {
      this.#gesture?.end?.();
      [this.#begin, this.#gesture, this.#spread] = [null, panning(session, this.#middle()), this.#distance()];
      return;
    }
    // The pencil pans instead when cells are smaller than a pixel.
    const pans = event.button !== 0 || session.tool === "move" || (session.tool === "draw" && session.camera.level < 0);
    const gesture = event.shiftKey ? selecting : pans ? panning : session.tool === "draw" ? drawing : selecting;
    const begin = () => {
      if (this.#begin === begin) [this.#begin, this.#gesture] = [null, gesture(session, start)];
    };
    this.#begin = begin;
    if (event.pointerType === "touch") setTimeout(begin, SECOND_FINGER);
    else begin();
  }

  /** @param {PointerEvent} event */
  move({ pointerId, offsetX, offsetY }) {
    if (!this.#pointers.has(pointerId)) return;
    this.#pointers.set(pointerId, [offsetX, offsetY]);
    this.#gesture?.move(this.#middle());
    const steps = this.#pointers.size > 1 ? Math.round(Math.log2(this.#distance() / this.#spread)) : 0;
    if (steps === 0) return;
    this.#spread *= 2 ** steps;
    this.session.moveCamera((camera) => camera.zoom(steps, this.#middle()));
  }

  up() {
    this.#begin?.();
    this.#gesture?.end?.();
    this.#gesture = null;
    this.#pointers.clear();
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    this.#turned -= event.deltaY * (event.deltaMode === 0 && !event.ctrlKey ? 1 : 5);
    if (Math.abs(this.#turned) < NOTCH) return;
    this.session.moveCamera((camera) => camera.zoom(Math.sign(this.#turned), [event.offsetX, event.offsetY]));
    this.#turned = 0;
  }

  /**
   * The arrows move the selection if there is one. Otherwise they pan the plane under a cursor in the middle.
   * @param {KeyboardEvent} event
   */
  key(event) {
    const [{ session }, [dx, dy] = [0, 0]] = [this, ARROWS[event.key]];
    const { camera, pen } = session;
    if (event.repeat && !HELD_KEYS.test(event.key)) return event.preventDefault();
    if (event.key === "Enter") {
      session.do({ do: "draw", cells: [camera.cellAt([camera.width / 2, camera.height / 2])], pen, continues: false });
    } else if (!(event.key in ARROWS) || event.altKey) {
      return;
    } else if (session.state?.selection) {
      session.do({ do: "shift", by: event.shiftKey ? [10 * dx, 10 * dy] : [dx, dy], continues: event.repeat });
    } else {
      const pixels = Math.max(camera.scale, 4) * (event.shiftKey ? 10 : 1);
      session.moveCamera(() => camera.pan(-dx * pixels, -dy * pixels));
    }
    session.set({ hasCursor: !session.state?.selection });
    event.preventDefault();
  }

  /** @returns {Point} */
  #middle() {
    const [[x, y] = [0, 0], [otherX, otherY] = [x, y]] = this.#pointers.values();
    return [(x + otherX) / 2, (y + otherY) / 2];
  }

  #distance() {
    const [[x, y] = [0, 0], [otherX, otherY] = [x, y]] = this.#pointers.values();
    return Math.max(1, Math.hypot(x - otherX, y - otherY));
  }
}

/** @param {{ session: Session }} props */
export function Plane({ session }) {
  const [controller] = useState(() => new InputController(session));
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const isDark = useIsDark();
  useLayoutEffect(() => session.repaint(), [session, isDark]);
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const measure = () => {
      const [width, height] = [Math.max(1, element.clientWidth), Math.max(1, element.clientHeight)];
      if (session.canvas && width === session.camera.width && height === session.camera.height) return;
      Object.assign(session.camera, { width, height });
      session.canvas = Object.assign(element, {
        width: Math.round(width * devicePixelRatio),
        height: Math.round(height * devicePixelRatio),
      });
      session.moved();
    };
    const watcher = new ResizeObserver(measure);
    watcher.observe(element);
    measure();
    return () => watcher.disconnect();
  }, [session]);
  return h("canvas", {
    ref: canvas,
    ...REPEATS,
    class: `plane ${session.tool === "draw" && session.camera.level < 0 ? "move" : session.tool}`,
    tabIndex: 0,
    role: "application",
    "aria-label": "The plane. The arrows move over it, and Enter changes the cell in the middle.",
    onPointerDown: (event) => controller.down(event),
    onPointerMove: (event) => controller.move(event),
    onPointerUp: () => controller.up(),
    onPointerCancel: () => controller.up(),
    onWheel: (event) => controller.wheel(event),
    onKeyDown: (event) => controller.key(event),
    onContextMenu: (event) => event.preventDefault(),
  });
}
