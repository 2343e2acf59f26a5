// What the first release left in a database and in a browser must open whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, cell, dataFile, navigate, reach, untilSaved, useApp } from "./app.js";
import { finish, ready } from "./calculator.js";

// That release wrote both halves of this fixture, while one person used its pages.
const app = useApp([], "release-1/data");

const link = (page, name) => page.getByRole("main").getByRole("link", { name });
const hasField = (page, value) =>
  page.waitForFunction(
    (value) => [...document.querySelectorAll("input, select")].some((one) => one.value === value),
    value,
  );

function visitWith(t, fixture, path) {
  const localStorage = Object.entries(JSON.parse(readFileSync(dataFile(fixture), "utf8"))).map(([key, value]) => ({
    name: `quadrille.${key}`,
    value: JSON.stringify(value),
  }));
  return app.visit(t, path, { storageState: { origins: [{ origin: app.address, localStorage }] } });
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
