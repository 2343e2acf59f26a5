// One-dimensional Life: 32 switches, and the picture that they make.

import { button, checkbox, choice, Entry, row } from "../../parts/controls.js";
import { useShortcuts } from "../../parts/keys.js";
import { useIsDark } from "../../parts/pixels.js";
import { Plot, pointsOf } from "../../parts/plot.js";
import { Problem, useRequest } from "../../parts/requests.js";
import { useTitle } from "../../parts/router.js";
import { useLayoutEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { runLine } from "./api.js";
import { DraftMenu } from "./drafts.js";
import {
  FRACTAL_HINTS,
  FRACTAL_KEYS,
  FRACTAL_RULE,
  Hints,
  newSeed,
  Replaced,
  Screens,
  SIZES,
  SpacetimeDiagram,
  savePicture,
  setAddress,
} from "./frame.js";
import { themeColours } from "./palette.js";
import { isOldAddress, useSettings } from "./settings.js";

const FRACTAL = { rule: FRACTAL_RULE, size: 256, isRing: false, seed: /** @type {number | null} */ (null) };
const KNOWN = { "Bulkov's fractal": FRACTAL.rule, "Rule 30": "W30", "Rule 90": "W90", "Rule 110": "W110" };

/** @returns {typeof FRACTAL | undefined} */
function fromAddress() {
  const asked = new URLSearchParams(location.search);
  if (!location.search || isOldAddress("line")) return undefined;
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
  const [linked] = useState(fromAddress);
  const settings = useSettings("line", { usual: FRACTAL, linked, labelOf: ({ rule }) => `Rule ${rule}` });
  const { value: wanted, replaced, edit, adjust, replace } = settings;
  const { rule, size, isRing, seed } = wanted;
  const { paper, ink } = themeColours(useIsDark());
  const { value: run, error } = useRequest(() => requestRun(wanted), [wanted]);
  // Prefer the local number to the server's, so that quick presses of the switches build on each other.
  const number = /^\d+$/.test(rule) && !error ? Number(rule) : (run?.number ?? 0);

  const extras = `${isRing ? "&ring" : ""}${seed === null ? "" : `&seed=${seed}`}`;
  const query = `?rule=${encodeURIComponent(rule)}&size=${size}${extras}`;
  useLayoutEffect(() => setAddress(query), [query]);

  /** @param {string} rule */
  const enter = (rule) => {
    edit({ rule }, null);
    return true;
  };
  const random = () => replace({ rule: String((newSeed() & ~1) >>> 0) });
  useShortcuts({ ...FRACTAL_KEYS, 1: () => replace(FRACTAL), r: random });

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
    return button(picture, () => edit({ rule: String((number ^ (1 << five)) >>> 0) }), {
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
      h(
        SpacetimeDiagram,
        {
          cells: run?.cells,
          palette: [paper, ink],
          label: `Rule ${number}, with time running down`,
        },
        replaced &&
          h(Replaced, {
            text: "Your own rule was replaced.",
            onBack: () => settings.open(replaced),
            onDismiss: settings.dismiss,
          }),
      ),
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
        h(Entry, { value: rule, onEnter: enter }),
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
        Object.entries(KNOWN).map(([name, rule]) => button(name, () => replace({ rule }), { class: "link" })),
        button("Random", random, { class: "link" }),
      ),
      h(DraftMenu, { drafts: settings.drafts, label: "Your rules", onOpen: settings.open }),
      row("Width", choice({ choices: SIZES, value: size, onChoose: (size) => adjust({ size }) })),
      h(
        "div",
        { class: "buttons" },
        checkbox("Start at random", seed !== null, () => adjust({ seed: seed === null ? newSeed() : null })),
        run?.is_ring && !isRing
          ? h("small", null, "The ends are joined.")
          : checkbox("Join the ends", isRing, () => adjust({ isRing: !isRing })),
      ),
      h(Plot, {
        title: "Population",
        series: [{ name: "", colour: "var(--accent)", points: pointsOf(run?.populations ?? []) }],
      }),
      savePicture(`rule-${number}`),
    ),
  );
}
