// A walk through every screen, which presses each control that changes something.
//
// `press(control, changes)` presses in whichever way is being tested. `changes` is how many the server must be sent.
// A control with `data-repeats`, such as a digit or the studio's Step, is meant to act at each press, and is left out.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, cell, dataFile, navigate, reach } from "./app.js";
import { question, solve } from "./calculator.js";

const { saves } = JSON.parse(readFileSync(dataFile("sparklies.json")));
const record = (game, options, moves) => `Quadrille record 1\ngame: ${game}\n${options}\nmoves:\n${moves}\n`;
const sparklies = (options, moves) => record("sparklies", `size: 3\n${options}`, `@RBRGRGGGB ${moves}`);
const text = (page, words) => page.getByText(words).first().waitFor();

async function load({ app, page }, save, path = "") {
  const { id, log } = await app.ask("tables/load", save);
  await navigate(page, `/play/${id}${path}`);
  if (!path) await reach(page, log.length);
  return log.length;
}

async function start({ app, page }, game, options = {}) {
  await navigate(page, `/play/${(await app.ask("tables", { game, options })).id}`);
  await page.locator(".table").waitFor();
}

/** The function that it returns presses the button of that name. */
const byName =
  ({ page, press }) =>
  (name, changes) =>
    press(button(page, name), changes);

async function starting(visit) {
  const { page, press } = visit;
  for (const name of ["Play the bot", "Play a friend here", "Invite a friend"]) {
    await navigate(page, "/");
    await press(button(page.getByRole("region", { name: "Tic Tac Toe" }), name));
    await reach(page, 0);
  }
  for (const [path, name] of [
    ["", "Start"],
    ["/online", "Open the room"],
  ]) {
    await navigate(page, `/new/tictactoe${path}`);
    await press(button(page, name));
    await reach(page, 0);
  }
  await navigate(page, "/open");
  await page.getByLabel("Paste a record").fill(record("tictactoe", "", "b2"));
  await press(page.getByLabel("Play on against the bot"), 0);
  await Promise.all([page.waitForEvent("filechooser"), press(page.getByText("Choose a file…"), 0)]);
  await press(button(page, "Load"));
  await reach(page, 1);
}

async function table(visit) {
  const [{ page, press }, pressButton] = [visit, byName(visit)];
  await load(visit, record("tictactoe", "", "a1 a2"));
  for (const [control, ply] of [
    [cell(page, "b1"), 3],
    [button(page, "Undo"), 2],
    [button(page, "Undo"), 1],
    [button(page, "Redo"), 2],
    [button(page, "Redo"), 3],
    [cell(page, "b2"), 4],
  ]) {
    await press(control);
    await reach(page, ply);
  }
  await pressButton("Hint", 0);
  await pressButton("Play it for me");
  await text(page, "X wins");
  const finished = page.url();
  await pressButton("Play again");
  await reach(page, 0);
  await navigate(page, `${finished}?at=2`);
  await pressButton("Play from here");
  await text(page, "A what-if");
  await load(visit, record("tictactoe", "", "b2 a1 c3 a3 c1 a2"), "/review?at=4");
  await pressButton("Show the better turn", 2);
}

