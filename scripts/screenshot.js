// Redraws the README's picture. Run `cargo build`, then `node scripts/screenshot.js`.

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
} finally {
  await app.stop();
}
