// The Hexeract at a table, and its log.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, centre, DEVICES, dataFile, inspect, PHONE, runClockUntil, useApp } from "./app.js";

const app = useApp();
const space = (page, digits) => page.locator(`[data-space="${digits}"]`).first();
const press = async (page, digits) => page.mouse.click(...(await centre(space(page, digits))));
const offer = (page, label) =>
  page
    .locator(".offer")
    .filter({ hasText: new RegExp(`^${label}`) })
    .first();
const myTurn = (page) => page.locator(".table[data-playable=true]").waitFor();
const version = (page, count) => page.locator(`.hexeract-log[data-version="${count}"]`).waitFor();

async function sit(t, options, players, settings) {
  const { id } = await app.ask("tables", { game: "hexeract", options, players });
  const page = await app.visit(t, `/play/${id}`, settings);
  await myTurn(page);
  return page;
}

test("pointing lights up the neighbours in six dimensions, and a forbidden action says why", async (t) => {
  const page = await sit(t, {}, [null]);
  assert.equal(await page.locator("[data-space]").count(), 729);
  await page.mouse.move(...(await centre(space(page, "012012"))));
  await page.locator(".readout").getByText("[0,1,2,0,1,2] 4 steps away").waitFor();
  const lit = await page.locator("[data-lit]").evaluateAll((all) => all.map((one) => one.dataset.lit));
  assert.deepEqual(lit, ["112012", "002012", "022012", "011012", "012112", "012002", "012022", "012011"]);
  await offer(page, "Swap5 Movies").click({ force: true });
  await page.getByText("Swap: it takes 5 Movies, and Red has 0.").waitFor();
  await press(page, "011111");
  await page.locator(".balances").getByText("moved").waitFor();
  await press(page, "001111");
  await page.getByText("Move: this week's move has been used.").waitFor();
  await inspect(page, "a chosen space");
});

test("a short game is won against a bot", async (t) => {
  const page = await sit(t, { dimensions: 2, win: 1 }, [null, "climber"], PHONE);
  await space(page, "01").tap();
  await page.getByRole("group", { name: "This month's grant" }).getByRole("button", { name: "Movie" }).tap();
  await page.locator(".open[data-space='00']").tap();
  await offer(page, "Ride1 Movie").tap();
  await page.locator(".offer.primary", { hasText: "See the Truth" }).tap();
  await page.getByRole("group", { name: "See the Truth" }).getByRole("button", { name: "See the Truth" }).tap();
  await page.getByText("Red wins").waitFor();
});

test("a game of several weeks is won against a bot that moves first", async (t) => {
  const page = await sit(t, { dimensions: 3, win: 2 }, ["greedy", null]);
  for (const step of ["011", "001", "000", "100", "200"]) {
    await page.locator(".prompt").getByText("Choose a marked space").waitFor();
    await press(page, step);
    await page.locator(".prompt").getByText("Spend what you like").waitFor();
    if (step !== "200") await page.keyboard.press("e");
  }
  await page.locator(".offer.primary", { hasText: "See the Truth" }).click();
  await page.locator(".question .primary").click();
  await page.getByText("Blue wins").waitFor();
});

test("two spaces are swapped on the map, with the player on one", async (t) => {
  const page = await sit(t, { players: 1 }, [null]);
  const table = await app.tableOf(page);
  await app.ask(`tables/${table.id}/actions`, { version: table.version, action: "play", moves: "end ".repeat(19) });
  await page.reload();
  await myTurn(page);
  await offer(page, "Swap").click();
  for (const digits of ["111111", "000001"]) await press(page, digits);
  await page.locator(".question .primary").click();
  await page.locator(".readout").getByText("Red is here").waitFor();
  assert.equal((await app.tableOf(page)).log.at(-1).text, "swap:111111:000001");
});

test("a group joins a log by its link, plays, and downloads it", async (t) => {
  const keeper = await app.visit(t, "/hexeract/log");
  await keeper.clock.install();
  await button(keeper, "Start a log").click();
  const join = async (page, name) => {
    await page.getByLabel("Your name").fill(name);
    await button(page, "Join").click();
  };
  await join(keeper, "Alice");
  await version(keeper, 2);
  const guest = await app.visit(t, keeper.url());
  await join(guest, "alice");
  await guest.getByRole("alert").getByText("Somebody else has that name").waitFor();
  await join(guest, "<b>Bob B");
  await version(guest, 3);
  await press(guest, "111112");
  await offer(guest, "Move").click();
  await version(guest, 4);
  await runClockUntil(keeper, keeper.getByText('"<b>Bob B": move [1,1,1,1,1,2]'));
  await button(guest, "Find a way to win").click();
  await guest.getByText("Cheapest: 35 moves in 36 weeks").waitFor();

  await button(guest, "Share").click();
  const phone = await app.visit(t, await guest.getByLabel("Your own link", { exact: true }).inputValue(), PHONE);
  await phone.getByLabel("Any action").fill("grant fence alice");
  await button(phone, "Do").click();
  await version(phone, 5);
  await button(keeper, "Report").click();
  const [file] = await Promise.all([keeper.waitForEvent("download"), button(keeper, "The log").click()]);
  assert.match(
    readFileSync(await file.path(), "utf8"),
    /Z alice: register\n.*\n.*\n.*"<b>Bob B": grant fence alice\n$/,
  );
});

for (const [device, settings] of DEVICES) {
  test(`on ${device}, an uploaded log's screens fit and pass axe`, async (t) => {
    const page = await app.visit(t, "/hexeract/log", settings);
    await page.locator("h1").waitFor();
    await inspect(page, "the start page");
    await page.locator("input[type=file]").setInputFiles(dataFile("hexeract-1/game.log"));
    await page.getByLabel("Acting for").selectOption("alice");
    await page.getByLabel("Any action").waitFor();
    for (const view of ["Map", "Surroundings"]) {
      await button(page, view).click();
      await inspect(page, view);
    }
    for (const dialog of ["Report", "Share", "Manage"]) {
      await button(page, dialog).click();
      await inspect(page, dialog);
      await page.keyboard.press("Escape");
    }
  });
}
