// Playing Sparklies by mouse, finger and keyboard.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, cell, centre, dataFile, drag, namesOf, PHONE, reach, useApp } from "./app.js";

const app = useApp();
const { saves } = JSON.parse(readFileSync(dataFile("sparklies.json")));
const [CHEQUER, BLOCK, , MELEE] = saves.map((save) => save.from);

const colour = (page, letter) => page.locator(`.picker [data-colour=${letter}]`);
const activeCells = (page) => namesOf(page.getByRole("gridcell", { name: /active$/ }));
const scores = async (page) => (await page.locator(".score").allTextContents()).map(Number);
const moves = async (page) => (await app.tableOf(page)).log.map(({ text }) => text).join(" ");

async function paste(t, save, { againstBot = false, ...settings } = {}) {
  const page = await app.visit(t, "/open", settings);
  await page.getByLabel("Paste a record").fill(save);
  await page.getByLabel("Play on against the bot").setChecked(againstBot);
  await button(page, "Load").click();
  await reach(page, 0);
  return page;
}

/** Plays a control, an activation and a deactivation, such as "Ch4 Ae7 De7B". */
async function begin(page, written) {
  const [control, activation, deactivation] = written.split(" ");
  await cell(page, control.slice(1)).click();
  await reach(page, 1);
  await cell(page, activation.slice(1)).click();
  await colour(page, deactivation.at(-1)).click();
  await reach(page, 3);
}

for (const save of saves) {
  test(`a designers' save loads, and ${save.moves} does what they describe`, async (t) => {
    const page = await paste(t, ` "${save.from.slice(0, 40)}\n${save.from.slice(40)}"\n`);
    await begin(page, save.moves);
    assert.deepEqual(await activeCells(page), save.active);
    assert.deepEqual(await scores(page), save.scores);
    assert.equal(await moves(page), save.moves);
  });
}

async function playToTheEnd(page) {
  const [mine, over] = [page.locator(".table[data-playable=true]"), button(page, "Play again")];
  const shownPly = () => page.locator(".table").getAttribute("data-ply");
  for (await mine.or(over).waitFor(); !(await over.isVisible()); await mine.or(over).waitFor()) {
    const ply = await shownPly();
    const isClaiming = await page.getByText("Claim a free cell.").isVisible();
    const isStarting = await page.getByText("Give one of your cells").isVisible();
    if (isClaiming || isStarting) await page.locator(".cell.playable").last().click();
    if (isStarting) await colour(page, "R").click();
    if (!isClaiming && !isStarting) await button(page, "End turn").click();
    await page.locator(`.table:not([data-ply="${ply}"])`).waitFor();
  }
}

test("one click starts a whole game against the bot, which beats a beginner", async (t) => {
  const page = await app.visit(t, "/");
  await page.getByRole("region", { name: "Sparklies" }).getByRole("button", { name: "Play the bot" }).click();
  await playToTheEnd(page);
  const [black, white] = await scores(page);
  assert.equal(black + white, 81);
  assert.equal(await page.getByRole("status").textContent(), "White wins");
});

test("a pasted save is played to the end against the bot", async (t) => {
  const page = await paste(t, MELEE, { againstBot: true });
  await playToTheEnd(page);
  assert.equal((await app.tableOf(page)).frame.over, true);
});

test("before a colour is chosen, the board shows what each would capture", async (t) => {
  const page = await paste(t, BLOCK);
  await cell(page, "b2").click();
  await reach(page, 1);
  await cell(page, "f4").hover();
  await colour(page, "G").hover();
  const capturedBy = (letter) => namesOf(page.locator(`.cell:has(.captor.${letter})`));
  assert.deepEqual(await Promise.all(["R", "G", "B"].map(capturedBy)), [[], ["e4", "f5", "g4"], ["f3"]]);
  assert.deepEqual(await namesOf(page.locator(".cell.threatened")), ["e4", "f5", "g4"]);
  assert.equal(await moves(page), "Cb2");
});

test("a deactivation is one click, or one slide", async (t) => {
  const page = await paste(t, BLOCK);
  await begin(page, "Cb2 Af4 Df4G");
  await cell(page, "e4").hover();
  await colour(page, "R").click();
  await reach(page, 4);
  await page.mouse.move(...(await centre(cell(page, "g4"))));
  await page.mouse.down();
  await page.mouse.move(...(await centre(page.locator(".picker.open [data-colour=B]"))), { steps: 8 });
  await page.mouse.up();
  await reach(page, 5);
  assert.equal(await moves(page), "Cb2 Af4 Df4G De4R Dg4B");
});

