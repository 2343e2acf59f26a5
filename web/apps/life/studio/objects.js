// The studio's panel that counts the still lifes, oscillators and spaceships on the plane.

import { button } from "../../../parts/controls.js";
import { formatCount } from "../../../parts/plot.js";
import { Problem, useAttempt } from "../../../parts/requests.js";
import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";

/** @import { ObjectRow, Objects as Counted } from "../messages.generated" */
/** @import { Session } from "./session.js" */

/** @param {ObjectRow} row */
const rowOf = ({ code, name, count, drawing }) =>
  h(
    "tr",
    null,
    h(
      "td",
      null,
      drawing && h("svg", { viewBox: drawing.view_box, "aria-hidden": true }, h("path", { d: drawing.path })),
    ),
    h("th", { scope: "row" }, name, h("small", null, code)),
    h("td", null, formatCount(count)),
  );

/** @param {Counted} counted */
function summary({ generation, total, other_cells, kinds, rows }) {
  const objects = `${formatCount(total)} ${total === 1 ? "object" : "objects"}`;
  const cells = `${formatCount(other_cells)} ${other_cells === 1 ? "cell that is" : "cells that are"}`;
  const others = other_cells > 0 ? `, and ${cells} still changing` : "";
  const shown = kinds > rows.length ? ` These are the ${rows.length} most common of ${formatCount(kinds)} kinds.` : "";
  return `At generation ${formatCount(generation)} there ${total === 1 ? "was" : "were"} ${objects}${others}.${shown}`;
}

/** @param {{ session: Session }} props */
export function Objects({ session }) {
  const [last, setLast] = useState(/** @type {{ source?: number, objects?: Counted }} */ ({}));
  const source = session.state?.source;
  const counted = last.source === source ? last.objects : undefined;
  const { busy, error, attempt } = useAttempt();
  const count = () => attempt(async () => setLast({ source, objects: (await session.ask({ do: "count" })).objects }));
  const label = session.state?.selection ? "Count the selection's objects" : "Count the objects";
  return h(
    "div",
    { class: "fields" },
    h("div", { class: "buttons" }, button(busy ? "Counting…" : label, count, { disabled: busy })),
    h(Problem, { error }),
    h(
      "p",
      { role: "status" },
      counted ? summary(counted) : "Finds each still life, oscillator and spaceship, and gives its name.",
    ),
    counted &&
      counted.rows.length > 0 &&
      h("table", { class: "objects", "aria-label": "Objects" }, counted.rows.map(rowOf)),
  );
}
