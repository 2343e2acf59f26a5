// The Life studio, one dimension and Genetics.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, DEVICES, inspect, PHONE, useApp } from "./app.js";
import { GLIDER, gliderIsInAddress, paste, plane, pointOf, population, reach, shows, studio, type } from "./life.js";

const app = useApp();
const moved = (cells, by) =>
  cells.map((cell) =>
    cell
      .split(",")
      .map((at) => Number(at) + by)
      .join(),
  );

test("a glider is drawn, travels, steps back, and is still there after a reload", async (t) => {
  const page = await studio(app, t);
  for (const cell of GLIDER) await page.mouse.click(...(await pointOf(page, cell)));
  await shows(page, GLIDER);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.querySelector(".plane").dataset.generation > 8);
  await button(page, "Pause").click();
  await type(page, "Generation", "21");
  await reach(page, 21);
  await button(page, "Step back").click();
  await shows(page, moved(GLIDER, 5));
  for (let step = 0; step < 4; step++) await page.keyboard.press(",");
  await reach(page, 16);
  await shows(page, moved(GLIDER, 4));
  await gliderIsInAddress(page);
  await page.reload();
  await population(page, 5);
});

test("a drawing outlasts a look at another screen, and the keys work after a slider", async (t) => {
  const page = await studio(app, t);
  for (const cell of GLIDER) await page.mouse.click(...(await pointOf(page, cell)));
  for (const names of [["Genetics", "Studio"], ["Studio"]]) {
    for (const name of names) await page.getByRole("link", { name, exact: true }).click();
    await shows(page, GLIDER);
    await gliderIsInAddress(page);
  }
  await page.getByRole("slider", { name: "Speed" }).click({ position: { x: 8, y: 8 } });
  await page.keyboard.press(".");
  await reach(page, 1);
});

test("a pasted RLE opens with its rule, and another is dragged into place and turned", async (t) => {
  const page = await studio(app, t);
  await paste(page, "#N Pair\r\n#CXRLE Pos=-1,-1\r\nx = 2, y = 2, rule = B36/S23\r\n2o$2o!");
  const stone = ["-1,-1", "0,-1", "-1,0", "0,0"];
  await shows(page, stone);
  await paste(page, "3o!");
  await page.getByText("Drag it into place").waitFor();
  await page.mouse.move(...(await pointOf(page, "0,0")));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, "6,5")), { steps: 5 });
  await page.mouse.up();
  await shows(page, [...stone, "5,5", "6,5", "7,5"]);
  await page.keyboard.press("r");
  await page.keyboard.press("Escape");
  await shows(page, [...stone, "6,4", "6,5", "6,6"]);
  await button(page, "Files").click();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save").click()]);
  assert.match(
    readFileSync(await file.path(), "utf8"),
    /#N Pair\nx = 8, y = 8, rule = B36\/S23\n2o\$2o4\$7bo\$7bo\$7bo!/,
  );
});

test("the columns and the rule's string keep in step, and an invalid rule leaves the pattern alone", async (t) => {
  const page = await studio(app, t);
  for (const cell of GLIDER) await page.mouse.click(...(await pointOf(page, cell)));
  await button(page, "Rule").click();
  const reads = (rule) =>
    page.waitForFunction((rule) => document.querySelector("input[aria-label=Rule]").value === rule, rule);
  await page.evaluate(() => document.querySelector("[aria-label='Born on 6']").click());
  await page.evaluate(() => document.querySelector("[aria-label='Survives on 8']").click());
  await reads("B36/S238");
  await type(page, "Rule", "B3/S2x9");
  assert.match(await page.getByRole("alert").innerText(), /The rule "B3\/S2x9"/);
  await shows(page, GLIDER);
  await type(page, "Rule", "fredkinv");
  await page.getByRole("button", { name: "Adjacent", pressed: true }).waitFor();
  assert.deepEqual(await page.locator(".rule-counts .column:not(.around) [aria-pressed=true]").allInnerTexts(), [
    "1",
    "3",
    "1",
    "3",
  ]);
  await type(page, "Generation", "8");
  await population(page, 20);
  await page.getByLabel("Named rules").selectOption("Life");
  await reads("B3/S23");
  await page.getByLabel("Cells are").selectOption("In two layers");
  await reads("B6/S5,6,7/Layers");
  await page.getByLabel("Pen", { exact: true }).waitFor();
});

