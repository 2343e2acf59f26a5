// A real server and a real browser, shared by the tests of one file.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { setTimeout } from "node:timers/promises";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DEVICES = [
  ["a desktop in the light", DESKTOP],
  ["a phone in the dark", { ...PHONE, colorScheme: "dark" }],
];

export const PROGRAM = resolve(
  import.meta.dirname,
  "../..",
  process.env.CARGO_TARGET_DIR ?? "target",
  `${process.env.QUADRILLE_PROFILE ?? "debug"}/quadrille`,
);

/** How long any wait for a condition may take. */
const TIMEOUT = 20_000;

export const dataFile = (name) => join(import.meta.dirname, "../data", name);

function findChromium() {
  // The headless shell comes first. It builds no browser window for each profile, and so uses half the CPU time.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  const found = process.env.CHROMIUM ?? [...onPath, mac].find(existsSync);
  assert(
    found,
    "These tests need Chromium on PATH, or named by CHROMIUM. Debian's package is chromium-headless-shell.",
  );
  return found;
}

/** Runs in the page, and keeps `window.pendingFetches` up to date. */
function countFetches() {
  const { fetch } = window;
  window.pendingFetches = 0;
  window.fetch = (...args) => {
    window.pendingFetches++;
    return fetch(...args).finally(() => window.pendingFetches--);
  };
}

/**
 * Runs in the page. A script presses faster than a person, and the app would take two presses in one place for a double
 * click. So each is made a gesture of its own, by a press of Shift before it, unless `window.isHasty` is set.
 */
function separateGestures() {
  const separate = (event) =>
    event.isTrusted && !window.isHasty && dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" }));
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, separate, { capture: true });
}

/** Runs in the page. Waits until no request has been pending for three frames, which lets effects start theirs. */
async function untilLoaded() {
  for (let quiet = 0; quiet < 3; quiet = window.pendingFetches ? 0 : quiet + 1)
    await new Promise(requestAnimationFrame);
}

export class App {
  #data = mkdtempSync(join(tmpdir(), "quadrille-"));
  #server;
  #browser;
  #flags;