async function games(visit) {
  const [{ page, press }, pressButton] = [visit, byName(visit)];
  await load(visit, sparklies("", ""));
  await press(cell(page, "a3"));
  await press(cell(page, "a3"), 0);
  await press(page.locator(".picker.open [data-colour=R]"));
  await reach(page, 4);
  for (const name of ["End turn", "Rotate all green to blue"]) {
    await load(visit, sparklies("", "Ca3 Aa3"));
    await pressButton(name);
  }
  const block = await visit.app.ask("tables/load", saves[1].from);
  await visit.app.ask(`tables/${block.id}/actions`, { version: block.version, action: "play", moves: "Cb2 Af4 Df4G" });
  await navigate(page, `/play/${block.id}`);
  await pressButton("Cycle");
  await load(visit, sparklies("", "Ca3 Aa3 Da3R Ca2 Aa2 Da2R Cb3 Ab3"));
  await press(page.getByLabel("Mark where I can play"), 0);
  await page.getByLabel("Mark where I can play").check();
  const ply = await load(visit, sparklies("ticks: 9", "Ca1 Cc3 Aa1 Ac3"));
  for (const [index, name] of ["Pass", "Pass round"].entries()) {
    await pressButton(name);
    await reach(page, ply + index + 1);
  }
  await load(visit, sparklies("ticks: 9", "Ca1 Cc3 Aa1 Ac3"));
  await pressButton("Queue", 0);
  await press(cell(page, "a1"), 0);
  await press(page.locator(".picker.open [data-colour=R]"), 0);
  await pressButton("Play the queue");
  await load(visit, sparklies("swap: yes", "Cb2 Ab2 D-"));
  await press(page.getByRole("button", { name: /^Swap/ }));
  await navigate(page, "/sparklies/tutorial/capture");
  await press(cell(page, "a2"), 0);
  await press(page.locator(".picker.open [data-colour=G]"), 0);
  for (const name of ["Undo", "Show me"]) await pressButton(name, 0);

  await start(visit, "riskit", { passing: "yes" });
  await press(cell(page, "c3"), 0);
  await press(cell(page, "d3"));
  await pressButton("Pass");
  await text(page, "Yellow to move");

  await load(visit, record("proximity", "width: 4\nheight: 6\nmines: 4", "a1 @a4,d4,a6,b6"));
  await pressButton("Flag", 0);
  await press(cell(page, "a4"));
  await page.getByRole("img", { name: "3 mines left" }).waitFor();
  await pressButton("Odds", 0);
  await pressButton("New board");
  await press(page.getByRole("button", { name: /^Beginner/ }));
  await pressButton("Blind");

  await start(visit, "hexeract", { dimensions: 4 });
  await press(page.locator('[data-space="0111"]').first());
  await press(page.getByRole("group", { name: "This month's grant" }).getByRole("button", { name: "Movie" }));
  await pressButton("End turn");
  await text(page, "Blue to move");

  await load(visit, record("hexeract", "players: 1", "end ".repeat(19)));
  await press(page.locator(".offer", { hasText: /^Swap/ }), 0);
  for (const space of ["111111", "000001"]) await press(page.locator(`[data-space="${space}"]`).first(), 0);
  await press(page.locator(".question .primary"));

  await start(visit, "virus");
  await press(page.locator(".virus-list button").first());
  await text(page, "Blue, pick a virus");
}

async function room(visit) {
  const [{ app, page }, pressButton] = [visit, byName(visit)];
  const crowded = await app.ask("rooms", { game: "riskit" });
  await navigate(page, `/room/${crowded.id}`);
  await pressButton("Play as Cyan");
  await pressButton("Leave", 0);
  await pressButton("Yes, leave");
  await button(page, "Play as Cyan").waitFor();

  const hosted = await app.ask("rooms", { game: "tictactoe", seat: 0 });
  await app.ask(`rooms/${hosted.id}/seats`, { nickname: "Cy" });
  await navigate(page, `/room/${hosted.id}#token=${hosted.token}`);
  await page.getByLabel("Who plays O").selectOption("Free the seat");
  await pressButton("Take it");
  await pressButton("Cancel", 0);
  await pressButton("Yes, cancel");

  const { id, token } = await app.ask("rooms", { game: "tictactoe" });
  const other = await app.ask(`rooms/${id}/seats`, { nickname: "Bo" });
  const offer = (kind) => app.ask(`rooms/${id}/actions`, { action: "offer", kind }, other.token);
  await navigate(page, `/room/${id}#token=${token}`);
  await visit.press(cell(page, "b2"));
  await page.getByLabel("Say something").fill("Hello");
  for (const name of ["Send", "Take back", "Withdraw", "Draw", "Withdraw"]) await pressButton(name);
  await offer("draw");
  await pressButton("Decline");
  await offer("draw");
  await pressButton("Accept");
  await pressButton("Rematch");
  await offer("rematch");
  await text(page, "X to move");
  await pressButton("Resign", 0);
  await pressButton("Yes, resign");

  await navigate(page, `/room/${id}`);
  await pressButton("Delete what Anonymous said", 0);
  await pressButton("Delete it");
  await pressButton("Delete", 0);
  await pressButton("Delete it for good");
  await page.waitForURL("/online");
}

