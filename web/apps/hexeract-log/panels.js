// The parts of a log's page: typed lines, routes, reports and links.

import { counted } from "../../games/hexeract/marks.js";
import { button, row } from "../../parts/controls.js";
import { Copyable } from "../../parts/copyable.js";
import { download, fileStem } from "../../parts/files.js";
import { useStableValue } from "../../parts/hooks.js";
import { OnlyHere, OtherDevice } from "../../parts/other-device.js";
import { sharedAddress } from "../../parts/person.js";
import { Problem, useAttempt, useRequest } from "../../parts/requests.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { keyOf, textOf } from "./api.js";

/** @import { LogView, Route, Routes } from "./messages.generated" */

/** Each report format's label, and the suffix of its file name. */
const FORMATS = {
  html: ["Web page", ".html"],
  svg: ["Picture", ".svg"],
  json: ["JSON", ".json"],
  state: ["Saved state", "-state.log"],
};

/** @param {string} name */
export const quotedName = (name) => `"${name.replace(/["\\]/g, "\\$&")}"`;

/**
 * A one-line form. The text stays in the field until `onEnter` clears it.
 * @param {{ label: string, verb: string, attempt: (work: () => Promise<unknown>) => void,
 *   onEnter: (text: string, clear: () => void) => Promise<unknown> }} props
 */
export function LineForm({ label, verb, attempt, onEnter }) {
  const [text, setText] = useState("");
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    // Whatever has been typed since then stays.
    attempt(() => onEnter(text.trim(), () => setText((now) => (now === text ? "" : now))));
  };
  return h(
    "form",
    { class: "typed", onSubmit },
    h("input", {
      type: "text",
      value: text,
      placeholder: label,
      "aria-label": label,
      spellcheck: false,
      autocapitalize: "off",
      onInput: ({ currentTarget }) => setText(currentTarget.value),
    }),
    h("button", { disabled: !text.trim() }, verb),
  );
}

/** @param {{ routes: Routes, onClose: () => void }} props */
export function RouteList({ routes: { quickest, cheapest }, onClose }) {
  /** @type {(title: string, route: Route) => import("../../vendor/preact").ComponentChild} */
  const describe = (title, { moves, weeks, movies, fencehops, lines }) =>
    h(
      "details",
      null,
      h(
        "summary",
        null,
        `${title}: ${counted(moves, "move")} in ${counted(weeks, "week")}, for ${counted(movies, "Movie")} and ${counted(fencehops, "Fencehop")}`,
      ),
      h(
        "ul",
        { class: "events" },
        lines.map((line) => h("li", null, line.replace(/T\S+ .*?: (?=[a-z])/, " "))),
      ),
    );
  return h(
    "section",
    { class: "question", "aria-label": "Routes" },
    describe("Quickest", quickest),
    describe("Cheapest", cheapest),
    h(
      "small",
      null,
      "The quickest is marked on the map. Both suppose that the others stand still. ",
      button("Hide", onClose, { class: "link" }),
    ),
  );
}

/** @param {{ id: string, title: string, version: number }} props */
export function Reports({ id, title, version }) {
  const [day, setDay] = useState("");
  const when = useStableValue(day ? { at: `${day}T23:59:59Z` } : undefined);
  const report = useRequest(() => textOf(id, "/report", when), [id, when, version]);
  const { error, attempt } = useAttempt();
  /**
   * @type {(label: string, ending: string, get: () => Promise<string>) => import("../../vendor/preact").ComponentChild}
   */
  const saver = (label, ending, get) =>
    button(label, () => attempt(async () => download(new Blob([await get()]), fileStem(title) + ending)));
  return h(
    "div",
    { class: "fields log-report" },
    row(
      "At the end of",
      h("input", { type: "date", value: day, onChange: ({ currentTarget }) => setDay(currentTarget.value) }),
    ),
    h(Problem, { error: error || report.error }),
    h(Copyable, { title: "Text", text: report.value ?? "", rows: 18, file: `${fileStem(title)}.txt` }),
    h(
      "div",
      { class: "buttons" },
      saver("The log", ".log", () => textOf(id, "/lines")),
      Object.entries(FORMATS).map(([format, [label = "", ending = ""]]) =>
        saver(label, ending, () => textOf(id, "/report", { ...when, format })),
      ),
    ),
  );
}

/** @param {{ id: string, view: LogView }} props */
export function Sharing({ id, view }) {
  const [link, hasKey] = [sharedAddress(location.pathname), view.is_keeper || view.mine.length > 0];
  return h(
    "div",
    { class: "fields" },
    h(Copyable, { title: "Link for the group", text: link, rows: 2 }),
    hasKey
      ? h(OtherDevice, {
          title: "Your own link",
          path: `${location.pathname}#key=${keyOf(id)}`,
          note: "Use on another device: it hands on this log alone. Whoever has it can act as you.",
        })
      : h(OnlyHere, { link }),
  );
}
