// The example from docs/developing/engines.md, which needs Python.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { PROGRAM } from "../tests/browser/app.js";

const BOT = "examples/ugi_bot.py";

test("the example engine learns the board from its options, and beats random play", () => {
  const line = `arena tictactoe --set width=5 --set line=4 --bot ugi:cmd=${BOT} --bot random --games 200 --json`;
  const { forfeits, elo } = JSON.parse(execFileSync(PROGRAM, line.split(" ")));
  assert.deepEqual(forfeits, [0, 0]);
  assert.ok(elo.low > 0);
});

test("it answers queries as our own engine does", () => {
  const games = ["", "a1", "a1 b1 a2 b2 a3", "c3 a1 c2 a2 b1 a3", "b2 a1 c1 a3 a2 c2 b1 b3 c3"];
  const ask = (moves) => `position startpos moves ${moves}\nquery gameover\nquery result\n`;
  const input = `position startpos moves b2\nquery p1turn\n${games.map(ask).join("")}`;
  const answers = (...command) => execFileSync(...command, { input, encoding: "utf8" });
  assert.equal(answers(BOT, []), answers(PROGRAM, ["ugi", "tictactoe"]));
});
