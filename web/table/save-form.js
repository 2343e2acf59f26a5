// The dialog that offers the shown position as a link, a record and any export formats.

import { getSaves } from "../api.js";
import { Copyable } from "../parts/copyable.js";
import { Problem, useRequest } from "../parts/requests.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/**
 * Only a table's session has `exportSaves`, which reveals hidden information.
 * @param {{ session: import("./playback.js").Playback & { exportSaves?: () => ReturnType<typeof getSaves> } }} props
 */
export function SaveForm({ session }) {
  const { table, shown } = session;
  const [withSecrets, setWithSecrets] = useState(false);
  const request = () =>
    withSecrets && session.exportSaves ? session.exportSaves() : getSaves(session.source, shown.ply);
  const { value: saves, error } = useRequest(request, [session, shown.ply, withSecrets]);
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
            "This game has a secret, which any copy would give away. It is kept here as you play, so you can come back to it from My games.",
          ),
          session.exportSaves &&
            h(
              "div",
              null,
              h(
                "button",
                { type: "button", onClick: () => setWithSecrets(true) },
                "Export it, and mark it as assisted",
              ),
            ),
        ],
    saves.exports.map(({ title, text, extension, bytes }) =>
      h(Copyable, { title, text, rows: 2, file: `${stem}-position.${extension}`, bytes }),
    ),
    h(Problem, { error }),
  );
}
