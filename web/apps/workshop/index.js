import { h } from "../../vendor/preact.js";
import { designEntries } from "./designs.js";
import { Edit, From } from "./page.js";
import { Start } from "./start.js";

const Emblem = () =>
  h(
    "svg",
    { class: "workshop-emblem", viewBox: "0 0 100 100" },
    h("path", {
      class: "cells",
      d: "M4 24h22v22H4zM29 24h22v22H29zM4 49h22v22H4zM29 49h22v22H29zM54 49h22v22H54zM4 74h22v22H4zM29 74h22v22H29zM54 74h22v22H54z",
    }),
    h("circle", { cx: 15, cy: 85, r: 8, fill: "#26262b" }),
    h("circle", { cx: 40, cy: 60, r: 8, fill: "#26262b" }),
    h("circle", { cx: 40, cy: 85, r: 8, fill: "#fbfaf5", stroke: "#26262b" }),
    h("path", { class: "pencil", d: "M58 42l4-15L84 5l11 11-22 22zM62 27l11 11M79 10l11 11" }),
  );

/** @type {import("../page").AppPage} */
export const workshop = {
  name: "workshop",
  title: "Workshop",
  authors: "",
  summary: "Write a game of your own in a few lines. Play it at once, ask whether it is fair, and send it to a friend.",
  Emblem,
  links: { "Invent a game": "from/starter", "Your own rules": "" },
  screens: { "": Start, from: From, edit: Edit },
  opens: { what: "a rule file", path: "" },
  entries: () => designEntries().filter(({ isRemoved }) => !isRemoved),
};
