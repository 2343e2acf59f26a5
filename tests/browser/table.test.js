// What a table gives every game: history, saves, links, bots, and recovery from errors.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, cell, reach, runClockUntil, useApp } from "./app.js";

const app = useApp();
const SAVE = "3:9:2:4:1:201212221220010520200210540610454551602545411601454521600545401602454501600010122:9";
const RECORD =
  "Quadrille record 1\ngame: sparklies\nsize: 3\nmoves:\n@RBRGRGGGB\nCa3 Aa3 Da3R\nCa2 Aa2 Da2R\nCb3 Aa3\n";

const board = (page) => page.getByRole("gridcell").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
const listed = (page, move) => page.getByRole("group", { name: "Moves" }).getByRole("button", { name: move });
const dialog = (page) => page.getByRole("dialog");

async function sitAt(t, save, settings) {
  const { id, log } = await app.ask("tables/load", save);
  const page = await app.visit(t, `/play/${id}`, settings);
  await reach(page, log.length);
  return page;
}

test("the moves stand in a column for each player, and can be stepped, jumped to and replayed", async (t) => {
  const page = await sitAt(t, RECORD);
  const rows = await page
    .locator(".moves tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  assert.deepEqual(rows, [
    ["1", "Ca3Aa3Da3R", "Ca2Aa2Da2R"],
    ["2", "Cb3Aa3", ""],
  ]);

  await listed(page, "Ca2").click();
  await reach(page, 5);
  assert.match(await cell(page, "b3").getAttribute("aria-label"), /free/);
  await page.keyboard.press("ArrowLeft");
  await reach(page, 4);
  await button(page, "First position").click();
  await reach(page, 1);
  await button(page, "Step forward").click();
  await reach(page, 2);
  await page.clock.install();
  await button(page, "Replay").click();
  await runClockUntil(page, page.getByText("Black to move"));
  await reach(page, 9);
});

test("an earlier position has an address, takes no moves, and can be played on from", async (t) => {
  const page = await sitAt(t, RECORD);
  await listed(page, "Da3R").click();
  await reach(page, 4);
  await page.reload();
  await reach(page, 4);
  await cell(page, "c1").click();
  await button(page, "Play from here").click();
  await cell(page, "b1").click();
  await reach(page, 5);
  assert.equal((await app.tableOf(page)).log.at(-1).text, "Cb1");
});

test("a reload in mid-turn loses nothing, not even what was undone", async (t) => {
  const page = await sitAt(t, RECORD);
  const before = await board(page);
  await page.keyboard.press("Control+z");
  await reach(page, 8);
  await page.reload();
  await button(page, "Redo").click();
  await reach(page, 9);
  assert.deepEqual(await board(page), before);
});

test("a downloaded record and a link both bring the position back", async (t) => {
  const page = await sitAt(t, RECORD);
  const before = await board(page);
  await button(page, "Save").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download record").click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), RECORD);

  const friend = await app.visit(t, link);
  await reach(friend, 9);
  assert.deepEqual(await board(friend), before);
  await friend.goto("/open");
  await friend.getByLabel("Choose a file").setInputFiles(await download.path());
  await reach(friend, 9);
  assert.deepEqual(await board(friend), before);
});

test("a bad save is explained as text, and the game in hand is untouched", async (t) => {
  const page = await sitAt(t, RECORD);
  const [address, before] = [page.url(), await board(page)];
  await button(page, "Load").click();
  for (const [save, words] of [
    [SAVE.replace(/9$/, "8"), 'check digit (field 7) is "8"'],
    [SAVE.replace("0122:", ":"), "the board (field 6): too short"],
    [SAVE.replace(":4:1:", ":7:1:"), 'header field 4 is "7"'],
    [`${RECORD}Dc1R`, 'Line 9: move 9 ("Dc1R"): c1 is not active'],
    [RECORD.replace("size", "a<img src=x>"), 'Unknown option "a<img src=x>"'],
  ]) {
    await page.getByLabel("Paste a record").fill(save);
    await dialog(page).getByRole("button", { name: "Load", exact: true }).click();
    await page.getByRole("alert").filter({ hasText: words }).waitFor();
  }
  await page.keyboard.press("Escape");
  assert.deepEqual([page.url(), await board(page)], [address, before]);
});

