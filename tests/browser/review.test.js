// Hints, and the review of a finished game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, centre, navigate, reach, useApp } from "./app.js";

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

  await page.getByRole("link", { name: "My games" }).click();
  await page.getByRole("heading", { name: "Finished" }).waitFor();
  assert.equal(await page.getByRole("link", { name: "What-if" }).count(), 1, "only the one that was played on");
});

/** Answers a review's requests with these batches of turns, each as soon as its promise settles. */
async function reviewAs(page, batches) {
  let served = 0;
  await page.route("**/api/**/review?*", async (route) => {
    const [batch, next] = [batches[served++], served < batches.length ? served : null];
    const turns = (await batch).map((turn) => ({ before: [0.5, 0.5], after: [0.5, 0.5], to: turn.from + 1, ...turn }));
    await route.fulfill({ json: { turns, total: 9, next, hurried: false } });
  });
}

test("Play on stays while worse turns are found, and keeps the bot, even after the bot's own turn", async (t) => {
  const path = await tableAfter("b2 a1 c3 a3 a2 c2 b1 b3 c1");
  await app.ask(`tables/${path.split("/")[2]}/actions`, { version: 2, action: "players", players: [null, "rules"] });
  const page = await app.visit(t, "/");
  let release;
  const later = new Promise((resolve) => {
    release = () => resolve([3, 5, 7].map((from) => ({ seat: 1, from, loss: 0.5, better: ["c1"] })));
  });
  await reviewAs(page, [[{ seat: 1, from: 1, loss: 0.1, better: ["c1"] }], later]);
  await navigate(page, `${path}/review`);
  await page.getByRole("button", { name: "O, round 1" }).click();
  await button(page, "Show the better turn").click();
  await page.getByRole("gridcell", { name: "c1, O" }).waitFor();
  release();
  await page.getByRole("button", { name: "O, round 4" }).waitFor();
  await page.getByText("Better was c1").waitFor();
  await page.getByRole("link", { name: "Play on" }).click();
  await page.getByText("Your move, as X").waitFor();
  assert.deepEqual((await app.tableOf(page)).players, [null, "rules"]);
});

test("Play on keeps a room's bot too", async (t) => {
  const { id, token } = await app.ask("rooms", { game: "tictactoe", players: [null, "rules"] });
  const { version } = await app.ask(`rooms/${id}`);
  await app.ask(`rooms/${id}/actions`, { action: "play", moves: "a2", version }, token);
  await app.ask(`rooms/${id}/actions`, { action: "resign" }, token);
  const page = await app.visit(t, "/");
  await reviewAs(page, [[{ seat: 0, from: 0, loss: 0.1, better: ["b2"] }]]);
  await navigate(page, `/room/${id}/review`);
  await page.getByRole("button", { name: "X, round 1" }).click();
  await button(page, "Show the better turn").click();
  await page.getByRole("link", { name: "Play on" }).click();
  await page.getByText("Your move, as X").waitFor();
  await reach(page, 2);
});

test("in a game with ticks, a turn's round is the one that the board names", async (t) => {
  const { id } = await app.ask("tables", { game: "sparklies", options: { ticks: 3 } });
  const moves = "Cb2 Cd4 Ab2 Ad4 D- D- D- Cf6 Ch8";
  await app.ask(`tables/${id}/actions`, { version: 1, action: "play", moves });
  const { log } = await app.ask(`tables/${id}`);
  const page = await app.visit(t, "/");
  const last = log.length - 1;
  await reviewAs(page, [[last - 2, last].map((from) => ({ seat: 0, from, loss: 0.1, better: ["D-"] }))]);
  await navigate(page, `/play/${id}/review`);
  await page.getByRole("button", { name: "Black, round 1" }).click();
  await page.getByText("Round 1, 1 tick left").waitFor();
  await page.getByRole("button", { name: "Black, round 2" }).click();
  await page.getByText("Round 2, 3 ticks left").waitFor();
});

test("a game that is not over says why it has no review", async (t) => {
  const page = await app.visit(t, `${await tableAfter("b2")}/review`);
  await page.getByText("A game can be reviewed once it is over").waitFor();
});

test("a game against a bot can be resigned, and is then reviewed from the player's side", async (t) => {
  const { id } = await app.ask("tables", { game: "breakthrough", players: [null, "random"] });
  const page = await app.visit(t, `/play/${id}`);
  await page.getByText("Your move").waitFor();
  const isTurned = async () => (await centre(cell(page, "a1")))[0] > (await centre(cell(page, "b1")))[0];
  assert.ok(await isTurned());
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await page.getByText("wins by resignation").waitFor();
  assert.equal(await page.locator(".table").getAttribute("data-playable"), "false");
  await reviewAs(page, [[]]);
  await page.getByRole("link", { name: "Review" }).click();
  await page.getByText("No turn lost much.").waitFor();
  assert.ok(await isTurned());
  await navigate(page, "/mine");
  await page.getByText("won by resignation").waitFor();
});

test("a player who is reviewing hears of a rematch", async (t) => {
  const { id, token } = await app.ask("rooms", { game: "tictactoe" });
  const page = await app.visit(t, `/room/${id}`);
  await button(page, "Play as O").click();
  await page.getByText("(you)").waitFor();
  await app.ask(`rooms/${id}/actions`, { action: "resign" }, token);
  await page.getByRole("link", { name: "Review" }).click();
  await page.getByText("No move was made.").waitFor();
  await app.ask(`rooms/${id}/actions`, { action: "offer", kind: "rematch" }, token);
  await page.getByText("X offers a rematch.").waitFor();
  await page.getByRole("link", { name: "Answer" }).click();
  await button(page, "Accept").click();
  await page.waitForURL((address) => !address.pathname.includes(id));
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
