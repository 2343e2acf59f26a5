// How the home page introduces the lab.

import { h } from "../vendor/preact.js";

const SCALES = "M50 18v66M32 84h36M18 30l64-8M18 30 6 58a12 9 0 0 0 24 0zM82 22 70 50a12 9 0 0 0 24 0z";

/** @type {Omit<import("../apps/page").AppPage, "screens">} */
export const lab = {
  name: "lab",
  title: "Is it fair?",
  authors: "",
  summary: "Change the rules of any game here. Bots play each version many times, and a report says who it favours.",
  Emblem: () => h("svg", { class: "lab-emblem", viewBox: "0 0 100 100" }, h("path", { d: SCALES })),
  links: { "Open the lab": "" },
};
