// A fight to watch: the field, its controls, and the areas so far.

import { choice, Slider } from "../../parts/controls.js";
import { useRedraw, useStableCallback, useStableValue } from "../../parts/hooks.js";
import { IconButton } from "../../parts/icons.js";
import { prefersStillness } from "../../parts/motion.js";
import { valueAt } from "../../parts/pixels.js";
import { figure, Plot, pointsOf } from "../../parts/plot.js";
import { useRemembered } from "../../parts/remembered.js";
import { messageOf, Problem } from "../../parts/requests.js";
import { useEffect, useLayoutEffect, useMemo, useRef } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { getReel } from "./api.js";
import { COLOURS, Mark, SHAPES } from "./marks.js";

/** @import { Packet } from "../../api.js" */
/** @import { Reel, Wanted } from "../../apps/virus/messages.generated" */

/** @typedef {Omit<Wanted, "reel">} Bout */
/** @typedef {ReturnType<typeof useFilm>} Film */

/** In generations a second. @type {[number, string][]} */
const SPEEDS = [
  [10, "Slow"],
  [30, "Steady"],
  [90, "Quick"],
  [360, "Fast"],
];
/** How strongly a cell is drawn when it is too young to breed, when it breeds, and when it is too old. */
const STRENGTHS = [0.6, 1, 0.35];
const LONGEST_FRAME = 100;

/** The reels of one fight, each fetched when it is first wanted. */
class Reels {
  /** @type {(Packet<Reel> | null)[]} Null while it is on its way. */
  all = [];
  error = "";

  /** @param {Bout} bout @param {() => void} onChange */
  constructor(bout, onChange) {
    this.bout = bout;
    this.onChange = onChange;
    this.#fetch(0);
  }

  get heading() {
    return this.all[0]?.heading;
  }

  /** @param {number} generation */
  frame(generation) {
    if (!this.heading) return undefined;
    const { length, outcome } = this.heading;
    const [reel, size] = [Math.floor(generation / length), Math.ceil(this.bout.dish.size ** 2 / 2)];
    this.#fetch(reel);
    if ((reel + 1) * length <= outcome.generations) this.#fetch(reel + 1);
    return this.all[reel]?.bytes.subarray((generation % length) * size, ((generation % length) + 1) * size);
  }

  /** @param {number} reel */
  async #fetch(reel) {
    if (this.all[reel] !== undefined) return;
    this.all[reel] = null;
    try {
      this.all[reel] = await getReel({ ...this.bout, reel });
    } catch (error) {
      this.error = messageOf(error);
    }
    this.onChange();
  }
}

/**
 * It plays from the start whenever the bout changes, unless motion is reduced: then it shows the end.
 * @param {Bout | null} wanted
 * @param {() => void} [onEnd]
 */
export function useFilm(wanted, onEnd) {
  const bout = useStableValue(wanted);
  const redraw = useRedraw();
  const [speed, setSpeed] = useRemembered("virus.speed", 90);
  const state = useMemo(
    () => ({
      reels: bout && new Reels(bout, redraw),
      time: prefersStillness() ? Number.POSITIVE_INFINITY : 0,
      isPlaying: !prefersStillness(),
    }),
    [bout],
  );
  const { reels, isPlaying } = state;
  const last = reels?.heading?.outcome.generations;
  const generation = Math.floor(Math.min(state.time, last ?? 0));
  const reportEnd = useStableCallback(() => onEnd?.());

  useEffect(() => {
    if (!isPlaying || last === undefined) return;
    let before = performance.now();
    let request = requestAnimationFrame(function advance(now) {
      const next = Math.min(last, state.time + (Math.min(LONGEST_FRAME, Math.max(0, now - before)) * speed) / 1000);
      before = now;
      if (reels?.frame(Math.floor(next))) state.time = next;
      state.isPlaying = state.time < last;
      if (state.isPlaying) request = requestAnimationFrame(advance);
      else reportEnd();
      redraw();
    });
    return () => cancelAnimationFrame(request);
  }, [state, reels, isPlaying, last, speed]);

  /** @type {(time: number, isPlaying: boolean) => void} */
  const set = (time, isPlaying) => {
    Object.assign(state, { time, isPlaying });
    redraw();
  };
  return {
    bout,
    generation,
    last,
    isPlaying,
    speed,
    setSpeed,
    error: reels?.error,
    frame: reels?.frame(generation),
    areas: reels?.heading?.areas ?? [],
    isOver: generation === last,
    toggle: () => set(generation === last ? 0 : generation, !isPlaying),
    seek: (/** @type {number} */ time) => set(time, false),
  };
}

