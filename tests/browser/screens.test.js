// Every screen of every game, at both sizes and in both themes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, DEVICES, inspect, navigate, PHONE, useApp } from "./app.js";

// The tests open a room of each game on each device, which is more than one visitor's usual allowance.
const app = useApp(["--allowance", "10"]);

for (const [device, settings] of DEVICES) {
  test(`on ${device}, every screen fits and passes axe`, async (t) => {
    const page = await app.visit(t, "/", settings);
    const games = await app.gamesWithPages(["einstein", "hex"]);
    const own = games.flatMap(({ name }) => [`/new/${name}`, `/new/${name}/online`, `/rules/${name}`]);
    const learning = ["/sparklies/tutorial", "/sparklies/puzzles/rotate/1", "/new/sparklies?preset=three-player-hex"];
    for (const path of [
      ...own,
      ...learning,
      "/open",
      "/library",
      "/lab",
      "/workshop",
      "/new/nothing-0123456789abcdef",
      "/nowhere",
      "/play/nothing",
      "/room/nothing",
      "/mine",
      "/device#key",
    ]) {
      await navigate(page, path);
      await page.locator(/^\/new\/(?!nothing)/.test(path) ? ".preview .board" : "h1").waitFor();
      await inspect(page, path);
    }
    for (const { name, usual_bot } of games) {
      const table = await app.ask("tables", { game: name, players: [usual_bot] });
      await app.ask(`tables/${table.id}/actions`, { version: 1, action: "bot" });
      await app.ask(`tables/${table.id}/actions`, { version: 2, action: "players", players: [null] });
      await navigate(page, `/play/${table.id}`);
      await page.locator(".table").waitFor();
      await inspect(page, `a table of ${name}`);
      if (name !== "riskit") continue;
      await button(page, "Hint").click();
      await button(page, "Play it for me").waitFor();
      await inspect(page, "a hint");
    }
    const lost = await app.ask("tables", { game: "tictactoe" });
    await app.ask(`tables/${lost.id}/actions`, { version: 1, action: "play", moves: "b2 a1 c3 a3 c1 a2" });
    await navigate(page, `/play/${lost.id}/review?at=4`);
    await button(page, "Show the better turn").waitFor();
    await inspect(page, "a review");
    await button(page, "Save").click();
    await page.getByLabel("Link", { exact: true }).waitFor();
    await inspect(page, "the save dialog");
    for (const { name } of games) {
      const wanted = { game: name, nickname: "W".repeat(32), name: `${name} ${device}`, listed: true };
      const { id, token } = await app.ask("rooms", { ...wanted, clock: { seconds: 90_000 } });
      await app.ask(`rooms/${id}/actions`, { action: "say", text: "w".repeat(500) });
      await navigate(page, `/room/${id}#token=${token}`);
      await page.locator(".room").waitFor();
      await inspect(page, `a room of ${name}`);
    }
    await button(page, "Share").click();
    await inspect(page, "the share dialog");
    for (const path of ["/online", "/mine"]) {
      await navigate(page, path);
      await page.getByText("riskit a ").first().waitFor();
      await inspect(page, path);
    }
    await navigate(page, "/");
    await page.getByText("Waiting for you", { exact: true }).waitFor();
    await page.getByText("Your recent games").waitFor();
    await inspect(page, "the home page");
  });
}

test("at 390 by 720, the buttons that end a turn, Undo and an offer's Accept need no scrolling", async (t) => {
  const page = await app.visit(t, "/", { ...PHONE, viewport: { width: 390, height: 720 } });
  const isInSight = (button) => {
    const { left, top, width, bottom } = button.getBoundingClientRect();
    return [top + 1, bottom - 1].every((y) => button.contains(document.elementFromPoint(left + width / 2, y)));
  };
  for (const [game, options, ...names] of [
    ["sparklies", {}, "End turn"],
    ["sparklies", { ticks: 3 }, "Pass", "Pass round"],
    ["sparklies", { preset: "three-player-hex", ticks: 3 }, "Pass"],
    ["riskit", { passing: "yes" }, "Pass"],
    ["hexeract", { players: 4 }, "End turn"],
    ["tictactoe", { width: 15, height: 15 }],
    ["virus", {}],
  ]) {
    const table = await app.ask("tables", { game, options });
    const { id, token } = await app.ask("rooms", { game, options, clock: { seconds: 600 } });
    const guests = await Promise.all(table.seats.slice(1).map(() => app.ask(`rooms/${id}/seats`, {})));
    await app.ask(`rooms/${id}/actions`, { action: "offer", kind: "draw" }, guests[0].token);
    for (const [path, last] of [
      [`/play/${table.id}`, "Undo"],
      [`/room/${id}#token=${token}`, "Accept"],
    ]) {
      await navigate(page, path);
      for (const name of [last, ...names]) assert.ok(await button(page, name).evaluate(isInSight), `${game}: ${name}`);
    }
  }
  const minefield = await app.ask("tables", { game: "proximity", options: { level: "expert" } });
  const invitation = await app.ask("rooms", { game: "virus", seat: 0 });
  for (const [path, name] of [
    [`/play/${minefield.id}`, "Flag"],
    [`/room/${invitation.id}`, "Play as Blue"],
  ]) {
    await navigate(page, path);
    assert.ok(await button(page, name).evaluate(isInSight), name);
  }
});
