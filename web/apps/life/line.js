// One-dimensional Life: 32 switches, and the picture that they make.

import { button, checkbox, choice, Entry, row } from "../../parts/controls.js";
import { useShortcuts } from "../../parts/keys.js";
import { useIsDark } from "../../parts/pixels.js";
import { Plot, pointsOf } from "../../parts/plot.js";
import { Problem, useRequest } from "../../parts/requests.js";
import { useTitle } from "../../parts/router.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { runLine } from "./api.js";
import {
  FRACTAL_HINTS,
  FRACTAL_KEYS,
  Hints,
  newSeed,
  Screens,
  SIZES,
  SpacetimeDiagram,
  savePicture,
  setAddress,
} from "./frame.js";
import { themeColours } from "./palette.js";

const FRACTAL = { rule: "65814", size: 256, isRing: false, seed: /** @type {number | null} */ (null) };
const KNOWN = { "Bulkov's fractal": FRACTAL.rule, "Rule 30": "W30", "Rule 90": "W90", "Rule 110": "W110" };

/** @returns {typeof FRACTAL} */
function fromAddress() {
  const asked = new URLSearchParams(location.search);
  const seed = asked.has("seed") ? Number(asked.get("seed")) >>> 0 : null;
  return {
    rule: asked.get("rule") ?? FRACTAL.rule,
    size: Number(asked.get("size")) || FRACTAL.size,
    isRing: asked.has("ring"),
    seed,
  };
}

/** @param {typeof FRACTAL} wanted */
async function requestRun({ rule, size, isRing, seed }) {
  const shape = { columns: size, rows: Math.ceil(size / 2) };
  const { heading, bytes } = await runLine({ rule, is_ring: isRing, seed, ...shape });
  return { ...heading, cells: { bytes, bits: 1, ...shape } };
}

export function LinePage() {
  useTitle("One-dimensional Life");
  const [wanted, setWanted] = useState(fromAddress);
  const { rule, size, isRing, seed } = wanted;
  const { paper, ink } = themeColours(useIsDark());
  const { value: run, error } = useRequest(() => requestRun(wanted), [wanted]);
  // Prefer the local number to the server's, so that quick presses of the switches build on each other.
  const number = /^\d+$/.test(rule) && !error ? Number(rule) : (run?.number ?? 0);

  /** @param {Partial<typeof FRACTAL>} change */
  const set = (change) => {
    const next = { ...wanted, ...change };
    setWanted(next);
    setAddress(
      `?rule=${encodeURIComponent(next.rule)}&size=${next.size}${next.isRing ? "&ring" : ""}${next.seed === null ? "" : `&seed=${next.seed}`}`,
    );
    return true;
  };
  const random = () => set({ rule: String((newSeed() & ~1) >>> 0) });
  useShortcuts({ ...FRACTAL_KEYS, 1: () => set(FRACTAL), r: random });

  /** @param {number} five */
  const ruleSwitch = (five) => {
    const [cells, isOn] = [five.toString(2).padStart(5, "0"), (number >>> five) % 2 === 1];
    /** @type {(x: number, y: number, isAlive: boolean) => import("../../vendor/preact").ComponentChild} */
    const square = (x, y, isAlive) => h("rect", { x, y, width: 0.8, height: 0.8, class: isAlive ? "alive" : "" });
    const picture = h(
      "svg",
      { viewBox: "-.1 -.1 5 2.1", "aria-hidden": true },
      [...cells].map((cell, x) => square(x, 0, cell === "1")),
      square(2, 1.1, isOn),
    );
    return button(picture, () => set({ rule: String((number ^ (1 << five)) >>> 0) }), {
      role: "switch",
      "aria-checked": isOn,
      "aria-label": cells,
    });
  };

  return h(
    "div",
    { class: "life" },
    h("h1", { class: "visually-hidden" }, "One-dimensional Life"),
    h(
      "div",
      { class: "main-pane" },
      h(SpacetimeDiagram, {
        cells: run?.cells,
        palette: [paper, ink],
        label: `Rule ${number}, with time running down`,
      }),
      h(Hints, {
        keys: { ...FRACTAL_HINTS, R: "a random rule", "A switch": "sets what five cells make below them" },
        touch: "Each switch sets what five cells make below them.",
      }),
    ),
    h(
      "div",
      { class: "side fields" },
      h(Screens, null),
      row(
        "Rule",
        h(Entry, { value: rule, onEnter: (rule) => set({ rule }) }),
        typeof run?.wolfram === "number" &&
          h("small", null, `Wolfram's rule ${run.wolfram}, or ${number} on five cells`),
      ),
      h(Problem, { error }),
      h(
        "div",
        { class: "switches", role: "group", "aria-label": "The rule's switches" },
        Array.from({ length: 32 }, (_, at) => ruleSwitch(31 - at)),
      ),
      h(
        "div",
        { class: "buttons" },
        Object.entries(KNOWN).map(([name, rule]) => button(name, () => set({ rule }), { class: "link" })),
        button("Random", random, { class: "link" }),
      ),
      row("Width", choice({ choices: SIZES, value: size, onChoose: (size) => set({ size }) })),
      h(
        "div",
        { class: "buttons" },
        checkbox("Start at random", seed !== null, () => set({ seed: seed === null ? newSeed() : null })),
        run?.is_ring && !isRing
          ? h("small", null, "The ends are joined.")
          : checkbox("Join the ends", isRing, () => set({ isRing: !isRing })),
      ),
      h(Plot, {
        title: "Population",
        series: [{ name: "", colour: "var(--accent)", points: pointsOf(run?.populations ?? []) }],
      }),
      savePicture(`rule-${number}`),
    ),
  );
}
