// The Hexeract at its edges: what destroys something asks first, stale clicks do nothing, and the screen is truthful.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, holdAnswers, inspect, navigate, PHONE, reach, useApp } from "./app.js";

const app = useApp();
const UPRIGHT = { ...PHONE, viewport: { width: 390, height: 720 } };
const offer = (page, label) => page.locator(".offer").filter({ hasText: new RegExp(`^${label}`) });
const space = (page, digits) => page.locator(`.surroundings [data-space="${digits}"]`).first();
const version = (page, count) => page.locator(`.hexeract-log[data-version="${count}"]`).waitFor();
const dialog = (page, name) => page.getByRole("dialog", { name });

/** Uploads a log of these lines, and returns its keeper's page. */
async function keep(t, lines) {
  const page = await app.visit(t, "/hexeract/log", UPRIGHT);
  const buffer = Buffer.from(lines.map((line) => `2022-03-28 ${line}\n`).join(""));
  await page.locator("input[type=file]").setInputFiles({ name: "ours.log", mimeType: "text/plain", buffer });
  await version(page, 1);
  return page;
}

async function rulesOf(page) {
  await button(page, "Rules").click();
  const text = await dialog(page, "How to play").innerText();
  await page.keyboard.press("Escape");
  return text;
}

test("a log asks before anything is destroyed, and its keeper strikes and restores lines", async (t) => {
  const page = await keep(t, ["set dimensions=2", "al: register", "al: move 01", "bo: register"]);
  await page.getByLabel("Acting for").selectOption("al");
  await page.getByLabel("Any action").fill("move 00");
  await button(page, "Do").click();
  await offer(page, "Climb").and(page.locator(".primary:enabled")).click();
  await version(page, 3);
  await space(page, "00").click();
  await offer(page, "Destroy the Vertoken").click();
  await page.getByText("This destroys al's Vertoken of the mountain at [0,0].").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".balances td", { hasText: "1/2" }).count(), 1);
  await page.getByLabel("Any action").fill("destroy vertoken 00");
  await button(page, "Do").click();
  await button(page, "Yes, write it").click();
  await version(page, 4);

  await button(page, "Manage").click();
  await page.getByLabel("A line for the log").fill("balance la 3");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText('Unknown player "la"').waitFor();
  await page.getByLabel("A line for the log").fill("set dimensions=3");
  await button(page, "Add").click();
  await page.getByText("A new shape of grid resets the game").last().waitFor();
  await button(page, "Yes, write it").click();
  await version(page, 5);
  for (const line of [8, 7]) {
    await button(page, `Strike line ${line}`).click();
    await button(page, `Restore line ${line}`).waitFor();
  }
  await page.locator(".balances td", { hasText: "1/2" }).waitFor();
  await button(page, "Strike line 3").click();
  await page.getByText("2 later actions would then fail, starting on line 5").waitFor();
  await button(page, "Strike it").click();
  await page.getByText("Fails: that space is not adjacent").waitFor();
  await inspect(page, "struck lines");
  await button(page, "Restore line 3").click();
  await version(page, 9);
  await page.locator(".balances td", { hasText: "1/2" }).waitFor();

  await button(page, "Delete the log").click();
  await button(page, "Yes, delete it").click();
  await button(page, "Start a log").waitFor();
});

