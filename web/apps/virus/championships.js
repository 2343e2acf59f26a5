// Entering viruses in a championship, and the list of those that have been held.

import { listViruses } from "../../games/virus/api.js";
import { inLabelOrder, labelsOf } from "../../games/virus/labels.js";
import { useConfirm } from "../../parts/confirm.js";
import { button, checkbox, choice, row } from "../../parts/controls.js";
import { dropHandlers, FileButton } from "../../parts/files.js";
import { useRedraw } from "../../parts/hooks.js";
import { messageOf, Problem, useAttempt, useRequest } from "../../parts/requests.js";
import { navigateAfter, useTitle } from "../../parts/router.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { deleteChampionship, holdChampionship, listChampionships, readVirus } from "./api.js";
import { isSameDesign } from "./design.js";
import { Results } from "./results.js";

/** @import { Design } from "./messages.generated" */

/** @type {[number, string][]} */
const FIELDS = [
  [0, "Only these"],
  [16, "16, with mutants"],
  [32, "32, with mutants"],
  [64, "64, with mutants"],
];

/** It outlasts a visit to the designer. */
const form = { uploaded: /** @type {Design[]} */ ([]), excluded: /** @type {Design[]} */ ([]), size: 32 };

/** @param {{ path: string[] }} props */
export const Championships = ({ path: [id] }) => (id ? h(Results, { id }) : h(Entries, null));

function Entries() {
  useTitle("Virus championships");
  const { value: saved = [], error: listError } = useRequest(listViruses, []);
  const { uploaded, excluded, size } = form;
  const redraw = useRedraw();
  /** @param {Partial<typeof form>} part */
  const change = (part) => {
    Object.assign(form, part);
    redraw();
  };
  const [deletions, setDeletions] = useState(0);
  const { value: held = [] } = useRequest(listChampionships, [deletions]);
  const { error, busy, attempt } = useAttempt();
  const { ask, dialog } = useConfirm();
  const listed = inLabelOrder(saved).map(({ design }) => design);
  // A virus enters once, however many files hold it.
  const all = [...listed, ...uploaded].filter(
    (design, at, both) => at < listed.length || both.findIndex((other) => isSameDesign(other, design)) === at,
  );
  const labels = labelsOf(all.map(({ name }) => name));

  /** @param {File} file */
  const read = (file) =>
    readVirus(file).catch((error) => Promise.reject(new Error(`${file.name}: ${messageOf(error)}`)));
  /** @param {File[]} files */
  const upload = (files) =>
    attempt(async () => {
      const designs = await Promise.all(files.map(read));
      const others = form.excluded.filter((one) => !designs.some((design) => isSameDesign(design, one)));
      change({ uploaded: [...uploaded, ...designs], excluded: others });
    });
  /** @param {Design} design */
  const isIn = (design) => !excluded.some((one) => isSameDesign(one, design));
  const hold = () =>
    navigateAfter(async () => {
      const { id } = await holdChampionship({ viruses: all.filter(isIn), at_least: size });
      return `/virus/championships/${id}`;
    });
  /** @param {Design} design */
  const toggle = (design) =>
    change({ excluded: isIn(design) ? [...excluded, design] : excluded.filter((one) => !isSameDesign(one, design)) });
  /** @param {string} id */
  const discard = (id) =>
    ask({
      title: "Delete this championship?",
      detail: "Its fights will leave the viruses' records, and it cannot be brought back.",
      yes: "Yes, delete it",
      onYes: () => attempt(() => deleteChampionship(id).then(() => setDeletions(deletions + 1))),
    });

  return h(
    "div",
    { class: "sheet virus-sheet entries", ...dropHandlers(upload) },
    h("h1", null, "Virus championships"),
    h(
      "p",
      null,
      "Four-way qualifiers, then groups, then a knockout. ",
      h("a", { href: "/virus/designer" }, "Design a virus"),
      " and save it, and it can enter.",
    ),
    h(
      "div",
      { class: "entrants", role: "group", "aria-label": "Entrants" },
      all.map((design, at) => checkbox(labels[at], isIn(design), () => toggle(design))),
    ),
    h(
      "div",
      { class: "fields" },
      row("The field", choice({ choices: FIELDS, value: size, onChoose: (size) => change({ size }) })),
    ),
    h(Problem, { error: error || listError }),
    h(
      "div",
      { class: "buttons" },
      button(busy ? "Playing…" : "Hold a championship", () => attempt(hold), {
        class: "primary",
        disabled: busy || all.length === 0,
      }),
      h(FileButton, { label: "Enter files…", multiple: true, onFiles: upload }),
    ),
    held.length > 0 &&
      h(
        "section",
        { class: "list" },
        h("h2", null, "Held so far"),
        h(
          "ul",
          null,
          held.map(({ id, time, entrants, champion }) =>
            h(
              "li",
              null,
              h(
                "a",
                { href: `/virus/championships/${id}` },
                h("strong", null, champion),
                `won from ${entrants}`,
                h("time", null, new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
              ),
              button("Delete", () => discard(id), { class: "link" }),
            ),
          ),
        ),
      ),
    dialog,
  );
}