test("a quadrille is rotated inside a dragged rectangle, and comes back to where it was", async (t) => {
  const page = await paste(t, CHEQUER);
  await begin(page, "Ch4 Ae7 De7B");
  await drag(page, cell(page, "e6"), cell(page, "f7"));
  await page.getByText("Rotate all in e6-f7").waitFor();
  const block = () => Promise.all(["e6", "f6", "e7", "f7"].map((name) => cell(page, name).getAttribute("aria-label")));
  const before = await block();
  const steps = ["red to green", "blue to red", "green to blue"];
  for (const [index, step] of [...steps, ...steps].entries()) {
    await button(page, `Rotate all ${step}`).click();
    await reach(page, 5 + 2 * index);
  }
  assert.deepEqual(await block(), before);
  assert.match(await moves(page), /^Ch4 Ae7 De7B( D[ef][67][RGB]){12}$/);
});

test("one gesture cycles for as long as the block grows, and one undo takes it back", async (t) => {
  const page = await paste(t, BLOCK);
  await begin(page, "Cb2 Af4 Df4G");
  await button(page, "Cycle").click();
  await page.locator('.table:not([data-ply="3"])').waitFor();
  assert.ok((await scores(page))[0] > 30);
  await button(page, "Cycle").click();
  await page.getByRole("alert").getByText("Cycling this area would capture no new cell").waitFor();
  await button(page, "Undo").click();
  await reach(page, 3);
  assert.deepEqual(await scores(page), [25, 6]);
});

test("undo leaves no activation behind, as the original's Back button did", async (t) => {
  const page = await paste(t, MELEE);
  await begin(page, "Cf2 Af2 Df2R");
  await button(page, "Undo").click();
  await reach(page, 1);
  await cell(page, "g3").click();
  await colour(page, "B").click();
  await reach(page, 3);
  assert.deepEqual(await activeCells(page), ["f3", "g2", "g4"]);
  assert.equal(await moves(page), "Cf2 Ag3 Dg3B");
});

test("a turn by keyboard alone, typed faster than the server answers", async (t) => {
  const page = await paste(t, CHEQUER);
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/actions", (route) => released.then(() => route.continue()));
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  const isOnBoard = () => page.evaluate(() => document.activeElement.role === "grid");
  for (let tabs = 0; tabs < 20 && !(await isOnBoard()); tabs++) await press("Tab");
  await press("ArrowRight ArrowRight ArrowRight ArrowUp Enter");
  await press("ArrowLeft ArrowLeft ArrowLeft ArrowDown ArrowDown ArrowDown b");
  await press("ArrowUp Shift+ArrowRight Shift+ArrowDown 1 e");
  release();
  await page.getByText("White to move").waitFor();
  assert.equal(await moves(page), "Ch4 Ae7 De7B De6G Df7G D-");
});

test("at phone width a turn is played by touch, with every colour on screen", async (t) => {
  const page = await paste(t, MELEE, PHONE);
  await cell(page, "f2").tap();
  await reach(page, 1);
  for (const name of await namesOf(page.locator(".cell.playable"))) {
    await cell(page, name).tap();
    for (const letter of ["R", "G", "B"]) {
      const { x, width } = await colour(page, letter).boundingBox();
      assert.ok(x >= 0 && x + width <= 360 && width >= 40, `${name} ${letter}`);
    }
    await page.getByText("Black to move").tap();
  }
  await cell(page, "g3").tap();
  await colour(page, "B").tap();
  await reach(page, 3);

  const finger = await page.context().newCDPSession(page);
  const slide = async (from, to, heldSeconds) => {
    const start = Date.now() / 1000 - heldSeconds;
    for (const [type, target, after] of [
      ["touchStart", from, 0],
      ["touchMove", to, heldSeconds],
      ["touchEnd", null, heldSeconds],
    ]) {
      const [x, y] = target ? await centre(target) : [];
      await finger.send("Input.dispatchTouchEvent", {
        type,
        timestamp: start + after,
        touchPoints: target ? [{ x, y }] : [],
      });
    }
  };
  // A swipe plays nothing, wherever it ends, and one that goes upwards scrolls.
  for (const letter of ["R", "G", "B"]) await slide(cell(page, "g4"), colour(page, letter), 0.05);
  await page.evaluate(() => scrollTo(0, 0));
  await slide(cell(page, "g4"), cell(page, "g1"), 0.05);
  await page.waitForFunction(() => scrollY > 0);
  await page.evaluate(() => scrollTo(0, 0));
  await slide(cell(page, "g4"), colour(page, "G"), 0.5);
  await reach(page, 4);
  assert.equal(await moves(page), "Cf2 Ag3 Dg3B Dg4G");
  await slide(cell(page, "d1"), cell(page, "h5"), 0.5);
  await page.getByText("Rotate all in d1-h5").waitFor();
});

test("the marks for where to play can be switched off, and stay off", async (t) => {
  const page = await paste(t, MELEE);
  assert.equal(await page.locator(".corners").count(), 28);
  await page.getByLabel("Mark where I can play").uncheck();
  await page.reload();
  await reach(page, 0);
  assert.equal(await page.locator(".corners").count(), 0);
});
