// Online play, with each person in a browser profile of their own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, PHONE, reach, runClockUntil, useApp } from "./app.js";

const app = useApp();

const statusOf = (page, text) => page.locator(".status [role=status]").getByText(text, { exact: true });
const status = (page, text) => statusOf(page, text).waitFor();
const titled = (page, title) => page.waitForFunction((title) => document.title === title, title);
const link = (page, name) => page.getByRole("link", { name, exact: true });
const roomOf = (page) => app.ask(`rooms/${new URL(page.url()).pathname.split("/")[2]}`);

async function say(page, text) {
  await page.getByLabel("Say something").fill(text);
  await button(page, "Send").click();
}

/** Two pages, each holding a seat of a new room. */
async function seatTwo(t, room, settings) {
  const first = await app.ask("rooms", room);
  const second = await app.ask(`rooms/${first.id}/seats`, {});
  const pages = [];
  for (const { id, token } of [first, second]) pages.push(await app.visit(t, `/room/${id}#token=${token}`, settings));
  for (const page of pages) await page.getByText("(you)").waitFor();
  return pages;
}

/** Makes the first legal move by mouse, on the mover's page, and waits until everybody sees it. */
async function playFirstMove(players, everybody) {
  const { frame, log } = await roomOf(players[0]);
  const [page, move] = [players[frame.to_move], frame.legal[0]];
  await status(page, "Your move");
  const [, step, name, colour] = move.match(/^(.)([a-z]\d+)(.?)$/);
  await cell(page, name).click();
  if (step === "D") await page.keyboard.press(colour.toLowerCase());
  for (const viewer of everybody) await reach(viewer, log.length + 1);
}

test("two players and a spectator play a game with ticks to its end, across a restart of the server", async (t) => {
  const black = await app.visit(t, "/new/sparklies/online?size=3&ticks=3");
  await black.getByLabel("You play").selectOption("Black");
  await black.getByLabel("Clock").selectOption("10 minutes + 5 s a turn");
  await button(black, "Open the room").click();
  const invitation = await black.getByLabel("Link to send a friend", { exact: true }).inputValue();
  const white = await app.visit(t, invitation, PHONE);
  await button(white, "Play as White").click();
  const spectator = await app.visit(t, invitation);
  await black.getByText("Watching: Anonymous").waitFor();
  const [players, everybody] = [
    [black, white],
    [black, white, spectator],
  ];
  for (let moves = 0; moves < 7; moves++) await playFirstMove(players, everybody);
  await say(white, "Back in a moment");
  await spectator.getByRole("log").getByText("Back in a moment").waitFor();

  await app.killServer();
  for (const page of everybody) await page.getByText("The connection is lost").waitFor();
  await say(black, "Said while it was down");
  await app.startServer();
  await spectator.getByRole("log").getByText("Said while it was down").waitFor();
  while (!(await roomOf(black)).outcome) await playFirstMove(players, everybody);

  const { outcome, chat } = await roomOf(black);
  assert.equal(chat.filter(({ nickname }) => nickname).length, 2);
  const boards = await Promise.all(everybody.map((page) => page.getByRole("grid").ariaSnapshot()));
  assert.deepEqual(boards, [boards[0], boards[0], boards[0]]);
  if (outcome.winners.length === 1) await status(players[outcome.winners[0]], "You win");
  await spectator.getByText(/^(Black|White) wins$|^Black and White draw$/).waitFor();
});

test("one click invites a friend, and nobody but the mover can move", async (t) => {
  const host = await app.visit(t, "/");
  await button(host.getByRole("region", { name: "Tic Tac Toe" }), "Invite a friend").click();
  await titled(host, "Your move · Tic Tac Toe · Quadrille");
  const guest = await app.visit(t, host.url());
  await cell(guest, "a1").click();
  await button(guest, "Play as O").click();
  await guest.getByText("(you)").waitFor();
  await cell(guest, "a2").click();
  await cell(host, "b2").click();
  await titled(guest, "Your move · Tic Tac Toe · Quadrille");
  await titled(host, "O to move · Tic Tac Toe · Quadrille");
  assert.deepEqual((await roomOf(host)).log, [{ seat: 0, text: "b2" }]);
  await guest.goto("about:blank");
  await host.getByRole("img", { name: "Not connected" }).waitFor();
});

test("a move whose answer is lost is sent again, and counts once", async (t) => {
  const [black, white] = await seatTwo(t, { game: "sparklies" });
  let sent = 0;
  await black.routeWebSocket(/socket$/, (socket) => {
    const server = socket.connectToServer();
    let isCut = false;
    socket.onMessage((message) => {
      isCut = message.includes("Ce5") && ++sent === 1;
      server.send(message);
    });
    server.onMessage((message) => (isCut ? message.includes('"done"') && socket.close() : socket.send(message)));
  });
  await black.reload();
  await cell(black, "e5").click();
  await reach(black, 2);
  await cell(black, "e5").click();
  await black.keyboard.press("r");
  await reach(white, 4);
  assert.deepEqual([sent, (await roomOf(black)).log.slice(1).map(({ text }) => text)], [2, ["Ce5", "Ae5", "De5R"]]);
  assert.equal(await black.getByRole("alert").count(), 0);
});