async function myGames(visit) {
  const [{ page, press }, pressButton] = [visit, byName(visit)];
  await start(visit, "hexeract");
  await navigate(page, "/mine");
  const remove = () => press(button(page, "Remove The Hexeract").first(), 0);
  await remove();
  await pressButton("Take it off the list", 0);
  await pressButton("Put it back", 0);
  await remove();
  await pressButton("Delete it");
  const { key } = await visit.app.ask("me", {});
  await visit.app.store(key, { "has-link": true });
  await navigate(page, `/device#${key}`);
  await pressButton("Yes, it is mine");
  await page.waitForURL("/mine");

  for (const name of ["Use on another device", "Sign the other devices out"]) await pressButton(name, 0);
  // The page then loads again, which would lose the count of clicks.
  await page.route("**/mine", (route) => route.abort("aborted"), { times: 1 });
  await pressButton("Sign them out");
  await page.goto("/mine");
}

async function log(visit) {
  const [{ app, page, press }, pressButton] = [visit, byName(visit)];
  const version = (count) => page.locator(`.hexeract-log[data-version="${count}"]`).waitFor();
  await navigate(page, "/hexeract/log");
  await pressButton("Start a log");
  await page.getByLabel("Your name").fill("Ada");
  await pressButton("Join", 2);
  await page.getByLabel("Any action").fill("move 011111");
  await pressButton("Do");
  await press(page.getByRole("group", { name: "This month's grant" }).getByRole("button", { name: "Movie" }));
  await version(4);
  await app.ask(`hexeract/logs/${page.url().split("/").at(-1)}/names`, { name: "Bo" }, "a-guest");
  await pressButton("Manage", 0);
  await page.getByLabel("A line for the log").fill("set dimensions=3");
  for (const name of ["Add", "Yes, write it", "Strike line 5", "Restore line 5"]) await pressButton(name);
  await version(7);
  for (const [name, yes] of [
    ["Free bo", "Yes, free it"],
    ["Delete the log", "Yes, delete it"],
  ]) {
    await pressButton(name, 0);
    await pressButton(yes);
  }
  await button(page, "Start a log").waitFor();
}

async function virus(visit) {
  const [{ page, press }, pressButton] = [visit, byName(visit)];
  await navigate(page, "/virus/designer");
  await pressButton("Open Mould", 0);
  await page.getByLabel("Name", { exact: true }).fill("Rex");
  await pressButton("Save");
  for (const name of ["survival on 2", "Row 1, column 1"]) await pressButton(name, 0);
  await pressButton("Save over it");
  for (const name of ["Discard Rex", "Bring it back", "Take up Rex"]) await press(button(page, name).first(), 0);
  await pressButton("Delete Rex");
  await pressButton("Bring it back");
  await pressButton("Delete Rex");
  await pressButton("Play the bot", 2);
  await navigate(page, "/virus/championships");
  await page.getByLabel("The field").selectOption("Only these");
  for (const entrant of (await page.locator(".entrants input").all()).slice(2)) await entrant.uncheck();
  await pressButton("Hold a championship");
  await page.getByRole("link", { name: "Hold another" }).click();
  await pressButton("Delete", 0);
  await pressButton("Yes, delete it");
}

