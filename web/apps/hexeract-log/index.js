import { h } from "../../vendor/preact.js";
import { logEntries } from "./my-logs.js";
import { LogPage } from "./page.js";
import { StartPage } from "./start.js";

/** @type {import("../page").GameApp} */
export const hexeractLog = {
  name: "hexeract-log",
  game: "hexeract",
  screens: { log: ({ path: [id] }) => (id ? h(LogPage, { id }) : h(StartPage, null)) },
  entries: logEntries,
  opens: { what: "a log of the Hexeract", path: "/log" },
};
