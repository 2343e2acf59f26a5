// Virus at its edges: no design is lost, no result is given away, and namesakes can be told apart.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, dataFile, inspect, navigate, PHONE, reach, useApp } from "./app.js";

const app = useApp();
const UPRIGHT = { ...PHONE, viewport: { width: 390, height: 720 } };
const OLD = readFileSync(dataFile("virus-1/old.virus"), "utf8");
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const card = (page, name) => page.locator(".virus-list button", { hasText: name });
const rename = (page, name) => page.getByLabel("Name", { exact: true }).fill(name);
const editing = (page, name) =>
  page.waitForFunction((name) => document.querySelector("main input")?.value === name, name);
const shelved = (page) => page.getByRole("region", { name: "Set aside" }).locator("strong").allInnerTexts();

test("every design that is replaced or deleted has a way back", async (t) => {
  const page = await app.visit(t, "/icon.svg", UPRIGHT);
  const parked = { ...(await app.ask("virus/read", OLD)), name: "Parked" };
  await page.evaluate((design) => localStorage.setItem("quadrille.virus.replaced", JSON.stringify(design)), parked);
  await page.goto("/virus/designer");
  await rename(page, "First");
  await navigate(page, `/virus/designer#virus=1/Linked/B2/S/A8/R8/G8/L1/F1-1/X4ahaa`);
  await editing(page, "Linked");
  await page.locator("input[type=file]").setInputFiles(file("old.virus", OLD));
  await editing(page, "Old timer");
  assert.deepEqual(await shelved(page), ["Linked", "First", "Parked"]);

  await button(page, "Save").click();
  await button(page, "Saved").waitFor();
  await button(page, "survival on 7").click();
  await button(page, "Save over it").click();
  await button(page, "Saved").waitFor();
  await button(page, "Back to the other Old timer").click();
  await page.getByRole("button", { name: "survival on 7", pressed: true }).waitFor();

  await button(page, "Open Mould").click();
  await rename(page, "W".repeat(60));
  await button(page, "Open Blight").click();
  await inspect(page, "a long name");
  await button(page, `Discard ${"W".repeat(60)}`).click();
  await button(page, "Delete Old timer").click();
  await page.getByText("Old timer is deleted.").waitFor();
  assert.deepEqual(await shelved(page), ["Old timer", "Old timer (2)", "Linked", "First", "Parked"]);
  await button(page, "Bring it back").click();
  await button(page, "Delete Old timer").waitFor();
  await button(page, "Discard Linked").click();
  assert.deepEqual(await shelved(page), ["Old timer", "First", "Parked"]);
  await button(page, "Bring it back").click();
  await button(page, "Take up First").click();
  await editing(page, "First");

  const tab = await page.context().newPage();
  await tab.goto("/virus/designer");
  await rename(tab, "Other tab");
  await rename(page, "This tab");
  await navigate(page, "/virus/designer");
  await editing(page, "This tab");
  assert.deepEqual(await shelved(page), ["Other tab", "Linked", "Old timer", "Parked"]);
});

test("namesakes and nameless files are told apart, and a pool shows its areas", async (t) => {
  const page = await app.visit(t, "/virus/designer", UPRIGHT);
  await rename(page, "Mould");
  await button(page, "Save").click();
  await button(page, "Delete Mould (2)").waitFor();
  await navigate(page, "/virus/championships");
  await page.getByLabel("Mould (2)").waitFor();
  const nameless = OLD.replace("name: Old timer", "");
  const files = [file("ann.virus", nameless), file("Ben.virus.txt", nameless), file("ann.virus", nameless)];
  await page.locator("input[type=file]").setInputFiles(files);
  await page.getByLabel("Ben", { exact: true }).waitFor();
  await page.getByRole("link", { name: "Design a virus" }).click();
  await page.goBack();
  await page.getByLabel("Mould (2)").waitFor();
  const entrants = await page.locator(".entrants label").allInnerTexts();
  assert.deepEqual([entrants[0], ...entrants.slice(10)], ["Mould", "Mould (2)", "ann", "Ben"]);
  await page.getByLabel("The field").selectOption("Only these");
  await button(page, "Hold a championship").click();
  const everybody = page.getByRole("table", { name: "Every virus's fights" });
  await everybody.waitFor();
  assert.deepEqual((await everybody.locator("button").allInnerTexts()).sort(), entrants.sort());
  const { groups } = await app.ask(`virus/championships/${page.url().split("/").at(-1)}`);
  assert.deepEqual(await page.getByRole("table", { name: "Group 1" }).locator("tr > :last-child").allInnerTexts(), [
    "Area",
    ...groups[0].table.map(({ area }) => area.toLocaleString("en")),
  ]);

  await page.getByRole("link", { name: "Hold another" }).click();
  await button(page, "Delete").click();
  await button(page, "Yes, delete it").click();
  await page.getByText("Held so far").waitFor({ state: "detached" });
});

test("a room and a table keep the result until it is watched, and call each pick by its name", async (t) => {
  // No virus here attacks, so each fight lasts until the time limit.
  const options = { generations: 2000 };
  const { id, token } = await app.ask("rooms", { game: "virus", options, seat: 0 });
  const second = await app.ask(`rooms/${id}/seats`, {});
  const page = await app.visit(t, `/room/${id}#token=${token}`, { reducedMotion: "no-preference" });
  const act = async (token, action) => {
    const { version } = await app.ask(`rooms/${id}`);
    await app.ask(`rooms/${id}/actions`, { version, ...action }, token);
  };
  const word = "Ann%27s_itch/B13/S1234/A0/R8/G7/L4/F1-2/X06440";
  await act(token, { action: "play", moves: word });
  await button(page, "Take back").click();
  await page.getByText("You ask to take back Ann's itch.").waitFor();
  await page.evaluate(() => {
    window.titles = [];
    new MutationObserver(() => window.titles.push(document.title)).observe(document.head, {
      subtree: true,
      childList: true,
    });
  });
  await act(second.token, { action: "play", moves: word });

  const status = page.locator(".status .line [role=status]");
  const isKeptUntilSkipped = async (moves) => {
    await page.getByRole("img", { name: /in generation [1-9]/ }).waitFor();
    assert.equal(await status.innerText(), "The fight is on");
    assert.deepEqual(await page.locator(".score").allInnerTexts(), ["", ""]);
    assert.deepEqual(await page.locator(".moves button").allInnerTexts(), moves);
    assert.doesNotMatch(await page.evaluate(() => window.titles.join() + document.title), /win|draw|lost/i);
    await button(page, "Skip to the result").click();
    await status.getByText(/win|draw|lost/i).waitFor();
    assert.match((await page.locator(".score").allInnerTexts()).join(), /^\d,\d$/);
  };
  await isKeptUntilSkipped(["Ann's itch", "Ann's itch"]);
  assert.deepEqual(await page.locator(".areas span").allInnerTexts(), ["Ann's itch (Red)", "Ann's itch (Blue)"]);
  await page.waitForFunction(() => /win|draw|lost/i.test(document.title));

  const table = await app.ask("tables", { game: "virus", options, players: [null, null] });
  await navigate(page, `/play/${table.id}`);
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  await page.route("**/actions", (route) => answered.then(() => route.continue()));
  await card(page, "Yeast").click();
  await card(page, "Blight").click();
  answer();
  await reach(page, 1);
  await page.evaluate(() => window.titles.splice(0));
  await card(page, "Crust").click();
  await isKeptUntilSkipped(["Yeast", "Crust"]);
});
