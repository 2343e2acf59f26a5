import { h } from "../../vendor/preact.js";
import { GeneticsPage } from "./genetics.js";
import { LinePage } from "./line.js";
import { StudioPage } from "./studio/page.js";

const GLIDER = [".....", "..O..", "...O.", ".OOO.", "....."];

const Emblem = () =>
  h(
    "svg",
    { class: "life-emblem", viewBox: "0 0 5 5" },
    GLIDER.flatMap((row, y) =>
      [...row].map((cell, x) =>
        h("rect", { class: cell === "O" ? "alive" : "", x, y, width: 0.92, height: 0.92, rx: 0.12 }),
      ),
    ),
  );

/** @type {import("../page").AppPage} */
export const life = {
  name: "life",
  title: "Life",
  authors: "John Conway, after Mikhail Bulkov's program",
  summary: "Draw something, change the law, and see what grows. It opens Golly's files.",
  Emblem,
  screens: { "": StudioPage, line: LinePage, genetics: GeneticsPage },
  opens: { what: "a Life pattern", path: "" },
  links: { "Open the studio": "", "One dimension": "line", Genetics: "genetics" },
};