/** @param {{ film: Film }} props */
export function Field({ film: { bout, frame, generation } }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const size = bout?.dish.size;
  // `frame` is a new view on each render, so the effect depends on the bytes that it points to.
  const { buffer, byteOffset } = frame ?? {};
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context || !size || !buffer) return;
    const cells = new Uint8Array(buffer, byteOffset);
    const side = Math.max(4, Math.round((context.canvas.clientWidth * devicePixelRatio) / size));
    Object.assign(context.canvas, { width: side * size, height: side * size });
    const shades = Array.from({ length: 3 * COLOURS.length }, () => new Path2D());
    const shapes = SHAPES.map((shape) => new Path2D(shape));
    for (let at = 0; at < size * size; at++) {
      const shade = valueAt(cells, 4, at) - 1;
      const shape = shapes[Math.floor(shade / 3)];
      if (shape) shades[shade]?.addPath(shape, { e: (at % size) * 10, f: Math.floor(at / size) * 10 });
    }
    context.scale(side / 10, side / 10);
    shades.forEach((path, shade) => {
      Object.assign(context, { fillStyle: COLOURS[Math.floor(shade / 3)], globalAlpha: STRENGTHS[shade % 3] });
      context.fill(path);
    });
  }, [buffer, byteOffset, size]);
  return h("canvas", {
    class: "field",
    ref: canvas,
    role: "img",
    "aria-label": `The field in generation ${generation}`,
  });
}

/** @param {{ film: Film }} props */
export function Controls({ film }) {
  const { bout, generation, last = 0, areas, isPlaying } = film;
  const names = bout?.viruses.map(({ name }) => name) ?? [];
  const series = areas.map((counts, seat) => ({
    name: names[seat] ?? "",
    colour: COLOURS[seat] ?? "",
    points: pointsOf(counts.slice(0, generation + 1), counts.length),
  }));
  return h(
    "div",
    { class: "film" },
    h(
      "div",
      { class: "transport" },
      h(IconButton, {
        name: isPlaying ? "pause" : "play",
        label: isPlaying ? "Pause the fight" : "Play the fight",
        onClick: film.toggle,
      }),
      h(Slider, { label: "Generation", value: generation, range: [0, last], onSlide: film.seek }),
      choice({ label: "Speed", choices: SPEEDS, value: film.speed, onChoose: film.setSpeed }),
    ),
    h(
      "ul",
      { class: "areas", "aria-label": "Areas" },
      names.map((name, seat) =>
        h(
          "li",
          null,
          h(Mark, { seat }),
          h("span", null, name),
          h("strong", null, figure(areas[seat]?.[generation] ?? 0)),
        ),
      ),
    ),
    h(Plot, { title: "Area", series, until: 50 }),
    h(Problem, { error: film.error }),
  );
}

/** Who had the most in the end, in words. @param {Film} film */
export function verdict({ bout, areas, last = 0 }) {
  const ends = areas.map((counts) => counts[last] ?? 0);
  const leaders = bout?.viruses.filter((_, seat) => ends[seat] === Math.max(...ends)) ?? [];
  if (Math.max(...ends) === 0) return `Nothing is left after ${figure(last)} generations.`;
  if (ends.length === 1) return `It holds ${figure(ends[0] ?? 0)} cells in the end.`;
  return leaders.length === 1 ? `${leaders[0]?.name} wins.` : "It is a draw.";
}
