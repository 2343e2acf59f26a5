// Redraws the pictures of the README and the manual. Run `cargo build`, then `node scripts/screenshot.js`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { App, cell, dataFile, reach } from "../tests/browser/app.js";

const app = new App();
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
  await page.screenshot({ path: join(import.meta.dirname, "../docs/screenshot.png") });

  const workshop = await app.open("/workshop/from/yavalath", { viewport: { width: 1200, height: 860 } });
  await workshop.getByLabel("You play").selectOption("Every side");
  for (const [index, move] of ["e5", "f3", "c5", "d7", "e7", "g4"].entries()) {
    await cell(workshop, move).click();
    await workshop.locator(`.play-area[data-ply="${index + 1}"]`).waitFor();
  }
  await workshop.getByText("White wins", { exact: true }).waitFor();
  await workshop.locator(".cm-line").getByText("completing").click();
  await workshop.screenshot({ path: join(import.meta.dirname, "../docs/designing/workshop.png") });
} finally {
  await app.stop();
}
