// Redraws the README's picture. Run `cargo build`, then `node scripts/screenshot.js`.

import { readFileSync } from "node:fs";
import { App, cell, reach } from "../tests/browser/app.js";

const file = (path) => new URL(`../${path}`, import.meta.url).pathname;
const app = new App();
await app.start();
try {
  let table = await app.ask("tables/load", JSON.parse(readFileSync(file("tests/data/sparklies.json"))).saves[3].from);
  for (const action of [
    { action: "play", moves: "Cf2 Ag3 Dg3B" },
    { action: "players", players: [null, "chain:sims=300"] },
  ]) {
    table = await app.ask(`tables/${table.id}/actions`, { version: table.version, ...action });
  }
  const page = await app.open(`/play/${table.id}`, { viewport: { width: 1100, height: 700 } });
  await reach(page, table.kept);
  await cell(page, "f3").hover();
  await page.screenshot({ path: file("docs/screenshot.png") });
} finally {
  await app.stop();
}
