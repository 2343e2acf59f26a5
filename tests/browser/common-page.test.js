// The page that all rule files share: its ways to move, and what it shows of a move.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, centre, drag, inspect, namesOf, navigate, PHONE, reach, settle, useApp } from "./app.js";
import { keepPicture, makeMove } from "./library.js";

const app = useApp();

const HANDS = `Quadrille rules 1
game "<i>Odds</i> & ends"
board square(4) without b2 | c2 | c3
players Red, Blue
piece flag shaped arrow with 2 in hand, tower shaped rook with 1 in hand
number height up to 20
counter spent for each player
move drop
    choose cell in empty
    choose kind in [flag, tower] where hand(kind) > 0
    put kind on cell
    subtract 1 from hand(kind)
move push
    choose from in mine
    choose way in orthogonal where step(from, way) & empty
    shift from by way
move bid
    choose amount in 1..20
    set height(mine) to amount
    add amount to spent
draw if turn > 20`;

async function open(t, game, moves = "", settings = {}) {
  const table = await app.ask("tables", { game });
  const { kept, log } = moves
    ? await app.ask(`tables/${table.id}/actions`, { version: 1, action: "play", moves })
    : table;
  const page = await app.visit(t, `/play/${table.id}`, settings);
  await reach(page, kept + log.length);
  return page;
}

const labelled = (page, words) => namesOf(page.getByRole("gridcell", { name: new RegExp(words) }));
const lastMove = async (page) => (await app.tableOf(page)).log.at(-1).text;

test("check is shown on the king and in words, until it is met", async (t) => {
  const page = await open(t, "chess", "e2-e4 f7-f6 d1-h5");
  await page.getByText("Check! Only g7 can move.").waitFor();
  assert.deepEqual(await labelled(page, "has a warning"), ["e8"]);
  await inspect(page, "a king in check");
  await cell(page, "g6").click();
  await reach(page, 4);
  assert.deepEqual([await labelled(page, "has a warning"), await page.getByText("Check!").count()], [[], 0]);
});

test("a piece moves by clicks, by a drag and by the keyboard, with its targets shown", async (t) => {
  const page = await open(t, "chess");
  await cell(page, "g1").click();
  await page.locator(".cell.picked").waitFor();
  assert.deepEqual(
    [await labelled(page, "can be chosen"), await page.locator(".marks .dot").count()],
    [["f3", "h3"], 2],
  );
  await page.keyboard.press("Escape");
  await page.locator(".cell.picked").waitFor({ state: "detached" });

  await drag(page, cell(page, "e2"), cell(page, "e5"));
  await page
    .getByRole("alert")
    .getByText(/A pawn steps forwards.*line \d+/)
    .waitFor();
  await drag(page, cell(page, "e2"), cell(page, "e4"));
  await reach(page, 1);
  assert.deepEqual(await labelled(page, "just played"), ["e2", "e4"]);

  // The cursor starts on e4.
  await page.getByRole("grid").focus();
  for (const key of "Up Up Up Left Enter Down Down Enter".split(" "))
    await page.keyboard.press(key === "Enter" ? key : `Arrow${key}`);
  await reach(page, 2);
  assert.equal(await lastMove(page), "d7-d5");
});

test("a finger drags a piece, and the page stays where it is", async (t) => {
  const page = await open(t, "draughts", "", PHONE);
  const input = await page.context().newCDPSession(page);
  const [from, to] = [await centre(cell(page, "a3")), await centre(cell(page, "b4"))];
  for (const [type, at] of [["touchStart", from], ["touchMove", [from[0], to[1]]], ["touchMove", to], ["touchEnd"]])
    await input.send("Input.dispatchTouchEvent", { type, touchPoints: at ? [{ x: at[0], y: at[1] }] : [] });
  await reach(page, 1);
  assert.deepEqual([await lastMove(page), await page.evaluate(() => scrollY)], ["a3-b4", 0]);
});

