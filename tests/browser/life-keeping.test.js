// Nothing that is made on Life's screens is dropped without a way back.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, inspect, navigate, useApp } from "./app.js";
import { GLIDER, gliderIsInAddress, paste, plane, pointOf, population, reach, shows, studio, type } from "./life.js";

const app = useApp();

const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
const ruleIs = (page, rule) =>
  page.waitForFunction((rule) => document.querySelector("input[aria-label=Rule]")?.value === rule, rule);
const counted = async (page) => Number((await page.locator(".population").innerText()).replaceAll(",", ""));

async function draw(page, cells) {
  for (const cell of cells) await page.mouse.click(...(await pointOf(page, cell)));
}

async function dragOver(page, from, to) {
  await page.mouse.move(...(await pointOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, to)));
  await page.mouse.up();
}

async function saved(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save").click()]);
  return readFileSync(await file.path(), "utf8");
}

test("a paste that has run is saved whole, and a paste's own rule is used or mentioned", async (t) => {
  const page = await studio(app, t);
  await button(page, "Rule").click();
  await type(page, "Rule", "B2/S");
  await ruleIs(page, "B2/S");
  await paste(page, "#CXRLE Pos=20,0\nx = 2, y = 2, rule = B3/S23\n2o$2o!");
  await page.getByText("Pasted with its own rule, B3/S23").waitFor();
  await ruleIs(page, "B3/S23");
  await population(page, 4);
  await plane(page).press("Shift+ArrowDown");
  await paste(page, "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
  await page.getByText("It was made for B36/S23, but the rule here is B3/S23").waitFor();
  await button(page, "Files").click();
  await button(page, "Save the selection").waitFor();
  assert.match(await saved(page), /2o\$2o.*3o!/s);
  await type(page, "Generation", "40");
  await reach(page, 40);
  await button(page, "Save the selection").waitFor({ state: "detached" });
  assert.match(await saved(page), /2o\$2o.*3o!/s);
});

test("cells that are moved over a torus's edge come in at the other, and can be dragged from there", async (t) => {
  const page = await studio(app, t);
  await paste(page, "#CXRLE Pos=0,0\nx = 1, y = 1, rule = B3/S23:T32,32\no!");
  await population(page, 1);
  await paste(page, "3o!");
  await page.getByText("Drag it into place").waitFor();
  await dragOver(page, "0,0", "15,2");
  await shows(page, ["0,0"]);
  await population(page, 4);
  await dragOver(page, "-16,2", "4,4");
  await shows(page, ["0,0", "2,4", "3,4", "4,4"]);
});

test("an edit of a pattern too large for a link outlasts a reload, and a larger one has a warning", async (t) => {
  const page = await studio(app, t);
  const erasePart = async (size) => {
    await page.getByLabel("The soup's size").selectOption(size);
    await button(page, "Soup").click();
    await page.getByText("too large for a link").waitFor();
    await page.waitForFunction(() => document.querySelector(".scale").textContent.startsWith("1:"));
    const before = await counted(page);
    await button(page, "Select").click();
    await dragOver(page, "0,0", "5,5");
    await page.locator("select:disabled[aria-label^='The soup']").waitFor();
    await page.keyboard.press("Delete");
    await population(page, before.toLocaleString("en"), "detached");
    return counted(page);
  };
  const left = await erasePart("1024");
  await page.waitForURL(/#draft=/);
  await page.reload();
  await population(page, left.toLocaleString("en"));
  await erasePart("4096");
  await page.getByText("a reload would lose your edits").waitFor();
  assert.ok(await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))));
});

test("Back keeps newer drawing, and what a link or Clear replaces can be brought back", async (t) => {
  const page = await studio(app, t);
  await draw(page, GLIDER);
  await gliderIsInAddress(page);
  const link = page.url();
  await follow(page, "Genetics");
  await follow(page, "Studio");
  await draw(page, ["6,6"]);
  await population(page, 6);
  await page.goBack();
  await page.goBack();
  await page.waitForURL((url) => url.pathname === "/life" && url.href !== link);
  await shows(page, [...GLIDER, "6,6"]);

  await navigate(page, link);
  await population(page, 5);
  await page.getByText("Your pattern was replaced.").waitFor();
  await inspect(page, "a way back");
  await button(page, "Bring it back").click();
  await population(page, 6);
  await button(page, "Clear").click();
  await page.getByText("Your pattern was cleared.").waitFor();
  await page.goto("/life");
  await page.getByLabel("Your patterns").selectOption({ index: 1 });
  await population(page, 6);
});

