// A design's earlier versions, each with the lines by which it differs from the current text.

import { useConfirm } from "../../parts/confirm.js";
import { button } from "../../parts/controls.js";
import { useRedraw } from "../../parts/hooks.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { deleteVersion, versionsOf } from "./designs.js";

const VERSIONS_AT_ONCE = 20;
const LINES_SHOWN = 6;

/** @type {(text: string, other: string) => string[]} */
function linesOnlyIn(text, other) {
  const others = new Set(other.split("\n"));
  return text.split("\n").filter((line) => line.trim() && !others.has(line));
}

/** @param {{ id: string, current: string, onRestore: (text: string) => void }} props */
export function Versions({ id, current, onRestore }) {
  const [count, setCount] = useState(VERSIONS_AT_ONCE);
  const [opened, setOpened] = useState("");
  const [{ ask, dialog }, redraw] = [useConfirm(), useRedraw()];
  const versions = versionsOf(id);
  if (versions.length === 0)
    return h("p", null, "These rules become yours, and are saved, as soon as you change them.");

  /** @param {(typeof versions)[number]} version */
  const item = ({ key, text, time }) => {
    /** @type {(lines: string[], tag: "ins" | "del", sign: string) => import("../../vendor/preact").ComponentChild} */
    const listed = (lines, tag, sign) => [
      lines.slice(0, opened === key ? Infinity : LINES_SHOWN).map((line) => h(tag, null, `${sign} ${line}\n`)),
      opened !== key &&
        lines.length > LINES_SHOWN && [
          button(`${sign} and ${lines.length - LINES_SHOWN} more lines`, () => setOpened(key), { class: "link" }),
          "\n",
        ],
    ];
    const onYes = () => {
      deleteVersion(id, key);
      redraw();
    };
    const askToDelete = () =>
      ask({ title: "Delete this version?", detail: "It cannot be brought back.", yes: "Delete it", onYes });
    return h(
      "li",
      { key },
      h(
        "div",
        { class: "buttons" },
        h("time", null, new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" })),
        text === current
          ? h("small", null, "As it is now")
          : [button("Go back to this", () => onRestore(text)), button("Delete", askToDelete, { class: "quiet" })],
      ),
      text !== current &&
        h("pre", null, listed(linesOnlyIn(current, text), "del", "−"), listed(linesOnlyIn(text, current), "ins", "+")),
    );
  };
  return [
    h(
      "small",
      null,
      "Going back would take out the lines with − and put in those with +. The text that you leave is kept too.",
    ),
    h("ul", { class: "versions" }, versions.slice(0, count).map(item)),
    versions.length > count &&
      button(`Show ${versions.length - count} more`, () => setCount(Infinity), { class: "link" }),
    dialog,
  ];
}
