// One person's things, across addresses, devices and cleared storage.

import assert from "node:assert/strict";
import { test } from "node:test";
import jsQR from "jsqr";
import { button, cell, inspect, navigate, PHONE, reach, untilSaved, useApp } from "./app.js";
import { finish, ready } from "./calculator.js";

const app = useApp();

const link = (page, name) => page.getByRole("main").getByRole("link", { name });
const field = (page, label) => page.getByLabel(label, { exact: true }).inputValue();

async function startGame(page, title = "Tic Tac Toe") {
  await navigate(page, "/");
  await button(page.getByRole("region", { name: title }), "Play a friend here").click();
  await page.locator(".table").waitFor();
}

async function addChild(page, name) {
  await navigate(page, "/calculator/parents");
  await page.getByRole("textbox").last().fill(name);
  await button(page, "Add").click();
  await page.waitForURL(/settings/);
  return page.url().split("/").at(-1);
}

async function startLog(page, title) {
  await navigate(page, "/hexeract/log");
  await page.getByLabel("Title").fill(title);
  await button(page, "Start a log").click();
  await button(page, "Manage").waitFor();
  return new URL(page.url()).pathname;
}

async function deviceLink(page) {
  await navigate(page, "/mine");
  await button(page, "Use on another device").click();
  const address = await field(page, "Your link");
  await untilSaved(page);
  return address;
}

async function scan(page) {
  await page.locator('.qr-code path:not([d=""])').waitFor();
  const picture = (await page.locator(".qr-code").screenshot()).toString("base64");
  const { pixels, width, height } = await page.evaluate(async (picture) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(picture), (char) => char.charCodeAt(0))]));
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return { pixels: canvas.getImageData(0, 0, width, height).data, width, height };
  }, picture);
  return jsQR(pixels, width, height, { inversionAttempts: "dontInvert" })?.data;
}

test("a link that another device can reach has a QR code", async (t) => {
  const page = await app.visit(t, "/", { ...PHONE, colorScheme: "dark" });
  await page.route("**/api/me", async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), network: ["https://games.example"] } }),
  );
  await page.reload();
  const address = await deviceLink(page);
  assert.match(address, /^https:\/\/games\.example\//);
  assert.equal(await scan(page), address);
  await inspect(page, "the link for another device");
});

test("a link joins two devices, which lose nothing, and it can be withdrawn", async (t) => {
  const [desk, phone] = [await app.visit(t, "/"), await app.visit(t, "/", { ...PHONE, colorScheme: "dark" })];
  for (const [page, game, name] of [
    [desk, "Tic Tac Toe", "Ada"],
    [phone, "Sparklies", "Bo"],
  ]) {
    await startGame(page, game);
    await addChild(page, name);
    await navigate(page, "/virus/designer");
    await page.getByLabel("Name", { exact: true }).fill(`${name}'s virus`);
    await button(page, "Save").click();
    await button(page, `Open ${name}'s virus`).waitFor();
  }
  const address = await deviceLink(phone);
  await phone.getByText("works on this computer only").waitFor();
  assert.equal(await phone.locator(".qr-code").count(), 0);

  await desk.goto(address.slice(0, -1));
  await button(desk, "Yes, it is mine").click();
  await desk.getByRole("alert").getByText("cut off").waitFor();
  await desk.goto(address);
  await button(desk, "Yes, it is mine").click();
  await desk.waitForURL("/mine");
  for (const page of [desk, phone]) {
    await navigate(page, "/mine");
    for (const game of ["Tic Tac Toe", "Sparklies"]) await link(page, game).waitFor();
    await navigate(page, "/virus/designer");
    for (const name of ["Ada", "Bo"]) await button(page, `Open ${name}'s virus`).waitFor();
    for (const name of ["Ada", "Bo"]) {
      await navigate(page, "/calculator/parents");
      await page.getByRole("region", { name }).getByRole("link", { name: "Diary" }).click();
      await page.getByRole("heading", { name }).waitFor();
    }
  }

  await deviceLink(phone);
  await button(phone, "Sign the other devices out").click();
  await Promise.all([phone.waitForEvent("load"), button(phone, "Sign them out").click()]);
  await link(phone, "Tic Tac Toe").waitFor();
  await desk.goto(address);
  await button(desk, "Yes, it is mine").click();
  await desk.getByRole("alert").getByText("withdrawn").waitFor();
  await navigate(desk, "/mine");
  await desk.getByText("There are none yet").waitFor();
});

