import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, namesOf, reach, useApp } from "./app.js";

const app = useApp();

test("a whole game against the nine plays, which says each play and shows its winning line", async (t) => {
  const page = await app.visit(t, "/new/tictactoe");
  await page.getByLabel("Who plays O").selectOption("Nine plays bot");
  await button(page, "Start").click();
  for (const [move, play] of [
    ["a1", "centre"],
    ["b1", "block a win"],
    ["c3", "win"],
  ]) {
    await cell(page, move).click();
    await page.getByText(`O's play: ${play}`, { exact: true }).waitFor();
  }
  assert.equal(await page.getByRole("status").textContent(), "O wins");
  assert.deepEqual(await namesOf(page.getByRole("gridcell", { name: /winning line/ })), ["a3", "b2", "c1"]);
});

test("Gomoku is a link from the home page, and its board resizes with the window", async (t) => {
  const page = await app.visit(t, "/");
  await page.getByRole("link", { name: "Gomoku" }).click();
  await button(page, "Start").click();
  await reach(page, 0);
  await cell(page, "h8").click();
  await reach(page, 2);
  for (const height of [500, 900]) {
    await page.setViewportSize({ width: 1400, height });
    const board = await page.getByRole("grid").boundingBox();
    assert.ok(board.y + board.height <= height && board.height > 0.8 * height, JSON.stringify(board));
  }
});
