// The list of a person's games, and deleting.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, inspect, navigate, PHONE, reach, useApp } from "./app.js";

const app = useApp();

const entry = (page, list, name) =>
  page.locator("section", { has: page.getByRole("heading", { name: list }) }).getByRole("link", { name });
const statusOf = async (path) => (await fetch(`${app.address}/api/${path}`)).status;

/** Starts tables as the page does, and plays the moves that are given. */
const startTables = (page, games) =>
  page.evaluate(async (games) => {
    const { act, createTable } = await import("/api.js");
    const ids = [];
    for (const { moves, players = [], ...game } of games) {
      let table = await createTable({ game: "tictactoe", ...game });
      if (moves) table = await act(table, { action: "play", moves });
      if (players.length > 0) await act(table, { action: "players", players });
      ids.push(table.id);
    }
    return ids;
  }, games);

async function sit(page, { id, token }) {
  await navigate(page, `/room/${id}#token=${token}`);
  await page.getByText("(you)").waitFor();
}

test("each game says what it is and how it stands, and an unfinished one never drops off", async (t) => {
  const page = await app.visit(t, "/", PHONE);
  const won = { moves: "a1 a2 b1 b2 c1" };
  await startTables(page, [
    { options: { width: "5" }, players: [null, "strong"] },
    ...Array(55).fill({ ...won, players: [null, "strong"] }),
    { ...won, players: ["strong", null] },
  ]);
  const asked = await app.ask("rooms", { game: "tictactoe", nickname: "Ann" });
  await sit(page, await app.ask(`rooms/${asked.id}/seats`, {}));
  await app.ask(`rooms/${asked.id}/actions`, { action: "offer", kind: "draw" }, asked.token);
  const foreign = await app.ask("tables/load", "Quadrille record 1\ngame: tictactoe\nmoves:\na1 a2 b1 b2 c1");
  await navigate(page, `/play/${foreign.id}?at=2`);
  await button(page, "Play from here").click();
  await page.getByText("A what-if").waitFor();
  await cell(page, "c3").click();
  await reach(page, 3);
  assert.equal((await app.ask(`tables/${foreign.id}`)).log.length, 5);

  await navigate(page, "/mine");
  await entry(page, "Waiting for you", /with Ann.*A draw is offered.*Online, as O/).waitFor();
  await entry(page, "Under way", /with \w+ bot.*Your move.*As X · Width: 5/).waitFor();
  await entry(page, "Under way", /O to move.*What-if/).waitFor();
  await entry(page, "Finished", /You lost.*As O/).waitFor();
  await entry(page, "Finished", /X won.*Somebody else's/).waitFor();
  await button(page, "Show 7 more").click();
  assert.equal(await entry(page, "Finished", /You won.*As X/).count(), 55);
  await inspect(page, "My games");
});

test("a seat that was freed and a rematch that was left are not listed", async (t) => {
  const page = await app.visit(t, "/");
  const act = ({ id, token }, action) => app.ask(`rooms/${id}/actions`, action, token);
  const [freeing, host] = [
    await app.ask("rooms", { game: "sparklies", seat: 1 }),
    await app.ask("rooms", { game: "tictactoe" }),
  ];
  const guest = await app.ask(`rooms/${host.id}/seats`, {});
  for (const seat of [await app.ask(`rooms/${freeing.id}/seats`, {}), guest]) await sit(page, seat);
  await navigate(page, "/mine");
  await entry(page, "Waiting for you", /Sparklies.*Your move/).waitFor();
  await act(freeing, { action: "assign", seat: 0 });
  await act(host, { action: "resign" });
  await act(host, { action: "offer", kind: "rematch" });
  const { rematch } = await act(guest, { action: "offer", kind: "rematch" });
  await navigate(page, "/mine");
  await entry(page, "Waiting for you", /Tic Tac Toe.*Your move.*as X/).waitFor();
  await act({ ...guest, id: rematch }, { action: "leave" });
  await navigate(page, "/mine");
  await entry(page, "Waiting for you", "").waitFor({ state: "detached" });
  assert.match(
    (await page.locator(".list li").allTextContents()).join("|"),
    /^Tic Tac Toe[^|]*You won by resignation[^|]*$/,
  );
});

test("an entry can be removed and put back, and only one's own table deleted", async (t) => {
  const page = await app.visit(t, "/");
  const [id] = await startTables(page, [{}]);
  const friend = await app.visit(t, `/play/${id}`);
  await reach(friend, 0);
  await navigate(friend, "/mine");
  await button(friend, "Remove Tic Tac Toe").click();
  await inspect(friend, "removing a game");
  assert.equal(await button(friend, "Delete it").count(), 0);
  await button(friend, "Take it off the list").click();
  await friend.getByText("There are none yet").waitFor();
  await button(friend, "Put it back").click();
  await entry(friend, "Under way", "Tic Tac Toe").waitFor();

  await navigate(page, "/mine");
  await button(page, "Remove Tic Tac Toe").click();
  await button(page, "Delete it").click();
  await page.getByText("There are none yet").waitFor();
  assert.equal(await statusOf(`tables/${id}`), 404);
});

test("the host deletes a remark and then the room, in front of its player", async (t) => {
  const { id, token } = await app.ask("rooms", { game: "tictactoe", nickname: "Ann" });
  await app.ask(`rooms/${id}/actions`, { action: "say", text: "Something rude" }, token);
  const [player, host] = [await app.visit(t, `/room/${id}#token=${token}`), await app.visit(t, app.lab)];
  await host.getByRole("link", { name: "Lab" }).waitFor();
  await navigate(host, `/room/${id}`);
  const remark = player.getByRole("log").getByText("Something rude");
  await remark.waitFor();
  assert.equal(await player.getByRole("button", { name: "Delete" }).count(), 0);
  await button(host, "Delete what Ann said").click();
  await button(host, "Delete it").click();
  await remark.waitFor({ state: "detached" });
  await button(host, "Delete").click();
  await button(host, "Delete it for good").click();
  await player.getByText("has no game at that address").waitFor();
  assert.equal(await statusOf(`rooms/${id}`), 404);
});
