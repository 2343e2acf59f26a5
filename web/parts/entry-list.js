// A list of games, under a heading.

import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button } from "./controls.js";

/** @import { Entry } from "../apps/page" */

const ROWS_AT_ONCE = 50;

/**
 * @param {{ title: string, entries: Entry[] | undefined,
 *   beside?: (entry: Entry) => import("../vendor/preact").ComponentChild }} props
 */
export function EntryList({ title, entries = [], beside }) {
  const [count, setCount] = useState(ROWS_AT_ONCE);
  if (entries.length === 0) return null;
  /** @param {Entry} entry */
  const row = (entry) =>
    h(
      "li",
      { key: entry.href },
      h(
        "a",
        { href: entry.href },
        h("strong", null, entry.title),
        entry.company && h("bdi", null, entry.company),
        entry.state && h("span", { class: entry.isWaiting ? "badge" : "state" }, entry.state),
        entry.time > 0 &&
          h("time", null, new Date(entry.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
        h("small", null, entry.terms.filter(Boolean).join(" · ")),
      ),
      beside?.(entry),
    );
  const more = entries.length - count;
  return h(
    "section",
    { class: "list" },
    h("h2", null, title),
    h("ul", null, entries.slice(0, count).map(row)),
    more > 0 && button(`Show ${more} more`, () => setCount(Infinity), { class: "link" }),
  );
}
