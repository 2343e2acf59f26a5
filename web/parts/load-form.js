import { act, getGame, loadTable } from "../api.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { dropHandlers, FileButton } from "./files.js";
import { Problem, useAttempt } from "./requests.js";
import { navigateAfter } from "./router.js";

/**
 * Loads a pasted or chosen save as a new table, so that the current game is left as it is.
 * @param {{ botAtFirst: boolean }} props
 */
export function LoadForm({ botAtFirst }) {
  const [text, setText] = useState("");
  const [againstBot, setAgainstBot] = useState(botAtFirst);
  const { error, busy, attempt } = useAttempt();

  /** @param {string | Blob} save */
  const load = (save) =>
    attempt(() =>
      navigateAfter(async () => {
        const table = await loadTable(save);
        const bot = (await getGame(table.game)).usual_bot;
        const players = table.seats.map((_, seat) => (seat === (table.frame.to_move ?? 0) ? null : bot));
        if (againstBot && players.length > 1) await act(table, { action: "players", players });
        return `/play/${table.id}`;
      }),
    );

  return h(
    "form",
    {
      class: "fields",
      onSubmit: (/** @type {Event} */ event) => {
        event.preventDefault();
        load(text);
      },
      ...dropHandlers(([file]) => file && load(file)),
    },
    h(
      "label",
      null,
      "Paste a record, a link or a save",
      h("textarea", {
        rows: 5,
        autofocus: true,
        spellcheck: false,
        value: text,
        onInput: (/** @type {{ currentTarget: { value: string } }} */ event) => setText(event.currentTarget.value),
      }),
    ),
    h(
      "label",
      { class: "checkbox" },
      h("input", { type: "checkbox", checked: againstBot, onChange: () => setAgainstBot(!againstBot) }),
      "Play on against the bot",
    ),
    h(Problem, { error }),
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "primary", disabled: busy }, "Load"),
      h(FileButton, { label: "Choose a file…", onFiles: ([file]) => file && load(file) }),
    ),
  );
}
