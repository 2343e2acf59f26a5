// Every form in which the position on the board can leave the app.

import { getSaves } from "../api.js";
import { Problem, useAnswer } from "../parts/requests.js";
import { useId, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {{ session: import("./session.js").Session }} props */
export function SaveForm({ session }) {
  const { table, shown } = session;
  const [withSecrets, setWithSecrets] = useState(false);
  const request = () => (withSecrets ? session.exportSaves() : getSaves(table.id, shown.place));
  const { value: saves, error } = useAnswer(request, [shown.place, withSecrets]);
  if (!saves) return h(Problem, { error });
  const stem = `${table.game}-${new Date().toLocaleDateString("sv")}`;
  return h(
    "div",
    { class: "fields" },
    saves.link && h(Copyable, { title: "Link", text: location.origin + saves.link, rows: 2 }),
    saves.record
      ? h(Copyable, { title: "Record", text: saves.record, rows: 6, file: `${stem}.txt` })
      : [
          h(
            "p",
            null,
            "This game has a secret, which any copy would give away. It is kept here as you play, so you can come back to it from the home page.",
          ),
          h(
            "div",
            null,
            h("button", { type: "button", onClick: () => setWithSecrets(true) }, "Export it, and mark it as assisted"),
          ),
        ],
    saves.exports.map(({ title, text, extension, bytes }) =>
      h(Copyable, { title, text, rows: 2, file: `${stem}-position.${extension}`, bytes }),
    ),
    h(Problem, { error }),
  );
}

/** @param {{ title: string, text: string, rows: number, file?: string, bytes?: number[] | null }} props */
function Copyable({ title, text, rows, file, bytes }) {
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
    const href = URL.createObjectURL(new Blob([bytes ? new Uint8Array(bytes) : text]));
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