test("a link that was cut short says so", async (t) => {
  const page = await app.visit(t, "/open#quadrille=1&game=sparklies&size=3&moves=%40RBRG");
  assert.match(await page.getByRole("alert").textContent(), /link cannot be opened.*too short/);
});

test("the bot's turn is animated, and can be skipped", async (t) => {
  const page = await sitAt(t, SAVE, { reducedMotion: "no-preference" });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByLabel("Who plays Black").selectOption("Club bot");
  await button(page, "Skip").waitFor();
  const { log } = await app.tableOf(page);
  const ply = async () => Number(await page.locator(".table").getAttribute("data-ply"));
  await runClockUntil(page, page.locator('.table:not([data-ply="0"])'), 100);
  assert.ok((await ply()) < log.length);
  await button(page, "Skip").click();
  await reach(page, log.length);
  await page.getByText("Your move, as White").waitFor();
});

test("the form starts the game that it describes, and refuses one that cannot be", async (t) => {
  const page = await app.visit(t, "/");
  await page.getByRole("region", { name: "Sparklies" }).getByRole("link", { name: "More options" }).click();
  await page.getByLabel("Size", { exact: true }).fill("27");
  await page.getByRole("alert").filter({ hasText: "from 2 to 26" }).waitFor();
  await page.getByLabel("Size", { exact: true }).fill("4");
  await page.getByLabel("Who plays Black").selectOption("Beginner bot");
  await page.getByLabel("Who plays White").selectOption("Person");
  await page.reload();
  await button(page, "Start").click();
  await page.getByText("Your move, as White").waitFor();
  assert.equal((await board(page)).length, 16);

  await page.goBack();
  await page.goBack();
  await page.getByRole("link", { name: /Sparklies.*Black 1, White 0/ }).click();
  await page.getByText("Your move, as White").waitFor();
});

test("a move in a window that is out of date is refused, and the window catches up", async (t) => {
  const page = await sitAt(t, SAVE);
  const other = await app.visit(t, page.url());
  await cell(other, "a1").click();
  await reach(other, 1);
  await cell(page, "b1").click();
  await page.getByRole("alert").filter({ hasText: "another window" }).waitFor();
  assert.deepEqual(await board(page), await board(other));
});

test("a lost server is reported, and the game goes on when it is back", async (t) => {
  const page = await sitAt(t, SAVE);
  await app.killServer();
  await cell(page, "a1").click();
  await page.getByRole("alert").filter({ hasText: "did not answer" }).waitFor();
  await app.startServer();
  await button(page, "Try again").click();
  await cell(page, "a1").click();
  await reach(page, 1);
});

test("Undo in a finished game goes on in a copy", async (t) => {
  const page = await sitAt(t, "Quadrille record 1\ngame: tictactoe\nmoves:\na1 a2 b1 b2 c1\n");
  const { id } = await app.tableOf(page);
  await button(page, "Undo").click();
  await reach(page, 4);
  await cell(page, "c3").click();
  await page.getByText("O to move").waitFor();
  assert.deepEqual((await app.ask(`tables/${id}`)).frame.winners, [0]);
});

test("the rules begin with a game's own options", async (t) => {
  const page = await sitAt(t, "Quadrille record 1\ngame: riskit\nroll: product\nties: attacker\nmoves:\n");
  await button(page, "Rules").click();
  const options = await dialog(page).locator(".own-options li").allInnerTexts();
  assert.deepEqual(options, ["Dice: Multiplied", "Ties go to: The attacker"]);
});
