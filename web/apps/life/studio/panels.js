// The studio's panels for sample patterns ("Shelf" on screen) and for files.

import { button, choice, row } from "../../../parts/controls.js";
import { Copyable } from "../../../parts/copyable.js";
import { Dialog } from "../../../parts/dialog.js";
import { download, FileButton } from "../../../parts/files.js";
import { Problem, useAttempt, useRequest } from "../../../parts/requests.js";
import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { DraftMenu, readDrafts } from "../drafts.js";

/** @import { Catalogue } from "../messages.generated" */
/** @import { Session } from "./session.js" */

/** @type {[number, string][]} */
const SOUPS = [16, 64, 256, 1024, 4096].map((size) => [size, `${size} × ${size}`]);
/** @type {[number, string][]} */
const DENSITIES = [5, 10, 20, 35, 50, 75].map((percent) => [percent / 100, `${percent}% full`]);
/** @type {[string, string][]} */
const FORMATS = [
  ["rle", "RLE"],
  ["rle.gz", "RLE, gzipped"],
  ["mc", "Macrocell"],
  ["mc.gz", "Macrocell, gzipped"],
  ["cells", "Plain text"],
  ["cells.gz", "Plain text, gzipped"],
  ["png", "A picture (PNG)"],
  ["gif", "The next 100 steps (GIF)"],
  ["csv", "Populations so far (CSV)"],
];

/** @param {{ session: Session, config: Catalogue }} props */
export function Samples({ session, config }) {
  const [size, setSize] = useState(64);
  const [density, setDensity] = useState(0.5);
  const groups = [...Map.groupBy(config.shelf, ({ group }) => group)].map(([group, samples]) =>
    h(
      "div",
      { class: "samples", role: "group", "aria-label": group },
      h("small", null, group),
      samples.map(({ name, about }) => button(name, () => session.openSample(name), { title: about })),
    ),
  );
  return h(
    "div",
    { class: "fields" },
    h(
      "div",
      { class: "rule-name" },
      choice({
        label: "The soup's size",
        choices: SOUPS,
        value: size,
        disabled: Boolean(session.state?.selection),
        onChoose: setSize,
      }),
      choice({ label: "The soup's density", choices: DENSITIES, value: density, onChoose: setDensity }),
      button("Soup", () => session.do({ do: "soup", size, density }), {
        title: "Random cells: in the selection, or else a new pattern",
      }),
    ),
    h(DraftMenu, {
      drafts: readDrafts("studio"),
      label: "Your patterns",
      onOpen: (draft) => session.autosave.open(draft.text, draft),
    }),
    groups,
  );
}

/** @param {{ session: Session }} props */
export function Files({ session }) {
  const [extension, setExtension] = useState("rle");
  const text = session.typed;
  const [isSharing, setIsSharing] = useState(false);
  const { busy, error, attempt } = useAttempt();
  /** @param {boolean} is_whole */
  const save = (is_whole) =>
    attempt(async () =>
      download((await session.ask({ do: "export", extension, is_whole })).file, `${session.fileStem}.${extension}`),
    );
  return h(
    "div",
    { class: "fields" },
    row("Save as", choice({ choices: FORMATS, value: extension, onChoose: setExtension })),
    h(
      "div",
      { class: "buttons" },
      button(busy ? "Saving…" : "Save", () => save(true), { disabled: busy }),
      button("Link", () => setIsSharing(true)),
      h(FileButton, { label: "Open…", multiple: true, onFiles: (files) => session.open(files) }),
      session.state?.selection &&
        extension !== "csv" &&
        button("Save the selection", () => save(false), { disabled: busy }),
    ),
    h(Problem, { error }),
    h(
      "label",
      null,
      "RLE, an apgcode, or any pattern's text",
      h("textarea", {
        rows: 4,
        spellcheck: false,
        value: text,
        onInput: (/** @type {{ currentTarget: { value: string } }} */ event) =>
          session.set({ typed: event.currentTarget.value }),
      }),
    ),
    h(
      "div",
      { class: "buttons" },
      button("Paste it in", () => session.paste(new Blob([text])), { disabled: !text.trim() }),
    ),
    Boolean(session.state?.comments.length) && h("p", { class: "comments" }, session.state?.comments.join("\n")),
    isSharing &&
      h(Dialog, { title: "A link to this pattern and rule", onClose: () => setIsSharing(false) }, h(Link, { session })),
  );
}

/** @param {{ session: Session }} props */
function Link({ session }) {
  const { value, error } = useRequest(() => session.ask({ do: "link", is_of_now: true }), [session]);
  return value
    ? h(Copyable, { title: "Link", text: location.origin + location.pathname + value.text, rows: 5 })
    : h(Problem, { error });
}
