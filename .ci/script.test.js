// The example from docs/developing/rooms-api.md, which needs Python.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { useApp } from "../tests/browser/app.js";

const app = useApp();

test("two scripts take seats and play a game out", async () => {
  const { id, token } = await app.ask("rooms", { game: "sparklies", options: { players: 3, size: 3 }, seat: 2 });
  const script = [join(import.meta.dirname, "../examples/take_a_seat.py"), `${app.address}/room/${id}`];
  const run = () => promisify(execFile)("python3", script, { env: { ...process.env, no_proxy: "*" }, timeout: 60_000 });
  const scripts = Promise.all([run(), run()]);
  let view = await app.ask(`rooms/${id}`);
  while (view.frame.to_move !== 2) view = await app.ask(`rooms/${id}?after=${view.number}`);
  // A bot plays on for the host.
  await app.ask(`rooms/${id}/actions`, { action: "resign" }, token);
  const outcomes = (await scripts).map(({ stdout }) => JSON.parse(stdout));
  const { outcome } = await app.ask(`rooms/${id}`);
  assert.deepEqual([outcome.reason, outcomes], ["rules", [outcome, outcome]]);
});
