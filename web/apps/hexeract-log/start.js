// Starting a log, and finding one again.

import { row } from "../../parts/controls.js";
import { EntryList } from "../../parts/entry-list.js";
import { dropHandlers, FileButton } from "../../parts/files.js";
import { Problem, useAttempt } from "../../parts/requests.js";
import { navigateAfter, useTitle } from "../../parts/router.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { openLog } from "./api.js";
import { logEntries } from "./my-logs.js";

export function StartPage() {
  useTitle("Logs of the Hexeract");
  const [title, setTitle] = useState("");
  const { error, busy, attempt } = useAttempt();
  /** @param {File} [file] */
  const open = (file) =>
    attempt(() =>
      navigateAfter(async () => `/hexeract/log/${await openLog(title || (file?.name.slice(0, 60) ?? ""), file ?? "")}`),
    );
  return h(
    "div",
    { class: "sheet", ...dropHandlers(([file]) => file && open(file)) },
    h("h1", null, "The Hexeract on the real calendar"),
    h(
      "p",
      null,
      "One move a week, and payday on the 1st. Send the link to your group, and anybody can join at any time. The log keeps the record, and writes the Hexor's report.",
    ),
    h(
      "form",
      {
        class: "fields",
        onSubmit: (/** @type {Event} */ event) => {
          event.preventDefault();
          open();
        },
      },
      row(
        "Title",
        h("input", {
          type: "text",
          maxLength: 60,
          value: title,
          onInput: ({ currentTarget }) => setTitle(currentTarget.value),
        }),
      ),
      h(Problem, { error }),
      h(
        "div",
        { class: "buttons" },
        h("button", { class: "primary", disabled: busy }, "Start a log"),
        h(FileButton, { label: "Upload one…", onFiles: ([file]) => file && open(file) }),
      ),
    ),
    h(EntryList, { title: "Your logs", entries: logEntries() }),
  );
}
