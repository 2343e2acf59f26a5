import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { button, cell, PROGRAM, reach, useApp } from "./app.js";

const app = useApp();
const record = (options, moves) => `Quadrille record 1\ngame: riskit\n${options}\nmoves:\n${moves}`;

test("a whole game against three bots, with the odds before each attack and the dice after it", async (t) => {
  // At the usual ratio, a few games in a hundred run for thousands of turns.
  const page = await app.visit(t, "/new/riskit?surrender=1.5");
  await button(page, "Start").click();
  await reach(page, 0);
  await cell(page, "c3").click();
  assert.equal(await cell(page, "d3").getAttribute("aria-label"), "d3, neutral, 1 unit, 69% to win");
  await cell(page, "d3").click();
  await page.getByText(/Pink (took|failed at) d3/).waitFor();
  const dice = (await app.tableOf(page)).log[1].text.replace(/\D/g, "");
  assert.equal((await page.locator(".battles li").first().locator("b").allTextContents()).join(""), dice);

  const [mine, over] = [page.locator(".table[data-playable=true]"), button(page, "Play again")];
  for (await mine.or(over).waitFor(); !(await over.isVisible()); await mine.or(over).waitFor({ timeout: 120_000 })) {
    const ply = await page.locator(".table").getAttribute("data-ply");
    await page.locator(".cell.ready").first().click();
    await page.locator(".cell:has(.note)").first().click();
    await page.locator(`.table:not([data-ply="${ply}"])`).waitFor();
  }
  assert.match(await page.getByRole("status").textContent(), /^(Pink|Cyan|Yellow|Green) wins$/);
  assert.equal(await page.locator(".battles strong").count(), 3);
});

test("a surrender is foretold and announced", async (t) => {
  const { id } = await app.ask("tables/load", record("starts: c3 d3 f6 c6\nsurrender: 1.5", ""));
  const page = await app.visit(t, `/play/${id}`);
  await cell(page, "d3").click();
  await page.getByRole("gridcell", { name: /^d3.*would surrender/ }).click();
  await reach(page, 1);
  assert.equal(await page.locator(".announcement").textContent(), "Cyan surrenders to Pink");
});

test("the author's three maps are overlays, for any player", async (t) => {
  const { id } = await app.ask("tables/load", record("units: 9\nstarts: c3 f3 f6 c6", "c3-c4 @1111111111:1"));
  const page = await app.visit(t, `/play/${id}`);
  await page.getByLabel("Whose map").selectOption("Cyan");
  const mapped = () =>
    page
      .locator("[class*=heat-]")
      .evaluateAll((cells) => cells.map((cell) => `${cell.dataset.cell} ${cell.querySelector(".units").textContent}`));
  assert.deepEqual(await mapped(), ["f3 10"]);
  await page.getByLabel("Map", { exact: true }).selectOption("Expected rolls");
  assert.deepEqual(await mapped(), ["f3 17.4"]);
  await page.getByLabel("Map", { exact: true }).selectOption("Rolls on borders");
  assert.deepEqual(await mapped(), ["f2 17.4", "e3 17.4", "g3 17.4", "f4 17.4"]);
});

test("the arena's report opens from a file, with its five charts and its sheet of boards", async (t) => {
  const out = mkdtempSync(join(tmpdir(), "quadrille-"));
  t.after(() => rmSync(out, { recursive: true }));
  execFileSync(PROGRAM, ["arena", "riskit", "--games", "20", "--out", out], { stdio: "ignore" });
  const page = await app.visit(t, pathToFileURL(join(out, "report.html")).href, { offline: true });
  assert.equal(await page.locator(".charts svg").count(), 5);
  assert.ok((await page.locator(".boards svg").count()) > 3);
});
