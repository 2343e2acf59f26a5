// What is said under the editor: help on the word under the cursor, and the mistakes.

import { button } from "../../parts/controls.js";
import { capitalised } from "../../parts/requests.js";
import { h } from "../../vendor/preact.js";

/** @import { Mark } from "./editor.js" */
/** @import { Mistake, Warning } from "./messages.generated" */
/** @typedef {(place: Pick<Mark, "line" | "columns">) => void} GoTo */

/** The checker puts the file's own words in backticks. @param {string} text */
export const withCode = (text) =>
  capitalised(text)
    .split("`")
    .map((part, index) => (index % 2 ? h("code", null, part) : part));

/** @type {(line: number, goTo: GoTo, columns?: number[]) => import("../../vendor/preact").ComponentChild} */
export const lineLink = (line, goTo, columns) =>
  button(`Line ${line}`, () => goTo({ line, columns }), { class: "link" });

/** @param {Mistake} mistake */
const sentence = ({ message, help }) => (help ? `${message}; ${help}${help.endsWith("?") ? "" : "."}` : `${message}.`);

/** @type {(mistakes: Mistake[], warnings: Warning[]) => Mark[]} */
export const marksOf = (mistakes, warnings) => [
  ...mistakes.flatMap((mistake) =>
    mistake.place
      ? [{ line: mistake.place[0], columns: mistake.place.slice(1), text: sentence(mistake), isWarning: false }]
      : [],
  ),
  ...warnings.flatMap(({ line, message }) => (line ? [{ line, text: message, isWarning: true }] : [])),
];

/** @param {{ help: import("./language.js").Help | undefined, goTo: GoTo }} props */
export function Help({ help, goTo }) {
  const hint =
    "Put the cursor on a word to see what it means. Ctrl + Space lists the words that fit. Escape and then Tab leaves the editor.";
  return h(
    "div",
    { class: "help", role: "group", "aria-label": "Help", tabindex: 0 },
    help
      ? [
          h(
            "p",
            null,
            h("strong", null, help.word),
            " ",
            withCode(help.help),
            " ",
            help.line && lineLink(help.line, goTo),
          ),
          help.usage && h("pre", null, help.usage),
        ]
      : h("small", null, hint),
  );
}

/** @param {{ mistakes: Mistake[], goTo: GoTo }} props */
export function Mistakes({ mistakes, goTo }) {
  /** @param {Mistake} mistake */
  const item = (mistake) =>
    h(
      "li",
      { class: "problem" },
      h(
        "span",
        null,
        mistake.place && [lineLink(mistake.place[0], goTo, mistake.place.slice(1)), ": "],
        withCode(sentence(mistake)),
      ),
    );
  return h("ul", { class: "mistakes-found", "aria-label": "Mistakes", "aria-live": "polite" }, mistakes.map(item));
}
