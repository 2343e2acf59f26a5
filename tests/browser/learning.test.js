// Learning Sparklies: the rules page, the tutorial and the puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS } from "../../web/games/sparklies/learn/lessons.js";
import { button, cell, navigate, useApp } from "./app.js";

const app = useApp();

/** Plays written moves on a live board by mouse. An activation comes with the deactivation after it. */
async function play(board, moves) {
  for (const move of moves.split(" ").filter((move) => !move.startsWith("A"))) {
    const made = await board.getAttribute("data-moves");
    if (move === "cycle") await button(board, "Cycle").click();
    else await cell(board, move.match(/[a-z]\d/)[0]).click();
    if (move.startsWith("D")) await board.locator(`.picker.open [data-colour=${move.at(-1)}]`).click();
    await board.and(board.page().locator(`:not([data-moves="${made}"])`)).waitFor();
  }
}

const ready = async (page) => {
  await page.locator('.challenge[data-moves="0"]').first().waitFor();
  return page.locator(".challenge").first();
};

test("the tutorial from start to finish, with progress remembered", async (t) => {
  assert.ok(LESSONS.length >= 12);
  const page = await app.visit(t, "/");
  await page.getByRole("link", { name: "Tutorial" }).click();
  for (const [index, { title, answer }] of LESSONS.entries()) {
    if (index === 3) await page.goto("/sparklies/tutorial");
    await page.getByRole("heading", { name: title, exact: true }).waitFor();
    const board = await ready(page);
    assert.equal(await page.getByRole("status").textContent(), "", `${title} starts solved`);
    await play(board, answer);
    await page.getByText("Well done.").waitFor();
    await page.getByRole("link", { name: `${title} (done)` }).waitFor();
    await page.getByRole("link", { name: index + 1 < LESSONS.length ? "Next" : "Play a game" }).click();
  }
  await button(page, "Start").waitFor();
});

test("a wrong answer can be taken back, and one that is shown is marked as done only once it is played", async (t) => {
  const page = await app.visit(t, "/sparklies/tutorial/capture");
  await play(await ready(page), "Da2G");
  await page.getByText("Not this time").waitFor();
  await button(page, "Undo").click();
  await ready(page);
  await button(page, "Show me").click();
  await page.getByText("That is the answer: Aa2 Da2R").waitFor();
  assert.equal(await page.locator(".progress .done").count(), 0);
  await button(page, "Undo").click();
  await page.locator('.challenge[data-moves="1"]').waitFor();
  await play(page.locator(".challenge"), "Da2R");
  await page.getByText("Well done.").waitFor();
  await page.locator(".progress .done").waitFor();
});

test("the rules have live boards, and the election has its own words and pictures", async (t) => {
  const page = await app.visit(t, "/rules/sparklies");
  const board = page.locator('.challenge[data-moves="0"]').and(page.locator(".challenge").nth(2));
  await board.waitFor();
  const shape = () => cell(page.locator(".challenge").nth(2), "b2").locator(".gem").getAttribute("d");
  const gem = await shape();
  await page.getByLabel("Election theme").check();
  await page.getByText("first Prime Minister").waitFor();
  await page.reload();
  await board.waitFor();
  assert.notEqual(await shape(), gem);
  await play(page.locator(".challenge").nth(2), "Da2R");
  await page.getByRole("gridcell", { name: "b2, farmers, Black's, expecting a visit" }).waitFor();
});

for (const [kind, words, seed = 5] of [
  ["pair", "Solved in 1 move, the fewest possible."],
  ["rotate", "the fewest possible."],
  // Its answer is a long one, which must be given whole.
  ["enlarge", "no claim does better.", 2],
  ["chequer", "the fewest possible."],
]) {
  test(`a puzzle of the kind "${kind}" opens from its link, and can be solved or shown`, async (t) => {
    const page = await app.visit(t, `/sparklies/puzzles/${kind}/${seed}`);
    const { answer } = await app.ask(`games/sparklies/puzzles/${kind}/${seed}`);
    await play(await ready(page), kind === "enlarge" ? answer.split(" ")[0] : answer);
    await page.getByText(words).waitFor();
    await button(page, "Show me").click();
    await page.getByText(`That is the answer: ${answer}`, { exact: true }).waitFor();
  });
}

test("a word that every object has is no puzzle, lesson, screen or option", async (t) => {
  const page = await app.visit(t, "/sparklies/puzzles/constructor/1");
  await page.getByRole("alert").getByText('Unknown puzzle "constructor"').waitFor();
  for (const word of ["constructor", "__proto__"]) {
    const places = ["", "sparklies/", "sparklies/puzzles/", "sparklies/tutorial/", "new/", "hexeract/log/"];
    for (const path of [...places.map((place) => `/${place}${word}`), `/new/tictactoe?${word}=1`]) {
      await navigate(page, path);
      await page.locator("main h1").waitFor();
    }
  }
});

test("a designers' save loads with the sentence that follows it", async (t) => {
  const save = "3:9:2:4:1:201212221220010120200210000210213021202001011601535221600353101602535101600010122:3";
  const page = await app.visit(t, "/open");
  await page.getByRole("textbox").fill(`Consider ${save},  and as black select H4, then turn E7 to blue`);
  await button(page, "Load").click();
  await page.getByRole("gridcell", { name: /^h4, .*free/ }).waitFor();
});
