// Entering viruses in a championship, and the list of those that have been held.

import { listViruses } from "../../games/virus/api.js";
import { button, choice, row, tick } from "../../parts/controls.js";
import { dropping, FileButton } from "../../parts/files.js";
import { messageOf, Problem, useAnswer, useAttempt } from "../../parts/requests.js";
import { navigate, useTitle } from "../../parts/router.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { deleteChampionship, holdChampionship, listChampionships, readVirus } from "./api.js";
import { Results } from "./results.js";

/** @import { Design } from "./messages.generated" */

/** @type {[number, string][]} */
const FIELDS = [
  [0, "Only these"],
  [16, "16, with mutants"],
  [32, "32, with mutants"],
  [64, "64, with mutants"],
];

/** @param {{ path: string[] }} props */
export const Championships = ({ path: [id] }) => (id ? h(Results, { id }) : h(Entries, null));

function Entries() {
  useTitle("Virus championships");
  const { value: saved = [], error: unlisted } = useAnswer(listViruses, []);
  const [guests, setGuests] = useState(/** @type {Design[]} */ ([]));
  const [absent, setAbsent] = useState(/** @type {Design[]} */ ([]));
  const [size, setSize] = useState(32);
  const [deletions, setDeletions] = useState(0);
  const { value: held = [] } = useAnswer(listChampionships, [deletions]);
  const { error, busy, attempt } = useAttempt();
  const all = [...saved.map(({ design }) => design), ...guests];

  /** @param {File} file */
  const read = (file) =>
    readVirus(file).catch((error) => Promise.reject(new Error(`${file.name}: ${messageOf(error)}`)));
  /** @param {File[]} files */
  const invite = (files) => attempt(async () => setGuests([...guests, ...(await Promise.all(files.map(read)))]));
  const hold = async () => {
    const { id } = await holdChampionship({
      viruses: all.filter((design) => !absent.includes(design)),
      at_least: size,
    });
    navigate(`/virus/championships/${id}`);
  };
  /** @param {Design} design */
  const toggle = (design) =>
    setAbsent(absent.includes(design) ? absent.filter((other) => other !== design) : [...absent, design]);
  /** @param {string} id */
  const discard = (id) =>
    confirm("Delete this championship? Its fights will leave the viruses' records.") &&
    attempt(() => deleteChampionship(id).then(() => setDeletions(deletions + 1)));

  return h(
    "div",
    { class: "sheet virus-sheet entries", ...dropping(invite) },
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
      all.map((design) => tick(design.name, !absent.includes(design), () => toggle(design))),
    ),
    h("div", { class: "fields" }, row("The field", choice({ choices: FIELDS, value: size, onChoose: setSize }))),
    h(Problem, { error: error || unlisted }),
    h(
      "div",
      { class: "buttons" },
      button(busy ? "Playing…" : "Hold a championship", () => attempt(hold), {
        class: "primary",
        disabled: busy || all.length === 0,
      }),
      h(FileButton, { label: "Enter files…", multiple: true, onFiles: invite }),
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
  );
}
