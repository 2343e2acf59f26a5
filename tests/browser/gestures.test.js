// Keys, taps and slow answers. `acting-once.test.js` tries every control by mouse.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  cell,
  centre,
  DEVICES,
  doubleClick,
  hastily,
  holdAnswers,
  navigate,
  PHONE,
  reach,
  settle,
  useApp,
} from "./app.js";

const app = useApp();
const TICKS = "Quadrille record 1\ngame: sparklies\nsize: 3\nticks: 9\nmoves:\n@RBRGRGGGB\nCa1 Cc3 Aa1 Ac3\n";

const moves = async (page) => (await app.tableOf(page)).log.map(({ text }) => text);

async function show(page, table) {
  await navigate(page, `/play/${table.id}`);
  await reach(page, table.log.length);
  return table.log.length;
}

test("a double tap passes for nobody else, and only claims a free cell", async (t) => {
  const page = await app.visit(t, "/", PHONE);
  for (const gap of [50, 150]) {
    const ply = await show(page, await app.ask("tables/load", TICKS));
    await doubleClick(button(page, "Pass"), gap, { isTouch: true });
    await settle(page);
    assert.deepEqual((await moves(page)).slice(ply), ["D-"]);
    await show(page, await app.ask("tables", { game: "sparklies" }));
    await doubleClick(cell(page, "e5"), gap, { isTouch: true });
    await settle(page);
    assert.deepEqual([(await moves(page)).slice(1), await page.locator(".picker.open").count()], [["Ce5"], 0]);
  }
});

test("a key that is held acts once", async (t) => {
  const page = await app.visit(t, "/");
  for (const key of ["e", "Enter", " "]) {
    const ply = await show(page, await app.ask("tables/load", TICKS));
    await button(page, "Pass").focus();
    await hastily(page, async () => {
      for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down(key);
      await page.keyboard.up(key);
    });
    await reach(page, ply + 1);
    await settle(page);
    assert.deepEqual((await moves(page)).slice(ply), ["D-"], key);
  }
});

for (const [device, settings] of DEVICES)
  test(`on ${device}, the buttons that step through a game repeat, and stay under the pointer`, async (t) => {
    const page = await app.visit(t, "/", settings);
    const ply = await show(page, await app.ask("tables/load", TICKS));
    await button(page, "Step back").click({ trial: true });
    const [, y] = await centre(button(page, "Step back"));
    await button(page, "Step back").click();
    await reach(page, ply - 1);
    assert.ok(Math.abs((await centre(button(page, "Step back")))[1] - y) < 2);
    await doubleClick(button(page, "Step back"), 50);
    await reach(page, ply - 3);
  });

test("a slow answer is shown as waiting, and pressing again meanwhile does nothing", async (t) => {
  const page = await app.visit(t, "/");
  const ply = await show(page, await app.ask("tables/load", TICKS));
  const [release, notice] = [await holdAnswers(page, "**/actions"), page.getByText("Waiting for the server")];
  await hastily(page, async () => {
    await button(page, "Pass").click();
    await notice.waitFor();
    await button(page, "Pass").click();
  });
  release();
  await notice.waitFor({ state: "hidden" });
  await settle(page);
  assert.deepEqual((await moves(page)).slice(ply), ["D-"]);
});

test("a move that is made offline says that it is waiting, and is played once the connection is back", async (t) => {
  const page = await app.visit(t, "/");
  await show(page, await app.ask("tables", { game: "tictactoe" }));
  await page.context().setOffline(true);
  await cell(page, "b2").click();
  await page.getByText("You are offline").waitFor();
  await page.context().setOffline(false);
  await reach(page, 1);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("keys do not reach the game behind a dialog, even after a click on a practice board", async (t) => {
  const page = await app.visit(t, "/");
  const ply = await show(page, await app.ask("tables/load", TICKS));
  await button(page, "Rules").click();
  await page.getByRole("dialog").getByRole("gridcell").first().click();
  for (const key of ["e", "Control+z", "ArrowLeft"]) await page.keyboard.press(key);
  await settle(page);
  assert.deepEqual(
    [(await moves(page)).length, await page.locator(".table").getAttribute("data-ply")],
    [ply, `${ply}`],
  );
});

test("an arrow key on a seat's menu changes nobody, and taking a guest's seat asks first", async (t) => {
  const page = await app.visit(t, "/");
  const pressArrow = async () => {
    await page.getByLabel("Who plays O").press("ArrowDown");
    await page.keyboard.press("Escape");
    await settle(page);
  };
  await show(page, await app.ask("tables", { game: "tictactoe" }));
  await pressArrow();
  assert.deepEqual((await app.tableOf(page)).players, [null, null]);

  const { id, token } = await app.ask("rooms", { game: "tictactoe" });
  await app.ask(`rooms/${id}/seats`, { nickname: "Bo" });
  await navigate(page, `/room/${id}#token=${token}`);
  await pressArrow();
  assert.equal(await page.getByRole("dialog").count(), 0);
  await page.getByLabel("Who plays O").selectOption("Free the seat");
  await page.getByRole("dialog", { name: "Take the seat from Bo?" }).waitFor();
  assert.equal((await app.ask(`rooms/${id}`)).players[1].nickname, "Bo");
  await button(page, "Take it").click();
  await page.getByText("The O seat is free").waitFor();
});

test("a log's line is written once, when every answer is lost and the player tries again", async (t) => {
  const page = await app.visit(t, "/hexeract/log");
  await button(page, "Start a log").click();
  await page.getByLabel("Your name").fill("Ada");
  await button(page, "Join").click();
  await page.getByLabel("Any action").fill("grant movie ada");
  await page.route(/\/lines/, (route) => route.fetch().then(() => route.abort()));
  await button(page, "Do").click();
  await page.getByRole("alert").getByText("did not answer").waitFor();
  await page.unroute(/\/lines/);
  await button(page, "Do").click();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await settle(page);
  const log = await (await fetch(page.url().replace("/hexeract/log", "/api/hexeract/logs").concat("/lines"))).text();
  assert.equal(log.match(/grant movie/g).length, 1);
});

test("a late answer does not take a person away from the screen that they have gone to", async (t) => {
  const page = await app.visit(t, "/new/tictactoe");
  const release = await holdAnswers(page, "**/api/tables");
  await button(page, "Start").click();
  await page.getByRole("link", { name: "My games" }).click();
  await page.getByText("There are none yet").waitFor();
  release();
  await settle(page);
  assert.equal(page.url(), `${app.address}/mine`);
});
