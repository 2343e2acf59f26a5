// The lab's pages, and a study's report.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { button, DEVICES, inspect, PROGRAM, runClockUntil, useApp } from "./app.js";

const app = useApp();
const link = (page, name) => page.getByRole("link", { name, exact: true });

test("the lab opens only with the host's token, which leaves the address", async (t) => {
  const page = await app.visit(t, "/lab");
  await page.getByText("Larger studies are for whoever runs this server").waitFor();
  assert.equal(await link(page, "Lab").count(), 0);
  await page.goto(app.lab.replace("/lab", "/"));
  await link(page, "Lab").click();
  await page.getByText("New study").waitFor();
  await page.goBack();
  assert.equal(page.url(), `${app.address}/`);
});

for (const [device, settings] of DEVICES) {
  test(`on ${device}, a study is set up, watched, cancelled, resumed and read`, async (t) => {
    await app.clearLabForm();
    const page = await app.visit(t, app.lab, settings);
    await page.getByLabel("Size", { exact: true }).fill("2");
    await button(page, "Compare another value of Size").click();
    await page.getByText("1 of 2 combinations cannot be played: Size “2”: Size: this board's side").waitFor();
    await page.getByLabel("Size, value 2", { exact: true }).fill("4");
    await page.getByLabel("Size", { exact: true }).fill("3");
    await button(page, "Compare another value of Board").click();
    await page.getByLabel("Played by").selectOption("Another bot…");
    await page.getByLabel("Bot", { exact: true }).fill("mcts:sims=40");
    await page.getByLabel("Title").fill("<b>Small</b>");
    await page.getByLabel("Games").fill("1000000");
    await page.getByText("4 combinations, and up to 4,007,000 games").waitFor();
    await page.reload();
    await page.getByText("4 combinations, and up to 4,007,000 games").waitFor();
    await inspect(page, "the form");
    await button(page, "Start the study").click();
    await page.getByText(/^[1-9][\d,]* of 4,007,000 games, about .* left/).waitFor();
    await page
      .getByText(/^Black \d+%/)
      .first()
      .waitFor();
    await inspect(page, "a running study");
    await button(page, "Cancel").click();
    await button(page, "Resume").click();
    await button(page, "Cancel").click();
    await page.getByText("Stopped after").waitFor();

    await button(page, "Edit a copy").click();
    const file = page.getByRole("textbox", { name: "The study as a file" });
    await file.fill((await file.inputValue()).replace("1000000", "40"));
    await page.getByText("up to 360 games").waitFor();
    await button(page, "Start the study").click();
    await link(page, "CSV").waitFor();
    assert.equal(await link(page, "size=4 board=wrap").getAttribute("href"), "/new/sparklies?board=wrap&size=4");
    await link(page, "Read the report").click();
    await page.locator(".screen svg").first().waitFor();
    assert.equal(await page.locator("h1").textContent(), "<b>Small</b>");

    await page.goBack();
    await button(page, "Delete").click();
    await button(page, "Delete the study").click();
    await page.getByText("Your studies").waitFor();
    assert.deepEqual([...new Set(await page.locator(".list .state").allTextContents())], ["Stopped"]);
  });

  test(`on ${device}, a report works offline and replays its games truly`, async (t) => {
    const out = mkdtempSync(join(tmpdir(), "quadrille-"));
    t.after(() => rmSync(out, { recursive: true }));
    const input =
      "game = 'sparklies'\nbots = 'chain:sims=30'\ngames = 20\n[vary]\nsize = [4]\nboard = ['hex', 'square']";
    execFileSync(PROGRAM, ["sweep", "-", "--out", out], { input, stdio: "pipe" });
    const page = await app.visit(t, pathToFileURL(join(out, "report.html")).href, { ...settings, offline: true });
    await inspect(page, "the report");
    assert.equal(await page.locator(".replay").count(), 6);

    const replay = page.locator(".replay").last();
    const record = await replay.getByLabel("Record").inputValue();
    const [heading, moves] = record.split("moves:");
    await replay.getByLabel("Move").fill("9");
    for (const step of ["Forward", "Back", "Back"]) await button(replay, step).click();
    const sofar = `${heading}moves: ${moves.trim().split(/\s+/).slice(0, 9).join(" ")}`;
    execFileSync(PROGRAM, ["show", "sparklies", "--from", "-", "--svg", join(out, "8.svg")], { input: sofar });
    const asParsed = (screen, svg) =>
      [screen, Object.assign(screen.cloneNode(), { innerHTML: svg })].map((one) => one.innerHTML);
    const [shown, truth] = await replay.locator(".screen").evaluate(asParsed, readFileSync(join(out, "8.svg"), "utf8"));
    assert.equal(shown, truth);
    await page.clock.install();
    await button(replay, "Play").click();
    await runClockUntil(page, replay.getByText(/^1\d\. /), 100);
    await button(replay, "Pause").click();
  });
}

test("a game of the library is studied through a form made from its options", async (t) => {
  await app.clearLabForm();
  const page = await app.visit(t, app.lab);
  await page.getByLabel("Game", { exact: true }).selectOption("Hex");
  await page.getByLabel("Size", { exact: true }).fill("3");
  await button(page, "Compare another value of Swap").click();
  await page.getByLabel("Played by").selectOption("Easy bot");
  await page.getByLabel("Games").fill("4");
  await page.getByText("2 combinations").waitFor();
  await inspect(page, "the form");
  await button(page, "Start the study").click();
  await link(page, "CSV").waitFor();
  await page.getByRole("rowheader", { name: "swap=yes" }).waitFor();
  await link(page, "Read the report").click();
  await page.locator(".screen svg path").first().waitFor();
  await page.getByText("What each cell is worth").first().waitFor({ state: "attached" });
});
