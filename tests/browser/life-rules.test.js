// The studio's rule tables and its count of objects.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, inspect, useApp } from "./app.js";
import { paste, plane, population, reach, studio, type } from "./life.js";

const app = useApp();
const TABLE = readFileSync("fuzz/seeds/rule-tables/fuse", "utf8");
const FUSE = "x = 10, y = 1, rule = Fuse\nB9A!\n";

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await plane(page).dispatchEvent("drop", { dataTransfer });
}

test("a pattern asks for its table, runs once that is dropped, and keeps it through a reload", async (t) => {
  const page = await studio(app, t);
  await drop(page, { "fuse.rle": FUSE });
  await page.getByText("there is no Fuse.rule").waitFor();
  await drop(page, { "fuse.rle": FUSE, "Fuse.rule": TABLE });
  await population(page, 10);
  await page.waitForURL(/pattern=/);
  await page.reload();
  await population(page, 10);
  await type(page, "Generation", "4");
  await reach(page, 4);
  await population(page, 6);
});

test("the objects on the plane are named and counted", async (t) => {
  const page = await studio(app, t);
  await paste(page, "b2o$2o$bo!");
  await population(page, 5);
  await type(page, "Generation", "1103");
  await reach(page, 1103);
  await button(page, "Objects").click();
  await button(page, "Count the objects").click();
  await page.getByText("there were 25 objects.").waitFor();
  const rows = await page.getByRole("table", { name: "Objects" }).getByRole("row").allInnerTexts();
  assert.deepEqual(
    rows.slice(0, 2).map((row) => row.trim().split(/\s+/)),
    [
      ["block", "xs4_33", "8"],
      ["glider", "xq4_153", "6"],
    ],
  );
  await inspect(page, "life-objects");

  await drop(page, { "block.rle": "2o$2o!" });
  await population(page, 4);
  assert.equal(await page.getByRole("table", { name: "Objects" }).count(), 0);
});

test("on a phone, a pattern from the shelf is brought into sight", async (t) => {
  const page = await studio(app, t);
  await page.setViewportSize({ width: 360, height: 740 });
  await button(page, "WireWorld").click();
  await page.getByLabel("Pen").waitFor();
  assert.ok((await plane(page).boundingBox()).y >= 0);
});
