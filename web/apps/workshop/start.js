// The workshop's first screen: the ways to start, and this person's designs.

import { EntryList } from "../../parts/entry-list.js";
import { dropHandlers, FileButton } from "../../parts/files.js";
import { Problem, useAttempt } from "../../parts/requests.js";
import { navigateAfter, useTitle } from "../../parts/router.js";
import { h } from "../../vendor/preact.js";
import { readFile } from "./api.js";
import { designEntries, editAddress, Saver } from "./designs.js";

/** A file becomes a new design, so it replaces nothing. */
function useOpening() {
  const { error, attempt } = useAttempt();
  /** @param {File} file */
  const open = async (file) => {
    const saver = new Saver();
    saver.save((await readFile(file)).text);
    return editAddress(saver.id);
  };
  return { error, onFiles: (/** @type {File[]} */ [file]) => file && attempt(() => navigateAfter(() => open(file))) };
}

/** @param {{ label: string }} props */
export function OpenFile({ label }) {
  const { error, onFiles } = useOpening();
  return [h(FileButton, { label, onFiles }), h(Problem, { error })];
}

export function Start() {
  useTitle("Workshop");
  const { error, onFiles } = useOpening();
  return h(
    "div",
    { class: "sheet", ...dropHandlers(onFiles) },
    h("h1", null, "The workshop"),
    h(
      "p",
      null,
      "Write a game in a few lines, and the board follows as you type. Then play it, ask whether it is fair, and send it to a friend. You need not know how to program.",
    ),
    h(
      "div",
      { class: "buttons" },
      h("a", { class: "button primary", href: "/workshop/from/starter" }, "Start a new game"),
      h("a", { class: "button", href: "/library" }, "Change one from the library"),
      h(FileButton, { label: "Open a .game file…", onFiles }),
    ),
    h(Problem, { error }),
    h(EntryList, { title: "Your own rules", entries: designEntries() }),
  );
}