test("a family's link hands on the family alone, and replaces none", async (t) => {
  const [mother, aunt] = [await app.visit(t, "/"), await app.visit(t, "/")];
  await startGame(mother);
  await addChild(mother, "Ada");
  await addChild(aunt, "Bo");
  await navigate(mother, "/calculator/parents");
  await mother.getByText("Use on another device").click();
  await aunt.goto(await field(mother, "Your family's link"));
  await aunt.waitForURL("/calculator");
  await navigate(aunt, "/calculator/parents");
  for (const name of ["Ada", "Bo"]) await aunt.getByRole("region", { name }).waitFor();
  await aunt.getByText("Use on another device").click();
  await button(aunt, "Take this family off my list").first().click();
  await aunt.getByRole("region", { name: "Ada" }).waitFor({ state: "detached" });
  await button(aunt, "Put it back").click();
  await aunt.getByRole("region", { name: "Ada" }).waitFor();
  await navigate(aunt, "/mine");
  await aunt.getByText("There are none yet").waitFor();
});

test("a keeper who opens a player's link, or a cut-off copy of their own, still keeps the log", async (t) => {
  const keeper = await app.visit(t, "/");
  const path = await startLog(keeper, "Our log");
  const player = await app.visit(t, path);
  await player.getByLabel("Your name").fill("Bo");
  await button(player, "Join").click();
  await player.getByLabel("Any action").waitFor();
  const links = [];
  for (const page of [keeper, player]) {
    await button(page, "Share").click();
    links.push(await field(page, "Your own link"));
  }
  await navigate(keeper, links[0].slice(0, -3));
  await keeper.getByRole("alert").getByText("cut off").waitFor();
  await button(keeper, "Manage").waitFor();
  await navigate(keeper, links[1]);
  await keeper.getByLabel("Any action").or(keeper.getByLabel("Acting for")).first().waitFor();
  await keeper.reload();
  await button(keeper, "Manage").waitFor();
  for (const [page, role] of [
    [keeper, /Our log.*You keep it/],
    [player, /Our log.*As Bo/i],
  ]) {
    await navigate(page, "/mine");
    await link(page, role).waitFor();
  }
});

test("a write that fails is reported, and waits in the browser until the server takes it", async (t) => {
  const page = await app.visit(t, "/");
  const full = { error: "the disk is full", cause: "the disk is full" };
  await page.route("**/me/values", (route) => route.fulfill({ status: 503, json: full }));
  await startGame(page);
  await page.getByText("not saved yet: the disk is full").waitFor();
  await page.unroute("**/me/values");
  await page.goto("/mine");
  await untilSaved(page);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await link(page, "Tic Tac Toe").waitFor();
});

test("a value of over 1 MiB is reported, and holds up no other", async (t) => {
  const page = await app.visit(t, "/mine");
  await page.getByText("There are none yet").waitFor();
  const key = await page.evaluate(async () => {
    const { writeStored } = await import("/parts/storage.js");
    writeStored("over", "x".repeat(1 << 20));
    writeStored("under", "x".repeat((1 << 20) - 100));
    return JSON.parse(localStorage["quadrille:key"]);
  });
  await page.getByText("over the limit of 1 MiB").waitFor();
  assert.deepEqual(Object.keys((await app.ask("me", { key })).stored.values), ["under"]);
});

// This one is last, since it moves the server.
test("a diary and an unfinished game outlive cleared storage, and a new host name, port and listen address", async (t) => {
  const page = await app.visit(t, app.lab);
  await startGame(page);
  await cell(page, "b2").click();
  await reach(page, 1);
  const child = await addChild(page, "Ada");
  await page.getByLabel("Questions").fill("1");
  await button(page, "Save").click();
  await page.waitForURL(/parents/);
  await navigate(page, "/calculator");
  await button(page, "Play").click();
  await ready(page);
  await finish(page);
  await page.locator(".medal").waitFor();
  await untilSaved(page);

  const findsAll = async (page, address) => {
    await page.goto(address);
    await link(page, /Tic Tac Toe.*O to move/).waitFor();
    assert.equal(page.url(), address.split("#")[0]);
    await navigate(page, `/calculator/diary/${child}`);
    await page.getByRole("heading", { name: "Ada" }).waitFor();
    assert.equal(await page.locator(".diary tbody tr").count(), 1);
  };
  const moveTo = async (listen) => {
    await app.killServer();
    await app.startServer(listen);
  };
  await page.evaluate(() => localStorage.clear());
  await findsAll(page, `${app.address}/mine`);
  await findsAll(page, `${app.address.replace("127.0.0.1", "localhost")}/mine?kept=yes`);
  await moveTo("0.0.0.0:0");
  for (const origin of [app.address, ...app.network.slice(0, 1)]) await findsAll(page, `${origin}/mine`);

  // Another browser on this computer is somebody else, until it opens the host's link.
  const other = await app.visit(t, `${app.address.replace("127.0.0.1", "localhost")}/mine`);
  await other.getByText("There are none yet").waitFor();
  await moveTo("127.0.0.2:0");
  await findsAll(other, app.lab.replace("/lab", "/mine"));
});
