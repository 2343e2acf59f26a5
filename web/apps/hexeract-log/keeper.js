// The keeper's tools: writing any line, striking one, freeing a name, and deleting the log.

import { useConfirm } from "../../parts/confirm.js";
import { button } from "../../parts/controls.js";
import { Problem, useAttempt, useRequest } from "../../parts/requests.js";
import { navigateAfter } from "../../parts/router.js";
import { h } from "../../vendor/preact.js";
import { deleteLog, holdName, listEntries, strikeEntry } from "./api.js";
import { rememberLog } from "./my-logs.js";
import { LineForm, quotedName } from "./panels.js";
import { useWriter } from "./writer.js";

/** @import { Entry, LogView } from "./messages.generated" */

/** @param {{ id: string, view: LogView, refresh: () => Promise<void> }} props */
export function KeeperTools({ id, view, refresh }) {
  const { error, attempt } = useAttempt();
  const { ask, dialog } = useConfirm();
  const writer = useWriter(id, attempt, (written) => written.then(refresh));
  const discard = () =>
    ask({
      title: "Delete this log for everybody?",
      detail: "It cannot be brought back. To keep a copy, download it from Report first.",
      yes: "Yes, delete it",
      onYes: () =>
        attempt(() =>
          navigateAfter(async () => {
            await deleteLog(id);
            rememberLog(id, null);
            return "/hexeract/log";
          }),
        ),
    });
  /** @param {string} name */
  const free = (name) =>
    ask({
      title: "Free this name?",
      detail: `Whoever plays as ${name} will have to join again, and until then anybody can take the name.`,
      yes: "Yes, free it",
      onYes: () => attempt(() => holdName(id, quotedName(name), "DELETE").then(refresh)),
    });
  return h(
    "div",
    { class: "fields keeper" },
    h(
      "p",
      null,
      "As its keeper you can change an option from now on (set win=12, set gates=yes), give an outside balance (balance alice 8), or act for anybody (bob: register). A line may start with a date, if no entry is later. A new shape of grid resets the game.",
    ),
    h(LineForm, {
      label: "A line for the log",
      verb: "Add",
      attempt,
      onEnter: (line, clear) => writer.write(null, line, clear),
    }),
    h(Problem, { error }),
    h("small", { role: "status" }, view.events[0]),
    h(Entries, { id, version: view.version, refresh }),
    view.taken.length > 0 &&
      h("p", null, "If somebody has lost their link, free their name so that they can join under it again."),
    h(
      "div",
      { class: "buttons" },
      view.taken.map((name) => button(`Free ${name}`, () => free(name))),
      button("Delete the log", discard),
    ),
    writer.dialog,
    dialog,
  );
}

/** @param {{ id: string, version: number, refresh: () => Promise<void> }} props */
function Entries({ id, version, refresh }) {
  const { value, error: listError } = useRequest(() => listEntries(id), [id, version]);
  const { error, attempt } = useAttempt();
  const { ask, dialog } = useConfirm();
  /** @type {(entry: Entry, asksFirst: boolean) => void} */
  const toggle = (entry, asksFirst) =>
    attempt(async () => {
      const { warning } = await strikeEntry(id, entry.line, !entry.is_struck, asksFirst);
      if (!warning) return refresh();
      const verb = verbFor(entry);
      ask({
        title: `${verb} line ${entry.line}?`,
        detail: warning,
        yes: `${verb} it`,
        onYes: () => toggle(entry, false),
      });
    });
  /** @param {Entry} entry */
  const row = (entry) =>
    h(
      "li",
      { key: entry.line },
      h("small", null, entry.line),
      h(
        entry.is_struck ? "s" : "span",
        null,
        entry.text,
        entry.failure && h("small", null, ` Fails: ${entry.failure}.`),
      ),
      button(verbFor(entry), () => toggle(entry, true), {
        class: "link",
        "aria-label": `${verbFor(entry)} line ${entry.line}`,
      }),
    );
  return [
    Boolean(value?.entries.length) && [
      h("p", null, "Strike a line that was a mistake, and the game goes on as if it had never been written."),
      h("ul", { class: "log-lines", "aria-label": "The latest lines" }, value?.entries.map(row)),
    ],
    h(Problem, { error: error || listError }),
    dialog,
  ];
}

/** @param {Entry} entry */
const verbFor = ({ is_struck }) => (is_struck ? "Restore" : "Strike");