async function calculator(visit) {
  const [{ page }, pressButton] = [visit, byName(visit)];
  const pressWhenReady = async (name, changes) => {
    await page.locator(".exam[data-ready=true]").waitFor();
    await pressButton(name, changes);
  };
  const answer = async (error) => {
    await page.locator(".exam[data-ready=true]").waitFor();
    await page.keyboard.type(String(solve(await question(page)) + error));
    await pressButton("Check");
  };
  await navigate(page, "/calculator/parents");
  await page.getByRole("textbox").fill("Ada");
  await pressButton("Add");
  await page.getByLabel("Questions").fill("1");
  const settings = page.url();
  await pressButton("Save");
  await navigate(page, "/calculator");
  await pressButton("Play");
  await answer(1);
  await pressWhenReady("Next", 0);
  while (await page.locator(".exam-sum").count()) await answer(0);
  await pressWhenReady("Play again");
  await navigate(page, settings.replace("settings", "diary"));
  await pressButton("Delete the diary", 0);
  await pressButton("Delete");
  const family = crypto.randomUUID().replaceAll("-", "");
  await visit.app.ask("calculator/children", { name: "Bo" }, family);
  await navigate(page, `/calculator/family#${family}`);
  await page.waitForURL("/calculator");
  await navigate(page, "/calculator/parents");
  await visit.press(page.getByText("Use on another device"), 0);
  await visit.press(button(page, "Take this family off my list").first(), 0);
  await pressButton("Put it back", 0);
  // The next walk's Play must find one child.
  await visit.press(button(page, "Take this family off my list").first(), 0);
  await navigate(page, settings);
  await pressButton("Remove this child", 0);
  await pressButton("Delete");
  await page.waitForURL(/parents/);
}

/** The studio's commands go over a socket of its own, and are never sent again. */
async function life(visit) {
  const [{ page }, pressButton] = [visit, byName(visit)];
  await navigate(page, "/life");
  for (const name of ["Shelf", "Soup", "Run", "Pause", "Back to the start", "Glider", "Copy", "Clear", "Paste"])
    await pressButton(name, 0);
  for (const name of ["Rule", "Random", "Files"]) await pressButton(name, 0);
  await page.locator("textarea").fill("3o!");
  await pressButton("Paste it in", 0);
  await navigate(page, "/life/line");
  const ruleSwitch = page.locator(".switches button").first();
  const wasOn = await ruleSwitch.getAttribute("aria-checked");
  await visit.press(ruleSwitch, 0);
  assert.notEqual(await ruleSwitch.getAttribute("aria-checked"), wasOn);
  for (const name of ["Random", "Bring it back"]) await pressButton(name, 0);
  await navigate(page, "/life/genetics");
  for (const name of ["New luck", "Roots"]) await pressButton(name, 0);
}

async function lab(visit) {
  const [{ page }, pressButton] = [visit, byName(visit)];
  await navigate(page, "/lab");
  await page.getByLabel("Games").fill("1000000");
  await text(page, /up to [\d,]{9,} games/);
  for (const name of ["Start the study", "Cancel", "Resume", "Cancel"]) await pressButton(name);
  await pressButton("Delete", 0);
  await pressButton("Delete the study");
  await page.waitForURL("/lab");
  const sizes = page.getByLabel(/^Size(, value \d)?$/);
  await sizes.first().waitFor();
  const count = await sizes.count();
  await pressButton("Compare another value of Size", 0);
  assert.equal(await sizes.count(), count + 1);
}

async function workshop(visit) {
  const [{ page, press }, pressButton] = [visit, byName(visit)];
  const untilPly = (ply) => page.locator(`.play-area[data-ply="${ply}"]`).waitFor();
  await navigate(page, "/workshop/from/go");
  await page.getByLabel("You play").selectOption("Every side");
  await pressButton("Start again", 0);
  for (const [control, ply] of [
    [cell(page, "a1"), 1],
    [button(page, "Pass"), 2],
    [button(page, "Undo"), 1],
  ]) {
    await press(control, 0);
    await untilPly(ply);
  }
  await pressButton("Share");
  await pressButton("Close", 0);
  await pressButton("Invite a friend", 2);
  await reach(page, 0);
  await start(visit, "go");
  await pressButton("Pass");
  await reach(page, 1);
}

export const WALKS = { starting, table, games, room, myGames, log, virus, calculator, life, lab, workshop };
