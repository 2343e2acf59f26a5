// Values that the first version put in local storage must keep their meaning.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dataFile, useApp } from "./app.js";

const app = useApp();

test("keys, lists and drafts of the first version are taken up", async (t) => {
  const stored = JSON.parse(readFileSync(dataFile("browser-1.json"), "utf8"));
  const localStorage = Object.entries(stored).map(([key, value]) => ({
    name: `quadrille.${key}`,
    value: JSON.stringify(value),
  }));
  const page = await app.visit(t, "/icon.svg", { storageState: { origins: [{ origin: app.address, localStorage }] } });
  const sends = (path, secret) =>
    Promise.all([
      page.waitForRequest((request) => `${request.headers().authorization} ${request.postData()}`.includes(secret)),
      page.goto(path),
    ]);
  const hasField = (value) =>
    page.waitForFunction((value) => [...document.querySelectorAll("input")].some((one) => one.value === value), value);

  await sends("/", "the-room");
  await page.getByText("X 1, O 0").waitFor();
  await sends("/virus/designer", "the-owner");
  await hasField("An old virus");
  await page.goto("/hexeract/log");
  await page.getByText("An old log").waitFor();
  await sends("/hexeract/log/the-log", "the-key");
  await sends("/calculator", "the-family");
  await page.getByText("Как тебя зовут?").waitFor();
  await sends("/lab", "the_host");
  await page.goto(app.lab);
  await page.goto("/lab");
  await hasField("An old question");
  await page.goto("/new/tictactoe");
  await page.getByRole("combobox").nth(1).waitFor();
  assert.ok((await page.getByRole("combobox").evaluateAll((all) => all.map((one) => one.value))).includes("greedy"));
});
