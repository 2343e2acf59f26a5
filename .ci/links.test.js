// Checks the links in the Markdown files, the manual's pages that source files name, and the manual's index.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";

const ROOT = join(import.meta.dirname, "..");
const INDEX = "docs/README.md";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const files = execFileSync("git", ["ls-files", "-z"], { cwd: ROOT, encoding: "utf8" })
  .split("\0")
  .filter((file) => file && existsSync(join(ROOT, file)));
const pages = files.filter((file) => file.endsWith(".md"));

/** Whether git tracks this file or anything in this folder. An untracked file would be missing from a clone. */
const isTracked = (path) => path === "." || files.some((file) => file === path || file.startsWith(`${path}/`));

/** A page's text without its fenced code blocks, in which nothing is a link or a heading. */
const proseOf = (page) => read(page).replace(/^ *```[\s\S]*?^ *```/gm, "");

/** The anchors that GitHub gives to a page's headings. A repeated heading gets the suffix -1, then -2, and so on. */
function anchorsOf(page) {
  const anchors = new Set();
  for (const [, heading] of proseOf(page).matchAll(/^#{1,6} +(.+)$/gm)) {
    const slug = heading
      .trim()
      .toLowerCase()
      .replace(/\]\([^)]*\)|[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

/** A page's relative links and images, each with its target's path from the repository's root. */
function linksOf(page) {
  const prose = proseOf(page).replace(/`[^`]*`/g, "");
  // A link is either inline or a reference definition on a line of its own.
  return [...prose.matchAll(/\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]: +(\S+)/gm)]
    .map(([, inline, reference]) => inline ?? reference)
    .filter((href) => !/^[a-z][a-z0-9+.-]*:/i.test(href))
    .map((href) => {
      const [path, anchor] = href.split("#").map(decodeURIComponent);
      const target = path ? posix.join(posix.dirname(page), path).replace(/\/$/, "") : page;
      return { href, target, anchor };
    });
}

test("every relative link leads to a tracked file, and every anchor to a heading", () => {
  const resolves = ({ target, anchor }) =>
    isTracked(target) && (!anchor || !target.endsWith(".md") || anchorsOf(target).has(anchor));
  const broken = pages.flatMap((page) =>
    linksOf(page)
      .filter((link) => !resolves(link))
      .map(({ href }) => `${page}: ${href}`),
  );
  assert.deepEqual(broken, []);
});

test("every page of the manual that a source file names exists", () => {
  const missing = files
    .filter((file) => !file.endsWith(".md"))
    .flatMap((file) =>
      [...read(file).matchAll(/(?<![\w/-])(?:\.\.?\/)*(docs\/[\w/-]+\.md)\b/g)]
        .filter(([, page]) => !pages.includes(page))
        .map(([, page]) => `${file}: ${page}`),
    );
  assert.deepEqual(missing, []);
});

test("every page of the manual is in the index", () => {
  const listed = new Set([INDEX, ...linksOf(INDEX).map(({ target }) => target)]);
  const unlisted = pages.filter((page) => page.startsWith("docs/") && !listed.has(page));
  assert.deepEqual(unlisted, []);
});