test("a click made behind a lost connection is not played after the opponent has moved", async (t) => {
  const [first, second] = await seatTwo(t, { game: "tictactoe" });
  const sockets = [];
  let isCut = false;
  await first.routeWebSocket(/socket$/, (socket) => {
    sockets.push(socket);
    socket.connectToServer().onMessage((message) => isCut || socket.send(message));
  });
  await first.reload();
  await status(first, "Your move");
  isCut = true;
  await cell(first, "b2").click();
  await cell(first, "c3").click();
  await status(second, "Your move");
  await cell(second, "a1").click();
  await reach(second, 2);
  isCut = false;
  await sockets.at(-1).close();
  await reach(first, 2);
  await cell(first, "a3").click();
  await reach(second, 3);
  assert.equal((await roomOf(first)).log[2].text, "a3");
});

test("after a sleep, a page whose socket died in silence catches up by itself", async (t) => {
  const [first, second] = await seatTwo(t, { game: "tictactoe" });
  let [sockets, isAsleep] = [0, false];
  await second.routeWebSocket(/socket$/, (socket) => {
    const isFirst = ++sockets === 1;
    socket.connectToServer().onMessage((message) => (isAsleep && isFirst) || socket.send(message));
  });
  await second.clock.install();
  await second.reload();
  await status(second, "X to move");
  isAsleep = true;
  await cell(first, "b2").click();
  await reach(first, 1);
  await second.clock.setSystemTime(Date.now() + 3_600_000);
  await runClockUntil(second, statusOf(second, "Your move"), 200);
  assert.equal(sockets, 2);
});

test("friends meet by name, and a listed room is found by anybody", async (t) => {
  const [first, second] = [await app.visit(t, "/online"), await app.visit(t, "/online")];
  for (const [page, name] of [
    [first, "Pink Elephant v1.2"],
    [second, "pink elephant V1.2"],
  ]) {
    await page.getByRole("textbox").fill(name);
    await button(page, "Go").click();
    await page.getByText("so you are first").waitFor();
    await link(page, "Risk It").click();
  }
  await first.getByLabel("List it").check();
  await button(first, "Open the room").click();
  await first.locator(".room").waitFor();
  await button(second, "Open the room").click();
  await link(second, "Join it").click();
  await second.locator(".room").waitFor();
  assert.equal(second.url(), first.url());

  await second.goto("/online");
  await second.getByRole("link", { name: /Risk It.*are free.*pink elephant/ }).waitFor();
  await second.getByRole("textbox").fill(" PINK elephant v1.2");
  await button(second, "Go").click();
  await second.waitForURL(first.url());
});

test("markup in a name or in chat stays text", async (t) => {
  const markup = '<img src=x onerror="go()">';
  const [first, second] = await seatTwo(t, { game: "tictactoe", nickname: markup, name: `<b>${markup}`, listed: true });
  await second.getByLabel("Your name").fill("<b>Bo</b>");
  await say(second, `${markup}</p><script>go()</script>`);
  await first.getByRole("log").getByText(`O <b>Bo</b> ${markup}</p><script>go()</script>`).waitFor();
  const injected = "main :is(img, b, script)";
  assert.equal(await first.locator(injected).count(), 0);
  await button(second, "Leave").click();
  await button(second, "Yes, leave").click();
  await button(second, "Play as O").waitFor();
  await second.goto("/online");
  await second.getByText(`with ${markup}`).waitFor();
  assert.equal(await second.locator(injected).count(), 0);
});

test("a takeback, a draw, a rematch and a resignation", async (t) => {
  const [first, second] = await seatTwo(t, { game: "tictactoe" });
  await cell(first, "b2").click();
  await button(first, "Take back").click();
  await second.getByText("X asks to take back b2.").waitFor();
  await button(second, "Accept").click();
  await reach(first, 0);
  await button(second, "Draw").click();
  await button(first, "Decline").click();
  await second.getByText("X declines the offer of a draw").waitFor();
  await button(first, "Draw").click();
  await button(second, "Accept").click();
  await status(first, "X and O draw by agreement");

  await button(first, "Rematch").click();
  await button(second, "Accept").click();
  await status(second, "Your move");
  await status(first, "X to move");
  await button(first, "Resign").click();
  await button(first, "Yes, resign").click();
  await status(second, "You win by resignation");
});

test("my games says whose move it is, and a private link carries the seat to another device", async (t) => {
  const [first, second] = await seatTwo(t, { game: "tictactoe", nickname: "Ann" });
  assert.ok(!second.url().includes("token"));
  await cell(first, "b2").click();
  await status(second, "Your move");
  await button(second, "Share").click();
  const phone = await app.visit(t, await second.getByLabel("Private link", { exact: true }).inputValue(), PHONE);
  await status(phone, "Your move");
  await phone.goto(`${phone.url()}?at=0#token=wrong`);
  await status(phone, "An earlier position");
  await phone.getByText("holds no seat here").waitFor();

  await phone.goto("/mine");
  await titled(phone, "(1) My games · Quadrille");
  await phone.getByRole("link", { name: /Tic Tac Toe.*with Ann.*Your move/ }).tap();
  await cell(phone, "a1").tap();
  await reach(second, 2);
});

