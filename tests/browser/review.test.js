// Hints, and the review of a finished game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, centre, reach, useApp } from "./app.js";

const app = useApp();

const SAVE = "3:9:2:4:1:201212221220010520200210540610454551602545411601454521600545401602454501600010122:9";

async function tableAfter(moves) {
  const { id } = await app.ask("tables", { game: "tictactoe" });
  await app.ask(`tables/${id}/actions`, { version: 1, action: "play", moves });
  return `/play/${id}`;
}

async function assertMarked(page, name) {
  const [mark, wanted] = [await centre(page.locator(".suggested")), await centre(cell(page, name))];
  assert.ok(Math.hypot(mark[0] - wanted[0], mark[1] - wanted[1]) < 5, `${name} is not marked`);
}

test("a hint marks its move, and goes when another is played", async (t) => {
  const page = await app.visit(t, await tableAfter("b2 a1 c3 a3"));
  await button(page, "Hint").click();
  await page.getByText("Try a2").waitFor();
  await assertMarked(page, "a2");
  await cell(page, "c1").click();
  await reach(page, 5);
  assert.equal(await page.locator(".suggested").count(), 0);
  assert.equal(await page.locator(".suggestion").innerText(), "");
});

test("a hint follows the player through a chain, and can play the rest", async (t) => {
  const page = await app.visit(t, `/play/${(await app.ask("tables/load", SAVE)).id}`);
  await reach(page, 0);
  await page.keyboard.press("h");
  const [control, activation] = (await page.locator(".suggestion strong").innerText()).split(" ");
  await assertMarked(page, control.slice(1));
  await cell(page, control.slice(1)).click();
  await page.getByText(`Try ${activation} `).waitFor();
  await assertMarked(page, activation.slice(1));
  await button(page, "Play it for me").click();
  await page.getByText("White to move").waitFor();
  assert.ok((await app.tableOf(page)).frame.scores[0] > 30);
});

test("a review charts the game, names the blunder, and plays the better turn", async (t) => {
  const path = await tableAfter("b2 a1 c3 a3 c1 a2");
  const page = await app.visit(t, path);
  await page.getByRole("link", { name: "Review" }).click();
  await page.getByRole("button", { name: "X, round 3 −50%" }).click();
  await reach(page, 4);
  await assertMarked(page, "a2");
  assert.match(await page.locator("figcaption").innerText(), /X 50%\s+O 50%/);

  await page.locator(".mistakes").getByRole("button", { name: "c1" }).click();
  await reach(page, 5);
  await button(page, "Show the better turn").click();
  await page.getByRole("gridcell", { name: "a2, X" }).waitFor();
  await button(page, "Back to the review").click();
  await reach(page, 4);

  const chart = page.getByRole("img", { name: "Each player's chance" });
  await chart.click({ position: { x: ((await chart.boundingBox()).width * 5) / 6, y: 20 } });
  await reach(page, 5);
  assert.match(await page.locator("figcaption").innerText(), /X 0%\s+O 100%/);
  await page.reload();
  await reach(page, 5);

  await page.getByRole("button", { name: "X, round 3" }).click();
  await button(page, "Show the better turn").click();
  await page.getByRole("link", { name: "Play on" }).click();
  await page.getByText("O to move").waitFor();
  assert.equal((await app.ask(`tables/${path.split("/")[2]}`)).log.length, 6);
});

test("a game that is not over says why it has no review", async (t) => {
  const page = await app.visit(t, `${await tableAfter("b2")}/review`);
  await page.getByText("A game can be reviewed once it is over").waitFor();
});

test("a room that has ended can be reviewed by anybody", async (t) => {
  const { id, token } = await app.ask("rooms", { game: "tictactoe" });
  await app.ask(`rooms/${id}/seats`, {});
  await app.ask(
    `rooms/${id}/actions`,
    { action: "play", moves: "b2", version: (await app.ask(`rooms/${id}`)).version },
    token,
  );
  await app.ask(`rooms/${id}/actions`, { action: "resign" }, token);
  const page = await app.visit(t, `/room/${id}`);
  await page.getByRole("link", { name: "Review" }).click();
  await page.getByText("No turn lost much.").waitFor();
});