test("one key shows a fractal, and the camera zooms out as it grows", async (t) => {
  const page = await studio(app, t);
  await page.keyboard.press("2");
  await page.getByText("Sierpiński").waitFor();
  await page
    .locator(".scale")
    .getByText(/^(8|4|2|1):/)
    .waitFor();
  await page.keyboard.press("1");
  await page.getByRole("img", { name: "Rule 65814, with time running down" }).waitFor();
  await page.getByRole("switch", { name: "00011" }).click();
  await page.getByRole("img", { name: "Rule 65822" }).waitFor();
  await type(page, "Rule", "W30");
  await page.getByText("Wolfram's rule 30").waitFor();
  assert.equal(await page.getByRole("switch", { checked: true }).count(), 16);
  await type(page, "Rule", "5000000000");
  await page.getByRole("alert").getByText("is not a rule").waitFor();
});

test("a dropped file billions of cells wide is shown whole, and the keyboard alone can draw", async (t) => {
  const page = await studio(app, t);
  await plane(page).focus();
  for (const key of ["Enter", "ArrowRight", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await population(page, 3);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["#Life 1.06\n0 0\n9000000000 9000000000\n"], "far.lif"));
    return transfer;
  });
  await plane(page).dispatchEvent("drop", { dataTransfer });
  await population(page, 2);
  assert.equal(await page.locator(".scale sup").innerText(), "24");
  await button(page, "Undo").click();
  await population(page, 3);
});

test("a finger draws, and the drawing survives a restart of the server", async (t) => {
  const page = await studio(app, t, PHONE);
  for (const cell of GLIDER) await page.touchscreen.tap(...(await pointOf(page, cell)));
  await shows(page, GLIDER);
  await gliderIsInAddress(page);
  await app.killServer();
  await app.startServer();
  await button(page, "Reconnect").click();
  await population(page, 5);
});

test("Genetics redraws as its table is edited, and its address holds the table", async (t) => {
  const page = await app.visit(t, "/life/genetics");
  const picture = () => page.locator(".spacetime").evaluate((canvas) => canvas.toDataURL());
  await button(page, "Fractal").click();
  await page.waitForURL(/start%3A\+one/);
  const before = await picture();
  await page.getByLabel("Chance from B alone").fill("97");
  await page.waitForURL(/97/);
  const after = await picture();
  assert.notEqual(after, before);
  await page.reload();
  await page.getByText("Your own table.").waitFor();
  await page.waitForFunction((after) => document.querySelector(".spacetime").toDataURL() === after, after);
});

for (const [device, settings] of DEVICES) {
  test(`on ${device}, Life's screens fit and pass axe`, async (t) => {
    const page = await studio(app, t, settings);
    for (const panel of ["Rule", "Files", "Shelf"]) {
      await button(page, panel).click();
      await inspect(page, panel);
    }
    for (const screen of ["One dimension", "Genetics"]) {
      await page.getByRole("link", { name: screen }).click();
      await page.locator(".spacetime[width]").waitFor();
      await inspect(page, screen);
    }
  });
}

test("on a phone, upright or sideways, each screen's picture and main controls are in sight", async (t) => {
  const page = await studio(app, t, PHONE);
  const named = (...names) => names.map((name) => button(page, name));
  const picture = page.locator(".spacetime[width]");
  const screens = {
    Studio: [plane(page), ...named("Run", "Step", "Step back", "Back to the start", "Draw", "Undo", "Clear", "Shelf")],
    "One dimension": [
      picture,
      page.getByRole("textbox", { name: "Rule" }),
      page.getByRole("switch", { name: "11111" }),
    ],
    Genetics: [picture, ...named("Chase", "Conquest"), page.getByLabel("Children of A and A")],
  };
  for (const [name, controls] of Object.entries(screens)) {
    await page.getByRole("link", { name, exact: true }).click();
    for (const [width, height] of [
      [390, 720],
      [720, 390],
    ]) {
      await page.setViewportSize({ width, height });
      for (const control of controls) {
        const box = await control.boundingBox();
        const isInSight = box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
        assert.ok(
          isInSight && box.height > 20,
          `${name} at ${width}x${height}: ${control} is at ${JSON.stringify(box)}`,
        );
      }
    }
  }
});