test("the opponent's last turn is replayed on arrival", async (t) => {
  const black = await app.ask("rooms", { game: "sparklies" });
  const { id, token } = await app.ask(`rooms/${black.id}/seats`, {});
  await app.ask(`rooms/${id}/actions`, { action: "play", version: 1, moves: "Ce5 Ae5 D-" }, black.token);
  const page = await app.visit(t, "/icon.svg", { reducedMotion: "no-preference" });
  await page.addInitScript(() => {
    window.plies = new Set();
    const note = () => window.plies.add(document.querySelector(".table")?.dataset.ply);
    new MutationObserver(note).observe(document, { subtree: true, attributes: true, childList: true });
  });
  await page.clock.install();
  await page.goto(`/room/${id}#token=${token}`);
  await runClockUntil(page, statusOf(page, "Your move"), 200);
  assert.deepEqual(await page.evaluate(() => [...window.plies].filter(Boolean)), ["1", "2", "3", "4"]);
});

test("history can be read while the game goes on, and any position forked", async (t) => {
  const [first, second] = await seatTwo(t, { game: "tictactoe" });
  await cell(first, "b2").click();
  await status(second, "Your move");
  await cell(second, "a1").click();
  await reach(second, 2);
  await button(second, "Step back").click();
  await reach(second, 1);
  await status(first, "Your move");
  await cell(first, "c3").click();
  await button(second, "c3").waitFor();
  await status(second, "An earlier position");

  const [fork] = await Promise.all([second.context().waitForEvent("page"), link(second, "What if?").click()]);
  await cell(fork, "a2").click();
  await reach(fork, 2);
  assert.deepEqual(
    (await app.tableOf(fork)).log.map(({ text }) => text),
    ["b2", "a2"],
  );
  await button(second, "Back to the game").click();
  await reach(second, 3);
});

test("the host can seat a bot, and a clock that runs out ends the game", async (t) => {
  const { id, token } = await app.ask("rooms", { game: "tictactoe", clock: { seconds: 1 } });
  const page = await app.visit(t, `/room/${id}#token=${token}`);
  await cell(page, "b2").click();
  await page.getByLabel("Who plays O").selectOption({ index: 1 });
  await status(page, "O wins on time");
  assert.equal(await page.getByRole("timer", { name: "X's clock" }).textContent(), "0:00");
});

test("Proximity can be played in a room, with flags but no hints", async (t) => {
  const { id, token } = await app.ask("rooms", { game: "proximity" });
  const [player, spectator] = [
    await app.visit(t, `/room/${id}#token=${token}`, PHONE),
    await app.visit(t, `/room/${id}`),
  ];
  await button(player, "Flag").tap();
  await cell(player, "a1").tap();
  await spectator.getByRole("img", { name: "9 mines left" }).waitFor();
  assert.ok(await spectator.locator(".cell.latest").isVisible());
  assert.equal(await button(player, "Hint").count(), 0);
});

test("a player who is knocked out is told so and holds up no take-back, which says who is awaited", async (t) => {
  const options = { starts: "a1 a2 h8 h1", growth: 5, units: 1, surrender: 1 };
  const [first, out] = await seatTwo(t, { game: "riskit", options });
  const { id } = (await roomOf(first)).setup;
  const others = [await app.ask(`rooms/${id}/seats`, {}), await app.ask(`rooms/${id}/seats`, {})];
  for (const name of ["a1", "a2"]) await cell(first, name).click();
  await status(out, "You are out. Yellow to move");
  await button(first, "Take back").click();
  for (const [index, awaited] of ["Yellow and Green", "Green"].entries()) {
    await first.getByText(`You ask to take back a1-a2. Waiting for ${awaited}.`).waitFor();
    const { offer } = await roomOf(first);
    await app.ask(`rooms/${id}/actions`, { action: "accept", offer: offer.number }, others[index].token);
  }
  await status(out, "Pink to move");
});

test("leaving and sitting again does not refill the clock", async (t) => {
  const host = await app.ask("rooms", { game: "tictactoe", clock: { seconds: 600 } });
  const page = await app.visit(t, `/room/${host.id}`);
  await button(page, "Play as O").click();
  await page.getByText("(you)").waitFor();
  await app.ask(`rooms/${host.id}/actions`, { action: "play", version: 1, moves: "b2" }, host.token);
  await page
    .getByRole("timer", { name: "O's clock" })
    .getByText(/^9:5[0-8]$/)
    .waitFor();
  await button(page, "Leave").click();
  await button(page, "Yes, leave").click();
  await button(page, "Play as O").waitFor();
  await page.reload();
  await Promise.all([page.waitForResponse(/seats$/), button(page, "Play as O").click()]);
  assert.ok((await roomOf(page)).clocks.milliseconds[1] < 598_000);
});