  /** `data` is a folder in `tests/data` to start from. */
  constructor(flags = [], data = undefined) {
    this.#flags = flags;
    if (data) cpSync(dataFile(data), this.#data, { recursive: true });
  }

  async start() {
    await this.startServer();
    const args = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
    this.#browser = await chromium.launch({ executablePath: findChromium(), args });
  }

  /** A restarted server keeps its address, unless another is given. */
  async startServer(listen = this.address ? new URL(this.address).host : "127.0.0.1:0") {
    const args = ["serve", "--json", "--no-open", "--log", "warn", "--listen", listen, "--data", this.#data];
    this.#server = spawn(PROGRAM, [...args, ...this.#flags], { stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(this.#server.stdout)) {
      ({ address: this.address, lab: this.lab, network: this.network } = JSON.parse(line));
      return;
    }
    assert.fail(`${PROGRAM} did not start`);
  }

  async killServer() {
    if (this.#server.kill("SIGKILL")) await once(this.#server, "exit");
  }

  async stop() {
    await this.#browser?.close();
    await this.killServer();
    rmSync(this.#data, { recursive: true });
  }

  /** Opens a page in a new browser profile. Script errors and policy violations are collected in `page.errors`. */
  async open(path, settings = {}) {
    const defaults = { ...DESKTOP, baseURL: this.address, reducedMotion: "reduce" };
    const page = await (await this.#browser.newContext({ ...defaults, ...settings })).newPage();
    page.setDefaultTimeout(TIMEOUT);
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error.stack));
    page.on("console", (message) => {
      const isRefusal = /^(Failed to load resource|WebSocket connection to)/.test(message.text());
      if (message.type() === "error" && !isRefusal) page.errors.push(message.text());
    });
    await page.addInitScript(countFetches);
    await page.addInitScript(separateGestures);
    await page.goto(path);
    return page;
  }

  /** Those with pages of their own, and then these games of the library, which all share one. */
  async gamesWithPages(library = []) {
    const games = await this.ask("games");
    return games.filter(({ name, has_common_page }) => !has_common_page || library.includes(name));
  }

  /** Calls the server's API directly: a POST if there is a body, and otherwise a GET. */
  async ask(path, body, token = "") {
    const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
    const json = { headers, body: JSON.stringify(body) };
    const request = body === undefined ? {} : { method: "POST", ...(typeof body === "string" ? { body } : json) };
    const response = await fetch(`${this.address}/api/${path}`, request);
    assert(response.ok, await response.clone().text());
    return response.json();
  }

  /** Writes values of the person who has `key`. */
  async store(key, values) {
    const headers = { "content-type": "application/json", authorization: `Bearer ${key}` };
    const request = { method: "PATCH", headers, body: JSON.stringify(values) };
    assert((await fetch(`${this.address}/api/me/values`, request)).ok);
  }

  /** The host is one person in every browser, so one test's draft of a study would greet the next. */
  async clearLabForm() {
    const { key } = await this.ask("me", { host: this.lab.split("#host=")[1] });
    await this.store(key, { studies: null });
  }

  /** Fetches the table that a page is showing. */
  tableOf(page) {
    return this.ask(`tables/${new URL(page.url()).pathname.split("/")[2]}`);
  }
}

/** Starts an app for this file's tests. Its `visit` opens a page, and fails the test if that page reports an error. */
export function useApp(flags, data) {
  const app = new App(flags, data);
  before(() => app.start());
  after(() => app.stop());
  app.visit = async (test, path, settings) => {
    const page = await app.open(path, settings);
    test.after(async () => {
      await page.context().close();
      assert.deepEqual(page.errors, []);
    });
    return page;
  };
  return app;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const cell = (page, name) => page.locator(`[role=gridcell][data-cell=${name}]`);

/** Waits until the board shows this ply. */
export const reach = (page, ply) => page.locator(`.table[data-ply="${ply}"]`).waitFor();

/** Goes to an address as a link in the app does. This is much quicker than loading all of the app's modules again. */
export async function navigate(page, address) {
  await page.locator("main").waitFor({ state: "attached" });
  await page.evaluate(async (address) => {
    const old = document.querySelector("main");
    (await import("/parts/router.js")).navigate(address);
    while (old.isConnected) await new Promise(requestAnimationFrame);
  }, address);
}

/** Runs the page's timers ahead of real time until `locator` is visible. Call `page.clock.install()` first. */
export async function runClockUntil(page, locator, step = 500) {
  const deadline = performance.now() + TIMEOUT;
  while (!(await locator.isVisible())) {
    assert(performance.now() < deadline, `${locator} did not appear`);
    await page.clock.runFor(step);
  }
}

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Lets the presses that `work` makes reach the app as fast as they come. */
export async function hastily(page, work) {
  await page.keyboard.press("Shift");
  await page.evaluate(() => Object.assign(window, { isHasty: true }).isHasty);
  await work();
  await page.evaluate(() => delete window.isHasty);
}

/** Presses twice in one place. The events carry their own times, so a busy machine cannot stretch the gap. */
export async function doubleClick(locator, gap, { isTouch = false } = {}) {
  await locator.click({ trial: true });
  const [page, [x, y]] = [locator.page(), await centre(locator)];
  const input = await page.context().newCDPSession(page);
  await hastily(page, async () => {
    const start = Date.now();
    for (const [index, delay] of [0, gap].entries()) {
      await setTimeout(start + delay - Date.now());
      const timestamp = (start + delay) / 1000;
      const click = { x, y, timestamp, button: "left", clickCount: index + 1 };
      if (isTouch) {
        // A second tap seldom lands on the first.
        await input.send("Input.dispatchTouchEvent", {
          type: "touchStart",
          timestamp,
          touchPoints: [{ x: x + 5 * index, y }],
        });
        await input.send("Input.dispatchTouchEvent", { type: "touchEnd", timestamp, touchPoints: [] });
      } else
        for (const type of ["mousePressed", "mouseReleased"])
          await input.send("Input.dispatchMouseEvent", { type, ...click });
    }
  });
  await input.detach();
}

/** Holds back the requests that match, until the function that it returns is called. */
export async function holdAnswers(page, pattern) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

/** Waits until the page has no request left to make. */
export const settle = (page) => page.evaluate(untilLoaded);

/** Waits until the server has all of the person's values. */
export const untilSaved = (page) =>
  page.waitForFunction(() => !Object.keys(localStorage).some((key) => /unsent/.test(key)));

export async function drag(page, from, to) {
  await page.mouse.move(...(await centre(from)));
  await page.mouse.down();
  await page.mouse.move(...(await centre(to)), { steps: 8 });
  await page.mouse.up();
}

export const namesOf = (locator) => locator.evaluateAll((cells) => cells.map((cell) => cell.dataset.cell).sort());

/** Once the screen has loaded, it must pass axe and fit the window. */
export async function inspect(page, name) {
  await settle(page);
  // Loading axe takes longer than running it. So it is loaded once per document, and legacy mode saves loading it into
  // a second page. That mode only leaves out frames from other origins, and the app has none.
  const axeSource = (await page.evaluate(() => "axe" in window)) ? "undefined" : undefined;
  // Preloading copies imported style sheets inline, which the page's policy forbids.
  const options = { preload: false, resultTypes: ["violations"] };
  const { violations } = await new AxeBuilder({ page, axeSource }).setLegacyMode().options(options).analyze();
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
  assert.deepEqual(found, [], name);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${name} scrolls sideways`);
  const isHidden = (cell) => getComputedStyle(cell).display === "none";
  const hidden = await page.evaluate(`[...document.querySelectorAll("[role=gridcell]")].filter(${isHidden}).length`);
  assert.equal(hidden, 0, `a style hides cells of ${name}`);
}
