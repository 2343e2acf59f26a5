import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, cell, centre, inspect, navigate, PHONE, reach, useApp } from "./app.js";

const app = useApp();
/** 4×4, with mines on c3 and a4. */
const MBF = Buffer.from([4, 4, 0, 2, 2, 2, 0, 3]);

const look = async (page, name) => (await cell(page, name).getAttribute("aria-label")).slice(`${name}, `.length);
const shows = (page, name, words) => page.getByRole("gridcell", { name: `${name}, ${words}`, exact: true }).waitFor();

async function loadBoard(t, settings) {
  const page = await app.visit(t, "/open", settings);
  await page.getByLabel("Choose a file").setInputFiles({ name: "board.mbf", mimeType: "", buffer: MBF });
  await reach(page, 1);
  return page;
}

test("a whole no-guess game by following the hints, which sets no best time", async (t) => {
  const { id } = await app.ask("tables", { game: "proximity", options: { start: "no-guess" } });
  const page = await app.visit(t, `/play/${id}`);
  while ((await page.getByRole("status").textContent()) === "Your move") {
    const ply = await page.locator(".table").getAttribute("data-ply");
    await button(page, "Hint").click();
    const hinted = page.locator(".hint-safe, .hint-mines").first();
    const isSafe = /hint-safe/.test(await hinted.getAttribute("class"));
    assert.match(await page.locator(".hint").textContent(), /safe|mine/);
    await hinted.click({ button: isSafe ? "left" : "right" });
    await page.locator(`.table:not([data-ply="${ply}"])`).waitFor();
  }
  assert.equal(await page.getByRole("status").textContent(), "You win");
  await page.getByText("sets no best time").waitFor();
  assert.match(await page.locator(".levels [aria-current=true]").textContent(), /no time yet/);
});

test("only an unaided win of one's own game sets a best time, which the next board shows", async (t) => {
  // The board is so full that the first cell opens every safe one.
  const options = { width: 5, height: 5, mines: 16 };
  const foreign = await app.ask("tables", { game: "proximity", options });
  await app.ask(`tables/${foreign.id}/actions`, { version: 1, action: "play", moves: "c3" });
  const { link } = await app.ask(`tables/${foreign.id}/saves`);
  const best = (page) => page.locator(".levels [aria-current=true] small").textContent();
  const page = await app.visit(t, "/");
  for (const address of [`/open#${link.split("#").at(-1)}`, `/play/${foreign.id}/what-if`, `/play/${foreign.id}`]) {
    await navigate(page, address);
    await page.getByText("You win").waitFor();
    assert.equal(await best(page), "no time yet", address);
    await page.getByText("sets no best time").waitFor();
  }

  await button(page, "New board").click();
  await reach(page, 0);
  await cell(page, "c3").click();
  await page.getByText("Your best time!").waitFor();
  const time = await page.getByRole("timer").textContent();
  await button(page, "New board").click();
  await reach(page, 0);
  assert.equal(await best(page), time);
});

test("the start is shown, is kept by the next board, and can be changed", async (t) => {
  const page = await loadBoard(t, PHONE);
  await page.getByText("Blind start. Even the first cell may be a mine.").waitFor();
  await page.getByRole("button", { name: "Beginner" }).tap();
  await cell(page, "i9").waitFor();
  await page.getByText("Best times with the blind start").waitFor();
  await inspect(page, "the starts");
  await button(page, "No-guess").tap();
  await page.getByText("Best times with the no-guess start").waitFor();
  assert.deepEqual((await app.tableOf(page)).options, { level: "beginner", start: "no-guess" });
});

test("a hint says to lift a wrong flag, and marks it", async (t) => {
  const page = await loadBoard(t);
  await cell(page, "a1").click();
  await cell(page, "d3").click({ button: "right" });
  await button(page, "Hint").click();
  await page.getByText("The flag on d3 is wrong, so lift it.").waitFor();
  assert.equal(await page.locator(".hint-safe").getAttribute("data-cell"), "d3");
});

test("by mouse: a flag guards its cell, a chord opens the rest, and a loss shows mines and wrong flags", async (t) => {
  const page = await loadBoard(t);
  await cell(page, "a1").click();
  await cell(page, "d3").click({ button: "right" });
  await cell(page, "d3").click();
  await page.getByRole("img", { name: "1 mines left" }).waitFor();
  await cell(page, "c2").click();
  await page.getByText("You lose").waitFor();
  assert.deepEqual(await Promise.all(["c3", "d3", "a4"].map((name) => look(page, name))), [
    "exploded",
    "wrong flag",
    "mine",
  ]);
});

test("by keyboard alone", async (t) => {
  const page = await loadBoard(t);
  await page.getByRole("grid").focus();
  for (const key of "f ArrowUp ArrowUp Enter ArrowDown Enter".split(" ")) await page.keyboard.press(key);
  await shows(page, "d3", "1");
  assert.equal(await look(page, "c3"), "flagged");
});

test("by touch: a held finger flags without opening, and so does a tap in flag mode", async (t) => {
  const page = await loadBoard(t, PHONE);
  const finger = await page.context().newCDPSession(page);
  const [x, y] = await centre(cell(page, "c3"));
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await shows(page, "c3", "flagged");
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await cell(page, "a1").tap();
  await button(page, "Flag").tap();
  await cell(page, "a4").tap();
  await reach(page, 4);
  assert.deepEqual(
    (await app.tableOf(page)).log.map(({ text }) => text),
    [null, "flag:c3", "a1", "flag:a4"],
  );
});

test("the overlay gives exact odds", async (t) => {
  const page = await loadBoard(t);
  await cell(page, "a1").click();
  await button(page, "Odds").click();
  await shows(page, "c3", "covered, 100% chance of a mine");
  assert.equal(await look(page, "a4"), "covered, 50% chance of a mine");
  assert.equal(await look(page, "d4"), "covered, 0% chance of a mine");
});

test("an unfinished board leaves only by an export that is asked for", async (t) => {
  const page = await loadBoard(t);
  await button(page, "Save").click();
  await page.getByText("This game has a secret").waitFor();
  assert.equal(await page.getByRole("dialog").getByRole("textbox").count(), 0);
  await page.getByRole("button", { name: /^Export it/ }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download mbf board").click()]);
  assert.match(download.suggestedFilename(), /\.mbf$/);
  assert.deepEqual(readFileSync(await download.path()), MBF);
});
