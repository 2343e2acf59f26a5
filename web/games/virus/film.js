// Playing a fight's film: the field, its controls, and the colonies' areas so far.

import { choice, Slider } from "../../parts/controls.js";
import { useRedraw, useStableCallback, useStableValue } from "../../parts/hooks.js";
import { IconButton } from "../../parts/icons.js";
import { prefersReducedMotion } from "../../parts/motion.js";
import { valueAt } from "../../parts/pixels.js";
import { formatCount, Plot, pointsOf } from "../../parts/plot.js";
import { messageOf, Problem } from "../../parts/requests.js";
import { useStored } from "../../parts/storage.js";
import { useEffect, useLayoutEffect, useMemo, useRef } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { getFilmChunk } from "./api.js";
import { COLOURS, Mark, SHAPES } from "./marks.js";

/** @import { Packet } from "../../http.js" */
/** @import { FilmChunk, FilmRequest } from "../../apps/virus/messages.generated" */

/** @typedef {Omit<FilmRequest, "reel">} FightSetup */
/** @typedef {ReturnType<typeof useFilm>} Film */

/** In generations a second. @type {[number, string][]} */
const SPEEDS = [
  [10, "Slow"],
  [30, "Steady"],
  [90, "Quick"],
  [360, "Fast"],
];
/** A cell's opacity when it is too young to breed, when it breeds, and when it is too old. */
const OPACITIES = [0.6, 1, 0.35];
const MAX_FRAME_MILLISECONDS = 100;

/** One fight's frames, fetched in chunks as they are needed. */
class FilmChunks {
  /** @type {(Packet<FilmChunk> | null)[]} A chunk is null while it is being fetched. */
  all = [];
  error = "";

  /** @param {FightSetup} setup @param {() => void} onChange */
  constructor(setup, onChange) {
    this.setup = setup;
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
    const [chunk, size] = [Math.floor(generation / length), Math.ceil(this.setup.dish.size ** 2 / 2)];
    this.#fetch(chunk);
    if ((chunk + 1) * length <= outcome.generations) this.#fetch(chunk + 1);
    return this.all[chunk]?.bytes.subarray((generation % length) * size, ((generation % length) + 1) * size);
  }

  /** @param {number} chunk */
  async #fetch(chunk) {
    if (this.all[chunk] !== undefined) return;
    this.all[chunk] = null;
    try {
      this.all[chunk] = await getFilmChunk({ ...this.setup, reel: chunk });
    } catch (error) {
      this.error = messageOf(error);
    }
    this.onChange();
  }
}

/**
 * Plays a fight from the start whenever `wanted` changes. With reduced motion, it shows the end instead.
 * @param {FightSetup | null} wanted
 * @param {string[]} labels What each seat's virus is called.
 * @param {() => void} [onEnd]
 */
export function useFilm(wanted, labels, onEnd) {
  const setup = useStableValue(wanted);
  const redraw = useRedraw();
  const [speed, setSpeed] = useStored("virus.speed", 90);
  const state = useMemo(
    () => ({
      chunks: setup && new FilmChunks(setup, redraw),
      time: prefersReducedMotion() ? Number.POSITIVE_INFINITY : 0,
      isPlaying: !prefersReducedMotion(),
    }),
    [setup],
  );
  const { chunks, isPlaying } = state;
  const last = chunks?.heading?.outcome.generations;
  const generation = Math.floor(Math.min(state.time, last ?? 0));
  const reportEnd = useStableCallback(() => onEnd?.());

  useEffect(() => {
    if (!isPlaying || last === undefined) return;
    let before = performance.now();
    let request = requestAnimationFrame(function advance(now) {
      const next = Math.min(
        last,
        state.time + (Math.min(MAX_FRAME_MILLISECONDS, Math.max(0, now - before)) * speed) / 1000,
      );
      before = now;
      if (chunks?.frame(Math.floor(next))) state.time = next;
      state.isPlaying = state.time < last;
      if (state.isPlaying) request = requestAnimationFrame(advance);
      else reportEnd();
      redraw();
    });
    return () => cancelAnimationFrame(request);
  }, [state, chunks, isPlaying, last, speed]);

  /** @type {(time: number, isPlaying: boolean) => void} */
  const set = (time, isPlaying) => {
    Object.assign(state, { time, isPlaying });
    redraw();
  };
  return {
    setup,
    labels,
    generation,
    last,
    isPlaying,
    speed,
    setSpeed,
    error: chunks?.error,
    frame: chunks?.frame(generation),
    areas: chunks?.heading?.areas ?? [],
    isOver: generation === last,
    toggle: () => set(generation === last ? 0 : generation, !isPlaying),
    seek: (/** @type {number} */ time) => set(time, false),
  };
}

/** @param {{ film: Film }} props */
export function Field({ film: { setup, frame, generation } }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const size = setup?.dish.size;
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
      Object.assign(context, { fillStyle: COLOURS[Math.floor(shade / 3)], globalAlpha: OPACITIES[shade % 3] });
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
  const { labels, generation, last = 0, areas, isPlaying } = film;
  const series = areas.map((counts, seat) => ({
    name: labels[seat] ?? "",
    colour: COLOURS[seat] ?? "",
    points: pointsOf(counts.slice(0, generation + 1), counts.length),
  }));
  return h(
    "div",
    { class: "film" },
    h(
      "div",
      { class: "transport", "data-repeats": true },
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
      labels.map((name, seat) =>
        h(
          "li",
          null,
          h(Mark, { seat }),
          h("span", null, name),
          h("strong", null, formatCount(areas[seat]?.[generation] ?? 0)),
        ),
      ),
    ),
    h(Plot, { title: "Area", series, until: 50 }),
    h(Problem, { error: film.error }),
  );
}

/** Describes the fight's result. @param {Film} film */
export function verdict({ labels, areas, last = 0 }) {
  const ends = areas.map((counts) => counts[last] ?? 0);
  const leaders = labels.filter((_, seat) => ends[seat] === Math.max(...ends));
  if (Math.max(...ends) === 0) return `Nothing is left after ${formatCount(last)} generations.`;
  if (ends.length === 1) return `It holds ${formatCount(ends[0] ?? 0)} cells in the end.`;
  return leaders.length === 1 ? `${leaders[0]} wins.` : "It is a draw.";
}
