// Every form in which the position on the board can leave the app.

import { getSaves } from "../api.js";
import { Problem, useAnswer } from "../parts/requests.js";
import { useId, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {{ table: import("../messages.generated").TableView, place: number }} props */
export function SaveForm({ table, place }) {
  const { value: saves, error } = useAnswer(() => getSaves(table.id, place), [place]);
  if (!saves) return h(Problem, { error });
  const stem = `${table.game}-${new Date().toLocaleDateString("sv")}`;
  return h(
    "div",
    { class: "fields" },
    saves.link && h(Copyable, { title: "Link", text: location.origin + saves.link, rows: 2 }),
    saves.record
      ? h(Copyable, { title: "Record", text: saves.record, rows: 6, file: `${stem}.txt` })
      : h("p", null, "A record or a link would give away a secret, so there is none until the game is over."),
    saves.exports.map(({ title, text }) => h(Copyable, { title, text, rows: 2, file: `${stem}-position.txt` })),
  );
}

/** @param {{ title: string, text: string, rows: number, file?: string }} props */
function Copyable({ title, text, rows, file }) {
  const id = useId();
  const field = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const [outcome, setOutcome] = useState("");
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      // Browsers keep the clipboard from pages that come from another machine without HTTPS.
      setOutcome("Selected: now copy it");
    }
  };
  const download = () => {
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: file }).click();
    URL.revokeObjectURL(href);
  };
  const name = title.toLowerCase();
  return h(
    "div",
    { class: "copyable" },
    h("label", { for: id }, title),
    h("small", { role: "status" }, outcome),
    h("button", { type: "button", "aria-label": `Copy ${name}`, onClick: copy }, "Copy"),
    file && h("button", { type: "button", "aria-label": `Download ${name}`, onClick: download }, "Download"),
    h("textarea", { id, ref: field, readonly: true, rows, value: text }),
  );
}