test("pieces slide, a capture leaves a trace, and discs turn over", async (t) => {
  const page = await open(t, "draughts", "c3-d4 f6-e5", { reducedMotion: "no-preference" });
  const animationOf = (name) =>
    page.locator(`[data-piece=${name}] > g`).evaluate((piece) => getComputedStyle(piece).animationName);
  await makeMove(page, "d4-f6");
  await reach(page, 3);
  assert.deepEqual(
    [await animationOf("f6"), await animationOf("e5"), await labelled(page, "captured")],
    ["slide", "capture", ["e5"]],
  );
  await button(page, "First position").click();
  await reach(page, 0);
  assert.equal(await page.locator(".captured, .sliding").count(), 0);

  await navigate(page, `/play/${(await app.ask("tables", { game: "reversi" })).id}`);
  await makeMove(page, "d3");
  await reach(page, 1);
  assert.deepEqual([await animationOf("d3"), await animationOf("d4")], ["appear", "turn-over"]);
});

test("a word is chosen beside its cell, by keyboard too, and can be cancelled", async (t) => {
  const page = await open(t, "chess", "a2-a4 b7-b5 a4-b5 a7-a6 b5-a6 c8-b7 a6-b7 h7-h6", PHONE);
  await makeMove(page, "b7-a8", "tap");
  await button(page, "Queen").waitFor();
  await inspect(page, "a promotion");
  await keepPicture(page, "promotion");
  await button(page, "Cancel the move").tap();
  await page.getByRole("grid").focus();
  for (const key of "Up Up Up Left Left Left Enter Up Left Enter".split(" "))
    await page.keyboard.press(key === "Enter" ? key : `Arrow${key}`);
  await page.locator(".chooser button:focus").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await reach(page, 9);
  assert.equal(await lastMove(page), "b7-a8-rook");
  await page.locator(".grid:focus").waitFor();
});

test("a click anywhere in a column drops a disc, and one on either half lays a domino", async (t) => {
  const page = await open(t, "fourinarow", "a1 a2 b1 b2 c1 c2");
  await cell(page, "d6").click();
  await reach(page, 7);
  assert.deepEqual(await labelled(page, "decided the game"), ["a1", "b1", "c1", "d1"]);
  await keepPicture(page, "line");
  await navigate(page, `/play/${(await app.ask("tables", { game: "domineering" })).id}`);
  await cell(page, "c8").hover();
  await page.locator(".ghosts .sprite").nth(1).waitFor();
  await cell(page, "c8").click();
  await reach(page, 1);
  assert.equal(await lastMove(page), "c7");
});

test("hands, directions, numbers and counters have controls, around holes, and a title stays text", async (t) => {
  const { name } = await app.ask("games", { text: HANDS });
  const page = await open(t, name);
  await page.getByRole("button", { name: "tower × 1" }).click();
  await cell(page, "a1").click();
  await reach(page, 1);
  await makeMove(page, "d4-flag");
  await reach(page, 2);
  await cell(page, "a1").click();
  await button(page, "Down").waitFor();
  await inspect(page, "hands");
  await keepPicture(page, "hands");
  await button(page, "Down").click();
  await reach(page, 3);
  await button(page, "Bid").click();
  await page.getByLabel("Your choice").selectOption("17");
  await button(page, "Choose").click();
  await reach(page, 4);
  assert.deepEqual(
    (await app.tableOf(page)).log.map(({ text }) => text),
    ["a1-tower", "d4-flag", "a1-down", "17"],
  );
  assert.deepEqual(await labelled(page, "Blue's flag, height 17"), ["d4"]);
  assert.match(await page.locator(".equipment").innerText(), /Spent\s+Red\s+0\s+Blue\s+17/);

  // The middle cell is a hole, so the cursor starts in a corner. It steps over the others.
  await page.getByRole("grid").focus();
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  assert.match(await page.getByRole("grid").getAttribute("aria-activedescendant"), /d2$/);
  await navigate(page, "/mine");
  await page.getByText("<i>Odds</i> & ends").waitFor();
});

