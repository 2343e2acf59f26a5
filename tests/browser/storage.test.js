// What each release left in a database and in a browser must open whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, cell, dataFile, navigate, reach, untilSaved, useApp } from "./app.js";
import { finish, ready } from "./calculator.js";
import { gliderIsInAddress } from "./life.js";

// The first release wrote both halves of this fixture, while one person used its pages.
const app = useApp([], "release-1/data");

const link = (page, name) => page.getByRole("main").getByRole("link", { name });
const hasField = (page, value) =>
  page.waitForFunction(
    (value) => [...document.querySelectorAll("input, select")].some((one) => one.value === value),
    value,
  );

const readFixture = (name) => JSON.parse(readFileSync(dataFile(name), "utf8"));

function visitHaving(t, app, entries, path) {
  const localStorage = entries.map(([name, value]) => ({ name, value: JSON.stringify(value) }));
  return app.visit(t, path, { storageState: { origins: [{ origin: app.address, localStorage }] } });
}

function visitWith(t, fixture, path) {
  const entries = Object.entries(readFixture(fixture)).map(([key, value]) => [`quadrille.${key}`, value]);
  return visitHaving(t, app, entries, path);
}

test("one visit takes up a person's games, log, viruses and family, which then need no local storage", async (t) => {
  const page = await visitWith(t, "release-1/browser.json", "/");
  await link(page, /Tic Tac Toe.*O to move/).waitFor();
  await untilSaved(page);
  await page.evaluate(() => localStorage.clear());
  await page.goto("/mine");
  const open = async (name) => {
    await navigate(page, "/mine");
    await link(page, name).click();
  };

  await open(/Tic Tac Toe.*X won/);
  await reach(page, 5);
  await open(/Tic Tac Toe.*O to move/);
  await cell(page, "a1").click();
  await reach(page, 2);
  await open(/Proximity.*You won/);
  assert.doesNotMatch(await page.locator(".levels [aria-current=true]").textContent(), /no time yet/);
  await open(/Risk It.*Bo and Cy.*as Pink/);
  await page.getByText("Hello from before").last().waitFor();
  await page.getByText("(you)").waitFor();
  await open(/An old log/);
  await page.getByText("ada: move").waitFor();
  await button(page, "Manage").waitFor();

  await navigate(page, "/virus/designer");
  await hasField(page, "A drafted virus");
  await button(page, "Open A saved virus").waitFor();
  await navigate(page, "/sparklies/tutorial");
  await link(page, /\(done\)$/).waitFor();
  await navigate(page, "/lab");
  await hasField(page, "An old question");
  await page.getByText("2 combinations").waitFor();

  await navigate(page, "/calculator/exam/1");
  await ready(page);
  await page.getByRole("img", { name: /30%/ }).waitFor();
  await finish(page);
  await navigate(page, "/calculator/diary/1");
  await page.getByRole("heading", { name: "Mia" }).waitFor();
  assert.equal(await page.getByRole("cell", { name: "10/10" }).count(), 2);
});

test("its settings are taken up too, and keys for things that this server lacks do no harm", async (t) => {
  const page = await visitWith(t, "browser-1.json", "/calculator");
  await page.getByText("Как тебя зовут?").waitFor();
  await navigate(page, "/new/tictactoe");
  await hasField(page, "greedy");
  await navigate(page, "/mine");
  await link(page, "An old log").waitFor();
  assert.equal(await link(page, "Tic Tac Toe").count(), 0);
});

// The second release wrote this one, while the host used two devices. Its `browser.json` is one's whole local storage.
const second = useApp([], "release-2/data");

const visitSecond = (t, entries, path) => visitHaving(t, second, Object.entries(entries), path);
const asBefore = readFixture("release-2/browser.json");
const { joined, withdrawn } = readFixture("release-2/other-keys.json");

async function listed(page) {
  await link(page, /Tic Tac Toe.*O to move/).waitFor();
  return (await page.locator(".list li strong").allTextContents()).sort();
}
const KEPT = ["A kept log", "Hex", "Second thoughts", "Tic Tac Toe"];

test("the second release's key opens its games, log and rules, and what was removed stays off the list", async (t) => {
  const page = await visitSecond(t, asBefore, "/mine");
  assert.deepEqual(await listed(page), KEPT);
  // Only a table's key can delete it.
  await button(page, "Remove Tic Tac Toe").click();
  await button(page, "Delete it").waitFor();
  await page.keyboard.press("Escape");
  const open = async (name) => {
    await navigate(page, "/mine");
    await link(page, name).click();
  };

  await open(/Hex.*with Bo/);
  await page.getByText("(you)").waitFor();
  await open(/A kept log.*You keep it/);
  await button(page, "Manage").click();
  await button(page, "Strike line 2").waitFor();
  await button(page, "Restore line 3").waitFor();
  await open(/Second thoughts.*2 versions/);
  await button(page, "Versions").click();
  await button(page.getByRole("listitem").filter({ hasText: "First thoughts" }), "Go back to this").waitFor();
  await navigate(page, "/workshop");
  await page.getByText("Removed rules").waitFor();
});

test("its drafts open too, even one that the server never got", async (t) => {
  const page = await visitSecond(t, asBefore, "/virus/designer");
  await hasField(page, "An unsent virus");
  await button(page, "Open A saved virus").waitFor();
  assert.deepEqual(await page.getByRole("region", { name: "Set aside" }).locator("strong").allInnerTexts(), [
    "A shelved virus",
  ]);
  await untilSaved(page);
  assert.equal((await second.ask("me", { key: joined })).stored.values["virus.draft"].name, "An unsent virus");

  await navigate(page, "/lab");
  await hasField(page, "A kept question");
  await page.getByText("Poor combinations are dropped early").waitFor();
  await page.getByText("2 combinations").waitFor();
  await page.getByText('title = "A file set aside"').waitFor();

  await navigate(page, "/life");
  await button(page, "Run").waitFor();
  await page.getByLabel("Your patterns").selectOption({ index: 1 });
  await gliderIsInAddress(page);
  for (const [path, preset, drafts, shown] of [
    ["/life/line", "Rule 30", "Your rules", page.getByRole("img", { name: "Rule 65822," })],
    ["/life/genetics", "Roots", "Your tables", page.getByText("Your own table.")],
  ]) {
    await navigate(page, path);
    await shown.waitFor();
    await button(page, preset).click();
    await shown.waitFor({ state: "detached" });
    await page.getByLabel(drafts).selectOption({ index: 1 });
    await shown.waitFor();
  }
  await hasField(page, "41");
});

test("its joined key and its host's link lead to the same things, and its withdrawn key to none", async (t) => {
  const phone = await visitSecond(t, { "quadrille:key": joined }, "/mine");
  for (const page of [phone, await second.visit(t, second.lab.replace("/lab", "/mine"))]) {
    assert.deepEqual(await listed(page), KEPT);
    await navigate(page, "/calculator/parents");
    await page.getByRole("region", { name: "Mia" }).waitFor();
  }
  const { values } = (await second.ask("me", { key: joined })).stored;
  assert.deepEqual([values["has-link"], values["table.nnD0ZpGP2M2sIX3L"]], [true, null]);
  const signedOut = await second.ask("me", { key: withdrawn });
  assert.notEqual(signedOut.key, withdrawn);
  assert.deepEqual(signedOut.stored.values, {});
});
