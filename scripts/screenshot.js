// Redraws the pictures of the README and the manual. Run `cargo build --release`, then
// `QUADRILLE_PROFILE=release node scripts/screenshot.js`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { App, button, cell, dataFile, reach } from "../tests/browser/app.js";

const app = new App();

/** The README's rule file, its game and its verdict, side by side. */
async function drawTheLoop() {
  const [, rules] = readFileSync(join(import.meta.dirname, "../README.md"), "utf8").match(/```text\n(.*?)\n```/s);
  const page = await app.open("/workshop/from/starter", {
    viewport: { width: 1060, height: 900 },
    deviceScaleFactor: 2,
  });
  await page.getByRole("textbox", { name: "The rules" }).press("Control+A");
  await page.keyboard.insertText(rules);
  await page.getByRole("heading", { name: "Yavalath" }).waitFor();
  await playAlone(page, ["e5", "f3", "c5", "d7", "e7", "g4"]);
  await page.mouse.move(0, 0);
  const lines = page.locator(".cm-line");
  const [editor, last] = await Promise.all([page.locator(".cm-scroller").boundingBox(), lines.last().boundingBox()]);
  const parts = [
    ["1. Write the rules", await page.screenshot({ clip: { ...editor, height: last.y + 30 - editor.y } })],
    ["2. Play at once", await page.getByRole("grid").screenshot()],
  ];
  await button(page, "Is it fair?").click();
  await page.locator(".answer").waitFor({ timeout: 180_000 });
  await page.setViewportSize({ width: 400, height: 900 });
  await page.locator(".study").evaluate((study) => {
    const kept = [study.querySelector("h1"), study.querySelector(".answer p"), study.querySelector(".findings")];
    study.replaceChildren(...kept);
    for (const finding of study.querySelectorAll("li:nth-child(n + 3)")) finding.remove();
  });
  parts.push(["3. Ask whether it is fair", await page.locator(".study").screenshot()]);

  const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const figure = ([title, png]) =>
    `<div><h3>${title}</h3><img style="width: 100%" src="data:image/png;base64,${png.toString("base64")}"></div>`;
  await page.goto("about:blank");
  await page.setContent(`<!doctype html><body style="margin: 0; padding: 0 20px 20px; width: 1160px; font-family: sans-serif;
    background: ${paper}; display: grid; grid-template-columns: 9fr 7fr 7fr; gap: 24px">${parts.map(figure).join("")}`);
  await page.setViewportSize({ width: 1200, height: 900 });
  await page.locator("body").screenshot({ path: join(import.meta.dirname, "../docs/loop.png") });
}

async function playAlone(workshop, moves) {
  await workshop.getByLabel("You play").selectOption("Every side");
  for (const [index, move] of moves.entries()) {
    await cell(workshop, move).click();
    await workshop.locator(`.play-area[data-ply="${index + 1}"]`).waitFor();
  }
}

await app.start();
try {
  const { usual_bot } = (await app.ask("games")).find(({ name }) => name === "sparklies");
  let table = await app.ask("tables/load", JSON.parse(readFileSync(dataFile("sparklies.json"))).saves[3].from);
  for (const action of [
    { action: "play", moves: "Cf2 Ag3 Dg3B" },
    { action: "players", players: [null, usual_bot] },
  ]) {
    table = await app.ask(`tables/${table.id}/actions`, { version: table.version, ...action });
  }
  const page = await app.open(`/play/${table.id}`, { viewport: { width: 1100, height: 700 } });
  await reach(page, table.kept);
  await cell(page, "f3").hover();
  await page.screenshot({ path: join(import.meta.dirname, "../docs/playing/sparklies.png") });

  const workshop = await app.open("/workshop/from/yavalath", { viewport: { width: 1200, height: 860 } });
  await playAlone(workshop, ["e5", "f3", "c5", "d7", "e7", "g4"]);
  await workshop.getByText("White wins", { exact: true }).waitFor();
  await workshop.locator(".cm-line").getByText("completing").click();
  await workshop.screenshot({ path: join(import.meta.dirname, "../docs/designing/workshop.png") });

  await drawTheLoop();
} finally {
  await app.stop();
}
