// The Genetics screen: an editor for the breeding table, and the generations that it produces.

import { button, choice, row } from "../../parts/controls.js";
import { download, dropHandlers, FileButton } from "../../parts/files.js";
import { useStableCallback } from "../../parts/hooks.js";
import { useShortcuts } from "../../parts/keys.js";
import { useIsDark } from "../../parts/pixels.js";
import { Plot, pointsOf } from "../../parts/plot.js";
import { Problem, useAttempt, useRequest } from "../../parts/requests.js";
import { useTitle } from "../../parts/router.js";
import { useEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { getConfig, readTable, runGenetics } from "./api.js";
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

/** @import { Brood, Heredity, Catalogue } from "./messages.generated" */

const GENDERS = ["A", "B", "C"];
const PARENTS = ["A and A", "B and B", "C and C", "A and B", "A and C", "B and C", "A alone", "B alone", "C alone"];
/** @type {[number, string][]} */
const CHILDREN = [0, 1, 2, 3, 4].map((count) => [count, count === 0 ? "None" : String(count)]);
/** @type {[Heredity["crowding"], string][]} */
const CROWDINGS = [
  ["one", "One child survives"],
  ["none", "All of them die"],
];
/** @type {[Heredity["start"], string][]} */
const STARTS = [
  ["scattered", "Scattered at random"],
  ["three", "One of each gender"],
  ["one", "One A"],
];

export function GeneticsPage() {
  useTitle("Genetics");
  const { value: config, error } = useRequest(getConfig, []);
  const first = config?.tables[0]?.[2];
  return config && first ? h(Genetics, { presets: config.tables, first }) : h(Problem, { error });
}

/** @param {{ presets: Catalogue["tables"], first: Heredity }} props */
function Genetics({ presets, first }) {
  const [linked] = useState(() => new URLSearchParams(location.hash.slice(1)));
  const [table, setTable] = useState(first);
  const [size, setSize] = useState(Number(linked.get("size")) || 256);
  const [seed, setSeed] = useState(Number(linked.get("seed") ?? 1) >>> 0);
  const { error: readError, attempt } = useAttempt();
  const { paper, blue, orange, ink } = themeColours(useIsDark());
  const colours = [blue, orange, ink];
  const { value: run, error } = useRequest(async () => {
    const shape = { columns: size, rows: Math.round(size * 0.75) };
    const { heading, bytes } = await runGenetics({ table, seed, ...shape });
    const link = `#${new URLSearchParams({ size: String(size), seed: String(seed), table: heading.text })}`;
    return { ...heading, link, cells: { bytes, bits: 2, ...shape } };
  }, [table, size, seed]);

  const read = useStableCallback(
    (/** @type {string | Blob | null | undefined} */ file) =>
      file && attempt(async () => setTable(await readTable(file))),
  );
  useEffect(() => void read(linked.get("table")), [linked]);
  useEffect(() => {
    if (run && !readError) setAddress(run.link);
  }, [run, readError]);
  useShortcuts({ ...FRACTAL_KEYS, r: () => setSeed(newSeed()) });
  const [preset, about = "Your own table."] =
    presets.find(([, , known]) => JSON.stringify(known) === JSON.stringify(table)) ?? [];

  /** @type {(brood: Brood, index: number) => import("../../vendor/preact").ComponentChild} */
  const line = (brood, index) => {
    const [parents, disabled] = [PARENTS[index], brood.children === 0];
    /** @param {Partial<Brood>} change */
    const set = (change) =>
      setTable({
        ...table,
        broods: /** @type {Heredity["broods"]} */ (table.broods.with(index, { ...brood, ...change })),
      });
    /** @param {{ currentTarget: HTMLInputElement }} event */
    const onInput = ({ currentTarget: { valueAsNumber: chance } }) =>
      Number.isInteger(chance) && set({ chance: Math.max(0, Math.min(100, chance)) });
    const genders = GENDERS.map((name, at) => /** @type {[number, string]} */ ([at + 1, name]));
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, parents),
      h(
        "td",
        null,
        choice({
          label: `Children of ${parents}`,
          choices: CHILDREN,
          value: brood.children,
          onChoose: (children) => set({ children }),
        }),
      ),
      h(
        "td",
        null,
        choice({
          label: `Gender from ${parents}`,
          choices: genders,
          value: brood.gender,
          disabled,
          onChoose: (gender) => set({ gender }),
        }),
      ),
      h(
        "td",
        null,
        h("input", {
          type: "number",
          min: 0,
          max: 100,
          disabled,
          value: brood.chance,
          "aria-label": `Chance from ${parents}`,
          onInput,
        }),
      ),
    );
  };
  const series = GENDERS.map((name, at) => ({
    name,
    colour: colours[at] ?? "",
    points: pointsOf(run?.populations.map((counts) => counts[at] ?? 0) ?? []),
  }));

  return h(
    "div",
    { class: "life", ...dropHandlers(([file]) => read(file)) },
    h("h1", { class: "visually-hidden" }, "Genetics"),
    h(
      "div",
      { class: "main-pane" },
      h(SpacetimeDiagram, {
        cells: run?.cells,
        palette: [paper, ...colours],
        label: "The ring, with time running down",
      }),
      h(Plot, { title: "Each gender's population", series }),
      h(Hints, { keys: { ...FRACTAL_HINTS, R: "new luck" }, touch: "Time runs down. Change the table, and watch." }),
    ),
    h(
      "div",
      { class: "side fields" },
      h(Screens, null),
      h(
        "div",
        { class: "presets" },
        presets.map(([name, , table]) => button(name, () => setTable(table), { "aria-pressed": name === preset })),
      ),
      h(
        "p",
        null,
        about,
        " ",
        h(
          "small",
          null,
          "Each two neighbouring cells breed by this table. The children take the nearest cells, and the parents die.",
        ),
      ),
      h(
        "table",
        { class: "broods" },
        h(
          "thead",
          null,
          h(
            "tr",
            null,
            ["Parents", "Children", "Gender", "Survive, %"].map((title) => h("th", { scope: "col" }, title)),
          ),
        ),
        h("tbody", null, table.broods.map(line)),
      ),
      h(Problem, { error: readError || error }),
      row(
        "On one cell",
        choice({ choices: CROWDINGS, value: table.crowding, onChoose: (crowding) => setTable({ ...table, crowding }) }),
      ),
      row("Start", choice({ choices: STARTS, value: table.start, onChoose: (start) => setTable({ ...table, start }) })),
      row("Width", choice({ choices: SIZES, value: size, onChoose: setSize })),
      h(
        "div",
        { class: "buttons" },
        button("New luck", () => setSeed(newSeed())),
        savePicture("genetics"),
        button("Save the table", () => download(new Blob([run?.text ?? ""]), "genetics.txt")),
        h(FileButton, { label: "Open a table…", onFiles: ([file]) => read(file) }),
      ),
    ),
  );
}
