// How many new generations the studio draws in a second, while the mouse pans it. `scripts/measure-studio` runs it.
// It fails below 30 a second, or if the page's final population differs from that of `life run`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { App, button, centre, PROGRAM } from "../tests/browser/app.js";

const [SECONDS, MIN_RATE] = [5, 30];
const run = (...words) => JSON.parse(execFileSync(PROGRAM, ["life", "run", "--json", ...words]));

/** The generations that were drawn, each once. */
const watch = (seconds) =>
  new Promise((done) => {
    const [canvas, drawn] = [document.querySelector(".plane"), new Set()];
    new MutationObserver(() => drawn.add(Number(canvas.dataset.generation))).observe(canvas, { attributes: true });
    setTimeout(() => done([...drawn]), 1000 * seconds);
  });

async function measure(app, title, file, zooms) {
  const page = await app.open("/life");
  await button(page, "Files").click();
  await page.locator("input[type=file]").setInputFiles(file);
  await page.locator(".population").filter({ hasNotText: /^0$/ }).waitFor();
  for (let zoom = 0; zoom < zooms; zoom++) await button(page, "Zoom in").click();
  await page.getByLabel("Speed").fill("6");
  await button(page, "Run").click();
  const [x, y] = await centre(page.locator(".plane"));
  await page.mouse.move(x, y);
  await page.mouse.down({ button: "right" });
  let drawn;
  page.evaluate(watch, SECONDS).then((generations) => (drawn = generations));
  for (let turn = 0; !drawn; turn += 0.05)
    await page.mouse.move(x + 200 * Math.sin(turn), y + 150 * Math.sin(2 * turn));
  await page.mouse.up({ button: "right" });
  await button(page, "Pause").click();
  // A last frame may still be on its way, so read both counts at the same instant.
  const [generation, population] = await page
    .locator(".timing")
    .evaluate((panel) => [panel.querySelector("[type=text]").value, panel.querySelector(".population").textContent])
    .then((counts) => counts.map((count) => count.replaceAll(",", "")));
  assert.equal(population, run(file, "--generations", generation).population);
  const [rate, skipped] = [(drawn.length - 1) / SECONDS, drawn.at(-1) - drawn[0] + 1 - drawn.length];
  console.log(
    `${title} at ${await page.locator(".scale").innerText()}: ${rate.toFixed(1)} frames a second, with ${skipped} generations skipped`,
  );
  await page.context().close();
  if (rate < MIN_RATE) process.exitCode = 1;
}

const [app, folder] = [new App(), mkdtempSync(join(tmpdir(), "studio-"))];
await app.start();
try {
  run("--soup", "4096", "--out", join(folder, "soup.mc"));
  for (const zooms of [0, 2, 3, 5]) await measure(app, "A 4096² soup", join(folder, "soup.mc"), zooms);
  for (const zooms of [0, 3, 6]) await measure(app, "metapixel-galaxy", process.argv[2], zooms);
} finally {
  await app.stop();
  rmSync(folder, { recursive: true });
}
