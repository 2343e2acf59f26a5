// The games that a report lists, which open for review, and a tuning in the lab.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { button, DEVICES, inspect, PROGRAM, useApp } from "./app.js";

const app = useApp();

for (const [device, settings] of DEVICES) {
  test(`on ${device}, the lab finds the fairest rules, and a game of its report opens for review`, async (t) => {
    await app.clearLabForm();
    const page = await app.visit(t, app.lab, settings);
    await page.getByLabel("Game", { exact: true }).selectOption("tictactoe");
    await button(page, "Compare another value of Width").click();
    await page.getByLabel("Question").selectOption("Which is the fairest?");
    await page.getByLabel("Played by").selectOption("Another bot…");
    await page.getByLabel("Bot", { exact: true }).fill("mcts:sims=20");
    await page.getByLabel("Games").fill("60");
    await page.getByText(/^2 combinations, and up to 120 games/).waitFor();
    await inspect(page, "the form for a tuning");
    await button(page, "Start the study").click();
    await page.getByText(/^The best is width=/).waitFor();
    await inspect(page, "a tuning");

    await page.getByRole("link", { name: "Read the report" }).click();
    await page.getByText("to review in the app").first().click();
    await page.getByRole("link", { name: "Check 0", exact: true }).first().click();
    await page.getByRole("heading", { name: "Turns that lost the most" }).waitFor();
    assert.ok(page.url().startsWith(`${app.address}/play/`));
    await page.getByText("X: mcts:sims=80, O: mcts:sims=80").waitFor();
    await page.getByText("Proved").waitFor();
    await inspect(page, "the review of a study's game");
  });
}

test("a tournament's report lists each game with its bots and result, and a link that holds it", async (t) => {
  const out = mkdtempSync(join(tmpdir(), "quadrille-report-"));
  t.after(() => rmSync(out, { recursive: true }));
  const arena = "arena fourinarow --set width=5 --bot strong:sims=4000 --bot random --games 4 --out";
  execFileSync(PROGRAM, [...arena.split(" "), out]);
  const page = await app.visit(t, "/");
  await page.goto(pathToFileURL(join(out, "report.html")).href);
  await page.getByText("All 4 games").click();
  const row = page.getByRole("row").filter({ hasText: "Game 1" });
  assert.match(await row.innerText(), /^Game 1\s+Yellow wins\s+random\s+strong:sims=4000\s+\d+$/);

  const link = new URL(await row.getByRole("link").getAttribute("href"));
  await page.goto(app.address + link.pathname + link.search + link.hash);
  await page.getByText("Red: random, Yellow: strong:sims=4000").waitFor();
  await page.getByRole("heading", { name: "Turns that lost the most" }).waitFor();
});
