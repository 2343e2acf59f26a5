// Sparklies with ticks, on hexagons and on a board that wraps.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, centre, drag, reach, useApp } from "./app.js";

const app = useApp();
const moves = async (page) =>
  (await app.tableOf(page)).log.flatMap(({ seat, text }) => (seat === null ? [] : [text])).join(" ");

async function sitAt(t, options, played = "") {
  const table = await app.ask("tables", { game: "sparklies", options });
  if (played) await app.ask(`tables/${table.id}/actions`, { version: 1, action: "play", moves: played });
  const page = await app.visit(t, `/play/${table.id}`);
  await page.locator(".table").waitFor();
  return page;
}

async function recolour(page, name, colour) {
  await cell(page, name).click();
  await page.locator(`.picker.open [data-colour=${colour}]`).click();
}

test("a three-player hex game, from its preset to its end", async (t) => {
  const page = await app.visit(t, "/new/sparklies");
  await page.getByLabel("Preset").selectOption("Hexagons for three");
  await page.getByLabel("Who plays Purple").waitFor();
  await button(page, "Start").click();
  await reach(page, 1);
  assert.equal(await page.getByRole("gridcell").count(), 61);
  await page.getByText("Round 1, 31 ticks left.").waitFor();
  const next = await page
    .getByRole("list", { name: "Next steps" })
    .getByRole("listitem")
    .evaluateAll((steps) => steps.slice(2, 7).map((step) => step.title));
  assert.deepEqual(next, [
    "Purple: claim",
    "Black: activate",
    "White: activate",
    "Purple: activate",
    "Black: recolour",
  ]);

  const [mine, over] = [page.locator(".table[data-playable=true]"), button(page, "Play again")];
  for (await mine.or(over).waitFor(); !(await over.isVisible()); await mine.or(over).waitFor()) {
    const ply = await page.locator(".table").getAttribute("data-ply");
    const isTick = await button(page, "Pass").isEnabled();
    await page.locator(".cell.playable").first().click();
    if (isTick) await page.locator(".picker.open [data-colour=G]").click();
    await page.locator(`.table:not([data-ply="${ply}"])`).waitFor();
  }
  const scores = (await page.locator(".score").allTextContents()).map(Number);
  assert.deepEqual([scores.length, scores[0] + scores[1] + scores[2]], [3, 61]);
});

test("a wrapped board is dragged, and then played on across its seam", async (t) => {
  const page = await sitAt(t, {
    board: "wrap",
    size: 5,
    colours: `GBBBR${"B".repeat(20)}`,
    owners: `00001${"0".repeat(20)}`,
  });
  const target = await centre(cell(page, "e4"));
  await drag(page, cell(page, "c3"), cell(page, "e4"));
  assert.deepEqual(await centre(cell(page, "c3")), target);
  const [[left], [right]] = [await centre(cell(page, "e1")), await centre(cell(page, "a1"))];
  assert.ok(left < right && (await moves(page)) === "");

  await cell(page, "b1").click();
  await reach(page, 1);
  await recolour(page, "b1", "R");
  await page.getByRole("gridcell", { name: "a1, green, Black's, active" }).waitFor();
});

test("a player can pass one tick, or the rest of the round", async (t) => {
  const page = await sitAt(t, { size: 3, ticks: 8, colours: "RRRRRRRRR" }, "Ca1 Cc3 Aa1 Ac3");
  await button(page, "Pass round").click();
  await page.getByText("7 ticks left").waitFor();
  await button(page, "Pass").click();
  await page.getByText("5 ticks left").waitFor();
  await recolour(page, "c3", "G");
  await page.getByText("Round 2, 8 ticks left").waitFor();
  assert.equal(await moves(page), "Ca1 Cc3 Aa1 Ac3 D- D- D- Dc3G D- D-");
});

test("queued ticks are played in turn, even on a cell that the first one captures", async (t) => {
  const page = await sitAt(t, { size: 3, ticks: 8, colours: "BGRBBBBBB", owners: "001000000" }, "Ca1 Cc3 Aa1 Ac3");
  await button(page, "Queue").click();
  await recolour(page, "a1", "R");
  await recolour(page, "b1", "R");
  await button(page, "Play the queue").click();
  await page.getByText("White to move").waitFor();
  await button(page, "Pass").click();
  await reach(page, 7);
  assert.equal(await moves(page), "Ca1 Cc3 Aa1 Ac3 Da1R D- Db1R");
});

test("White can swap, and a second repetition is warned of", async (t) => {
  const page = await sitAt(t, { size: 3, swap: "yes", until: "repetition" }, "Cb2");
  await page.getByRole("button", { name: /^Swap/ }).click();
  await page.getByRole("gridcell", { name: /^b2.*White's/ }).waitFor();
  for (const name of ["a1", "b2", "a1"]) await cell(page, name).click();
  await reach(page, 6);
  await button(page, "Pass").click();
  await reach(page, 7);
  await button(page, "Pass").click();
  await page.getByRole("alert").getByText("stood twice").waitFor();
});

test("the form marks the error in a schedule", async (t) => {
  const page = await app.visit(t, "/new/sparklies?schedule=Bc,Wx");
  assert.equal(await page.getByRole("alert").locator("code").textContent(), "  Bc,Wx\n      ^");
});

test("an active hexagon shows its owner by an initial that its ring does not cross", async (t) => {
  const options = { board: "hex", size: 2, players: 3, ticks: 3, owners: "1300000", active: "b1 c1" };
  const page = await sitAt(t, options);
  for (const [name, initial] of Object.entries({ b1: "B", c1: "P" })) {
    const letter = cell(page, name).getByText(initial);
    const layers = await letter.evaluate(
      (_, point) =>
        document.elementsFromPoint(...point).map((one) => one.closest(".initial, .ring, .tile")?.classList[0]),
      await centre(letter),
    );
    assert.deepEqual(layers.slice(0, 2), ["initial", "initial"], "the letter, on its disc");
    assert.ok((await letter.boundingBox()).height > (await cell(page, name).boundingBox()).height / 5);
  }
});