test("Back to the start keeps the rule, and going back past edits says so", async (t) => {
  const page = await studio(app, t);
  await draw(page, GLIDER);
  await button(page, "Rule").click();
  await type(page, "Generation", "4");
  await reach(page, 4);
  await button(page, "Born on 6").click();
  await ruleIs(page, "B36/S23");
  await draw(page, ["8,0"]);
  await button(page, "Back to the start").click();
  await shows(page, GLIDER);
  await page.getByText("Back at the start, still under B36/S23.").waitFor();
  await button(page, "Undo that").click();
  await population(page, 6);
  for (const generation of [3, 2]) {
    await button(page, "Step back").click();
    await reach(page, generation);
  }
  await page.getByText("Going back undid 2 edits, with the change of rule to B36/S23.").waitFor();
  await button(page, "Bring them back").click();
  await population(page, 6);
  await ruleIs(page, "B36/S23");
});

test("One dimension and Genetics keep their edits through tabs, Back, presets and a wrong file", async (t) => {
  const page = await app.visit(t, "/life/line");
  const drawn = (rule) => page.getByRole("img", { name: `Rule ${rule},` }).waitFor();
  const chance = page.getByLabel("Chance from A and B");
  await page.getByRole("switch", { name: "00011" }).click();
  await follow(page, "Genetics");
  await chance.fill("41");
  await page.waitForURL(/41%25/);
  await follow(page, "One dimension");
  await drawn(65822);
  await page.getByRole("switch", { name: "00101" }).click();
  await drawn(65854);
  await page.goBack();
  assert.equal(await chance.inputValue(), "41");
  await page.goBack();
  await drawn(65854);
  await button(page, "Rule 30").click();
  await button(page, "Bring it back").click();
  await drawn(65854);

  await follow(page, "Genetics");
  await page
    .getByLabel("Open a table…")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("?") });
  await page.getByRole("alert").waitFor();
  await chance.fill("43");
  await page.waitForURL(/43%25/);
  assert.equal(await page.getByRole("alert").count(), 0);
  await button(page, "Roots").click();
  await page.getByText("Your own table was replaced.").waitFor();
  await page.getByLabel("Your tables").selectOption({ index: 1 });
  await page.getByText("Your own table.").waitFor();
  await page.goto("/life/line");
  await drawn(65854);
  await navigate(page, "/life/genetics#table=damaged");
  await page.getByRole("alert").getByText("The link's table cannot be opened").waitFor();
  assert.equal(await chance.inputValue(), "43");
});

test("a drawing that is run and then edited stays among one's patterns, and so does a typed rule", async (t) => {
  const page = await studio(app, t);
  const kept = (label) => page.getByLabel("Your patterns").locator("option", { hasText: label });
  await draw(page, GLIDER);
  await gliderIsInAddress(page);
  for (const [generation, cell, label] of [
    [4, "-4,-4", "6 cells"],
    [8, "-3,-4", "6 cells"],
  ]) {
    await type(page, "Generation", String(generation));
    await reach(page, generation);
    const address = page.url();
    await draw(page, [cell]);
    await page.waitForURL((url) => url.href !== address);
    assert.deepEqual([await kept("5 cells").count(), await kept(label).count()], [1, 1]);
  }

  await follow(page, "One dimension");
  await type(page, "Rule", "123456788");
  await button(page, "Rule 30").click();
  await button(page, "Bring it back").click();
  await page.getByRole("img", { name: "Rule 123456788," }).waitFor();
});

test("past 200 drafts or 2,000,000 characters the oldest are dropped, and only that screen's", async (t) => {
  const page = await app.visit(t, "/");
  await button(page, "Play a friend here").first().waitFor();
  const kept = await page.evaluate(async () => {
    const { readDrafts, writeDraft } = await import("/apps/life/drafts.js");
    // Drafts that are written in one millisecond have no order.
    let time = Date.now();
    Date.now = () => time++;
    const write = (screen, label, chars, last) => writeDraft(screen, last, { label, text: "x".repeat(chars) });
    const labels = (screen) => readDrafts(screen).map(({ label }) => label);
    for (let number = 0; number <= 200; number++) write("line", number, 1);
    write("line", "edited", 2, readDrafts("line")[0]);
    for (const label of "abcd") write("studio", label, 500_000);
    const full = labels("studio");
    write("studio", "e", 1);
    return { line: labels("line"), full, over: labels("studio") };
  });
  const line = ["edited", ...Array.from({ length: 199 }, (_, index) => 199 - index)];
  assert.deepEqual(kept, { line, full: [..."dcba"], over: [..."edcb"] });
});
