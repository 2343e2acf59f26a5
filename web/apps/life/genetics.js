// The Genetics screen: an editor for the breeding table, and the generations that it produces.

import { button, choice, row } from "../../parts/controls.js";
import { download, dropHandlers, FileButton } from "../../parts/files.js";
import { useShortcuts } from "../../parts/keys.js";
import { useIsDark } from "../../parts/pixels.js";
import { Plot, pointsOf } from "../../parts/plot.js";
import { messageOf, Problem, useRequest } from "../../parts/requests.js";
import { useTitle } from "../../parts/router.js";
import { useEffect, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { getConfig, readTable, runGenetics } from "./api.js";
import { DraftMenu } from "./drafts.js";
import {
  FRACTAL_HINTS,
  FRACTAL_KEYS,
  Hints,
  newSeed,
  REPEATS,
  Replaced,
  Screens,
  SIZES,
  SpacetimeDiagram,
  savePicture,
  setAddress,
} from "./frame.js";
import { themeColours } from "./palette.js";
import { isOldAddress, isSame, useSettings } from "./settings.js";

/** @import { Brood, Heredity, Catalogue } from "./messages.generated" */

/** @typedef {{ table: Heredity, size: number, seed: number }} Settings */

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

const USUAL = { size: 256, seed: 1 };

/** Fetches the presets, and reads any settings in the address. A damaged link does not stop the screen opening. */
async function load() {
  const asked = new URLSearchParams(isOldAddress("genetics") ? "" : location.hash.slice(1));
  const { tables: presets } = await getConfig();
  const [[, , first] = []] = presets;
  if (!first) throw new Error("the server has no tables");
  const start = { presets, usual: { table: first, ...USUAL }, linked: undefined, linkError: "" };
  if (asked.size === 0) return start;
  const [text, size] = [asked.get("table"), Number(asked.get("size")) || USUAL.size];
  try {
    const table = text ? await readTable(text) : first;
    return { ...start, linked: { table, size, seed: Number(asked.get("seed") ?? USUAL.seed) >>> 0 } };
  } catch (error) {
    return { ...start, linkError: `the link's table cannot be opened: ${messageOf(error)}` };
  }
}

export function GeneticsPage() {
  useTitle("Genetics");
  const { value: start, error } = useRequest(load, []);
  return start ? h(Genetics, start) : h(Problem, { error });
}

/** Names a table after the preset that it is most like. @param {Catalogue["tables"]} presets @param {Heredity} table */
function nameOf(presets, { broods }) {
  const shared = presets.map(([, , known]) => known.broods.filter((brood, at) => isSame(brood, broods[at])).length);
  return `After ${presets[shared.indexOf(Math.max(...shared))]?.[0]}`;
}

/** @param {{ presets: Catalogue["tables"], usual: Settings, linked: Settings | undefined, linkError: string }} props */
function Genetics({ presets, usual, linked, linkError }) {
  const settings = useSettings("genetics", { usual, linked, labelOf: ({ table }) => nameOf(presets, table) });
  const { value, replaced, adjust, replace } = settings;
  const { table, size, seed } = value;
  // An error in a file is shown only until something else changes.
  const [failed, setFailed] = useState({ error: linkError, value });
  const readError = failed.value === value ? failed.error : "";
  const setReadError = (/** @type {string} */ error) => setFailed({ error, value });
  const { paper, blue, orange, ink } = themeColours(useIsDark());
  const colours = [blue, orange, ink];
  const { value: run, error } = useRequest(async () => {
    const shape = { columns: size, rows: Math.round(size * 0.75) };
    const { heading, bytes } = await runGenetics({ table, seed, ...shape });
    const link = `#${new URLSearchParams({ size: String(size), seed: String(seed), table: heading.text })}`;
    return { ...heading, link, cells: { bytes, bits: 2, ...shape } };
  }, [table, size, seed]);

  useEffect(() => {
    if (run) setAddress(run.link);
  }, [run]);

  /** @param {File | undefined} file */
  const read = (file) =>
    file &&
    readTable(file).then(
      (table) => {
        setReadError("");
        replace({ table });
      },
      (error) => setReadError(messageOf(error)),
    );
  /** @param {Partial<Heredity>} change */
  const editTable = (change) => settings.edit({ table: { ...table, ...change } });
  const newLuck = () => adjust({ seed: newSeed() });
  useShortcuts({ ...FRACTAL_KEYS, r: newLuck });
  const [preset, about = "Your own table."] = presets.find(([, , known]) => isSame(known, table)) ?? [];

  /** @type {(brood: Brood, index: number) => import("../../vendor/preact").ComponentChild} */
  const line = (brood, index) => {
    const [parents, disabled] = [PARENTS[index], brood.children === 0];
    /** @param {Partial<Brood>} change */
    const set = (change) =>
      editTable({
        broods: /** @type {Heredity["broods"]} */ (table.broods.with(index, { ...brood, ...change })),
      });
    /** Redrawing at "12." would drop the point. @param {{ currentTarget: HTMLInputElement }} event */
    const onInput = ({ currentTarget: { valueAsNumber: chance, validity } }) =>
      validity.valid && chance >= 0 && chance !== brood.chance && set({ chance });
    /** @param {{ currentTarget: HTMLInputElement }} event */
    const onChange = ({ currentTarget: { valueAsNumber: chance } }) =>
      Number.isFinite(chance) && set({ chance: Math.max(0, Math.min(100, Math.round(chance))) });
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
        REPEATS,
        h("input", {
          type: "number",
          min: 0,
          max: 100,
          disabled,
          value: brood.chance,
          "aria-label": `Chance from ${parents}`,
          onInput,
          onChange,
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
      h(
        SpacetimeDiagram,
        {
          cells: run?.cells,
          palette: [paper, ...colours],
          label: "The ring, with time running down",
        },
        h(Problem, { error: readError || error }, readError && button("Dismiss", () => setReadError(""))),
        replaced &&
          h(Replaced, {
            text: "Your own table was replaced.",
            onBack: () => settings.open(replaced),
            onDismiss: settings.dismiss,
          }),
      ),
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
        presets.map(([name, , table]) => button(name, () => replace({ table }), { "aria-pressed": name === preset })),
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
      // This changes in length at the first edit, so above the table it would move the control in use.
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
      h(DraftMenu, { drafts: settings.drafts, label: "Your tables", onOpen: settings.open }),
      row(
        "On one cell",
        choice({ choices: CROWDINGS, value: table.crowding, onChoose: (crowding) => editTable({ crowding }) }),
      ),
      row("Start", choice({ choices: STARTS, value: table.start, onChoose: (start) => editTable({ start }) })),
      row("Width", choice({ choices: SIZES, value: size, onChoose: (size) => adjust({ size }) })),
      h(
        "div",
        { class: "buttons" },
        button("New luck", newLuck),
        savePicture("genetics"),
        button("Save the table", () => download(new Blob([run?.text ?? ""]), "genetics.txt"), {
          disabled: !run || Boolean(error),
        }),
        h(FileButton, { label: "Open a table…", onFiles: ([file]) => read(file) }),
      ),
    ),
  );
}