test("the far player sees the board from their own side, and anybody can turn it", async (t) => {
  const { id, token } = await app.ask("rooms", { game: "chess", seat: 1 });
  const page = await app.visit(t, `/room/${id}#token=${token}`);
  const isAtBottom = async () => (await centre(cell(page, "a8")))[1] > (await centre(cell(page, "a1")))[1];
  assert.equal(await isAtBottom(), true);
  await button(page, "Turn the board round").click();
  await settle(page);
  assert.equal(await isAtBottom(), false);
});

test("a rule file has levels, hints, rules that follow its options, a link and a review", async (t) => {
  const page = await app.visit(t, "/new/fourinarow?line=3&width=4&height=3");
  await page.getByLabel("Who plays Yellow").selectOption("Easy bot");
  await button(page, "Start").click();
  await button(page, "Rules").click();
  await page.getByText("3 of your discs in a line win").waitFor();
  await page.keyboard.press("Escape");
  while (!(await app.tableOf(page)).frame.over) {
    const { log } = await app.tableOf(page);
    await button(page, "Hint").click();
    await button(page, "Play it for me").click();
    await page.locator(`.table:not([data-ply="${log.length}"])`).waitFor();
    await page.locator('.table[data-playable="true"]').or(button(page, "Play again")).first().waitFor();
  }
  const { log } = await app.tableOf(page);
  await button(page, "Save").click();
  await reach(await app.visit(t, await page.getByLabel("Link", { exact: true }).inputValue()), log.length);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Review" }).click();
  await page.getByRole("status").getByText("Review", { exact: true }).waitFor();
  await inspect(page, "a review");
  await keepPicture(page, "review");
});

test("the printed sheets fit their paper, and have the game's options", async (t) => {
  const page = await app.visit(t, "/new/sparklies?size=5&ticks=9", { locale: "en-US" });
  const [sheets] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: "Print" }).click(),
  ]);
  await sheets.getByText("until there have been 9 ticks in all").waitFor();
  await inspect(sheets, "the sheets");
  const printed = async () => {
    const pdf = (await sheets.pdf({ preferCSSPageSize: true })).toString("latin1");
    return [pdf.match(/\/Type \/Page\b/g).length, Math.round(pdf.match(/MediaBox \[0 0 ([\d.]+)/)[1])];
  };
  // The rules, the board, and its pieces. Widths are in points.
  assert.deepEqual(await printed(), [4, 612]);
  await sheets.getByLabel("Paper").selectOption("A4");
  assert.deepEqual(await printed(), [4, 595]);
});

const MIXED = `Quadrille rules 1
game "Mixed"
board square(4)
players Red, Blue
piece tower with 5 in hand, flag with 5 in hand
mark burnt
counter gold
move build
    choose kind in [tower, flag]
    choose cell in empty & row(1) "Build in the top row."
    put kind on cell
move burn
    choose cell in empty
    put burnt on cell
move push
    choose from in mine
    choose way in orthogonal where step(from, way) & empty
    shift from by way
move bid "Name your price."
    choose amount in 1..3
    add amount to gold
draw if turn > 20`;

test("with several kinds of move, buttons name them, and a click never makes another than was begun", async (t) => {
  const page = await open(t, (await app.ask("games", { text: MIXED })).name);
  await page.getByRole("button", { name: "tower × 5" }).click();
  await page.getByText("You chose tower").waitFor();
  assert.deepEqual(await labelled(page, "can be chosen"), ["a1", "b1", "c1", "d1"]);
  await cell(page, "a4").click();
  await page.getByRole("alert").getByText("Build in the top row").waitFor();
  await cell(page, "a1").click();
  await button(page, "Burn").waitFor();
  await button(page, "Flag").click();
  await reach(page, 1);
  await button(page, "Bid").click();
  await page.getByText("Name your price.").waitFor();
  await button(page, "2").click();
  await reach(page, 2);
  await drag(page, cell(page, "a1"), cell(page, "a2"));
  await reach(page, 3);
  assert.deepEqual(
    (await app.tableOf(page)).log.map(({ text }) => text),
    ["flag-a1", "2", "a1-down"],
  );
});