test("long names fit a log's page, a route is for one player only, and the rules are the log's", async (t) => {
  const [wide, wider] = ["w".repeat(99), "m".repeat(100)];
  const page = await keep(t, [
    "set dimensions=2 win=1 claims=yes income=mines",
    `state player ${wide} 01`,
    `state player ${wider} 11`,
    `state fence 11 ${wider}`,
    `state mountain 00 "${"M".repeat(200)}"`,
    `state vertoken 00 ${wide}`,
    `state win 2022-01-01 ${wide} ${wider}`,
  ]);
  await app.ask(`hexeract/logs/${page.url().split("/").at(-1)}/names`, { name: wider }, "a-guest");
  const fits = async (name) => {
    const spill = await page.evaluate(() =>
      Math.max(...[...document.querySelectorAll("html, dialog")].map((one) => one.scrollWidth - one.clientWidth)),
    );
    assert.equal(spill, 0, name);
  };
  await page.getByLabel("Acting for").selectOption(wider);
  await button(page, "Find a way to win").click();
  await page.getByRole("region", { name: "Routes" }).waitFor();
  await space(page, "01").click();
  await page.getByLabel("Acting for").selectOption(wide);
  await offer(page, "See the Truth").and(page.locator(".primary")).waitFor();
  assert.equal(await page.locator(".question, .hinted").count(), 0);

  await space(page, "11").click();
  await offer(page, "Claim").waitFor();
  await fits("a claim");
  await offer(page, "See the Truth").click();
  await inspect(page, "naming the winners");
  await page.setViewportSize({ width: 720, height: 390 });
  await fits("sideways");
  await page.setViewportSize(UPRIGHT.viewport);

  const rules = await rulesOf(page);
  assert.match(rules, /2 dimensions.*4 corners.*With 1 Vertoken.*Monday.*refills the mines.*Claim.*no time limit/s);
  assert.doesNotMatch(rules, /end your turn|104|undo/i);
  await button(page, "Manage").click();
  await button(page, `Free ${wider}`).waitFor();
  await button(page, "Strike line 1").waitFor();
  await fits("the keeper's tools");
  await button(page, `Free ${wider}`).click();
  await button(page, "Yes, free it").click();
  await button(page, `Free ${wider}`).waitFor({ state: "detached" });
});

test("in a game, clicks that wait behind a slow answer act once, and the rules follow the options", async (t) => {
  const options = { dimensions: 4, players: 1, weeks: 30, fences: "single" };
  const { id } = await app.ask("tables", { game: "hexeract", options, players: [null] });
  const page = await app.visit(t, `/play/${id}`, UPRIGHT);
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  const sent = [];
  await page.route("**/actions", async (route) => {
    sent.push(route.request().postDataJSON().moves);
    await answered;
    await route.continue();
  });
  await space(page, "0111").waitFor();
  for (const digits of ["0111", "2111", "0111"]) await space(page, digits).dispatchEvent("click");
  for (let presses = 0; presses < 2; presses++) await page.keyboard.press("e");
  answer();
  await page.getByText("Week 2 of 30").waitFor();
  await space(page, "0011").click();
  await reach(page, 3);
  assert.deepEqual(sent, ["move:0111", "end", "move:0011"]);
  assert.equal(await page.getByRole("alert").count(), 0);

  await page.getByRole("group", { name: "This month's grant" }).getByRole("button", { name: "Movie" }).click();
  await reach(page, 4);
  await page.getByText("More actions").click();
  await offer(page, "Destroy a Movie").click();
  await button(page, "Yes, destroy it").click();
  await reach(page, 5);

  const rules = await rulesOf(page);
  assert.match(rules, /4 dimensions.*\[1,1,1,1\].*16 corners.*With 4 Vertokens.*Break.*after 30 weeks, you lose/s);
  assert.doesNotMatch(rules, /^Hop/m);
  await navigate(page, "/rules/hexeract");
  assert.match(await page.locator("main").innerText(), /6 dimensions.*64 corners.*16 Vertokens.*104 weeks/s);
});

test("while a log's answers are slow, a line is for the player who was chosen, and no typing is lost", async (t) => {
  const page = await keep(t, ["set dimensions=2", "al: register", "bo: register"]);
  const field = page.getByLabel("Any action");
  await page.getByLabel("Acting for").selectOption("al");
  await field.fill("move 01");
  const release = await holdAnswers(page, /hexeract\/logs/);
  await page.getByLabel("Acting for").selectOption("bo");
  await button(page, "Do").click();
  await field.fill("grant movie al");
  release();
  await page.getByText("bo: move [0,1]").waitFor();
  assert.equal(await field.inputValue(), "grant movie al");
});
