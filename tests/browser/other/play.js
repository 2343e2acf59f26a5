// A game of each kind and an exam, by real clicks and keys, in Firefox and in WebKit. `scripts/check-browsers` runs it.

import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { App } from "../app.js";
import { solve } from "../calculator.js";
import { eventually, firefox, webkit } from "./drivers.js";

const KEYS = { shift: "\uE008", enter: "\uE007" };

/** Runs in the page. The middle of the first element that matches and has that text, once nothing covers it. */
function locate(selector, text) {
  const matches = (one) =>
    !one.disabled && one.getBoundingClientRect().width > 0 && (!text || one.textContent.trim().startsWith(text));
  const element = [...document.querySelectorAll(selector)].find(matches);
  if (!element) return null;
  element.scrollIntoView({ block: "center" });
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: Math.round(left + width / 2), y: Math.round(top + height / 2), text: element.textContent };
}

function pageOf(driver) {
  const find = (selector, text) => driver.run(`(${locate})(...${JSON.stringify([selector, text])})`);
  // A script fails while the page is being replaced.
  const until = (selector, text) =>
    eventually(`${selector} ${text ?? ""}`, () => find(selector, text).catch(() => null));
  const type = (text) => {
    const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    return driver.perform([{ type: "key", id: "keyboard", actions }]);
  };
  const click = async (selector, text, times = 1) => {
    const { x, y } = await until(selector, text);
    // Shift makes this a new gesture, however soon it follows the last.
    await type(KEYS.shift);
    const presses = Array(times).fill(["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 })));
    await driver.perform([
      { type: "pointer", id: "mouse", actions: [{ type: "pointerMove", x, y }, ...presses.flat()] },
    ]);
  };
  const go = async (address) => {
    await driver.run("(window.isOld = true)");
    await driver.go(address);
    await eventually(address, () =>
      driver.run('!window.isOld && !!document.querySelector("main > *")').catch(() => null),
    );
  };
  const ply = () => driver.run('Number(document.querySelector(".table").dataset.ply)');
  return { find, until, type, click, go, ply };
}

/** Each game's options, and the clicks that make one move. */
const GAMES = {
  sparklies: [
    "size=4",
    async (page) => {
      const isStarting = await page.find(".prompt", "Give one of your cells");
      if (isStarting || (await page.find(".prompt", "Claim"))) await page.click(".cell.playable");
      else await page.click("button", "End turn");
      if (isStarting) await page.click(".picker.open [data-colour=R]");
    },
  ],
  tictactoe: ["", (page) => page.click(".cell.playable")],
  proximity: ["", (page) => page.click('.cell[aria-label$="covered"]')],
  riskit: [
    "surrender=1.1",
    async (page) => {
      if (!(await page.find(".cell.ready"))) return page.click("button", "Pass");
      await page.click(".cell.ready");
      await page.click(".cell:has(.note)");
    },
  ],
  hexeract: [
    "dimensions=4&weeks=3&players=1",
    async (page) => {
      if (await page.find(".prompt", "Choose")) await page.click(".surroundings button:not(.own)");
      else await page.click("button", "End turn");
    },
  ],
  hex: ["size=4", (page) => page.click(".cell.playable")],
  pentago: [
    "",
    async (page) => {
      const isTwisting = await page.find(".prompt", "Then turn");
      await page.click(".cell.playable");
      if (isTwisting) await page.click("button", "Clockwise");
    },
  ],
  virus: ["generations=60", (page) => page.click(".virus-list button")],
};

async function playToTheEnd(page, move) {
  const isOver = async () => (await page.find("button", "Play again")) || page.find("button", "Rematch");
  for (;;) {
    await eventually("a turn", async () => (await isOver()) || page.find(".table[data-playable=true]"));
    if (await isOver()) return;
    const before = await page.ply();
    await move(page);
    await eventually("the move", async () => (await page.ply()) > before);
  }
}

async function playEverything(t, app, driver) {
  const page = pageOf(driver);
  const step = (name, work) =>
    t.test(name, () =>
      work().catch(async (error) => {
        const file = join(mkdtempSync(join(tmpdir(), "quadrille-")), "screen.png");
        writeFileSync(file, await driver.screenshot(), "base64");
        throw new Error(`${error.message}; the screen is in ${file}`);
      }),
    );
  const shown = async () =>
    app.ask((await driver.run("location.pathname")).replace("/play", "tables").replace("/room", "rooms"));

  for (const { name } of await app.gamesWithPages(["pentago", "hex"]))
    await step(`a game of ${name}`, async () => {
      const [options, move] = GAMES[name];
      await page.go(`${app.address}/new/${name}?${options}`);
      await page.click("button", "Start");
      if (name === "hexeract") await page.click("button", "Surroundings");
      await playToTheEnd(page, move);
      assert.equal((await shown()).frame.over, true);
    });

  await step("a game online", async () => {
    const { id, token } = await app.ask("rooms", { game: "tictactoe", players: [null, "strong"] });
    await page.go(`${app.address}/room/${id}#token=${token}`);
    await playToTheEnd(page, GAMES.tictactoe[1]);
    assert.equal((await shown()).outcome.reason, "rules");
  });

  await step("an edit in the workshop", async () => {
    await page.go(`${app.address}/workshop/from/yavalath`);
    await page.click(".cell.playable");
    await page.click(".editor");
    await page.type("?");
    await eventually("a saved design", async () =>
      (await driver.run("location.pathname")).startsWith("/workshop/edit"),
    );
    await page.until(".workshop[data-checked=true]");
  });

  await step("a double click", async () => {
    await page.go(
      `${app.address}/play/${(await app.ask("tables", { game: "riskit", options: { passing: "yes" } })).id}`,
    );
    await page.click("button", "Pass", 2);
    await page.until(".status", "Cyan to move");
    await page.click("button", "Undo");
    await page.until(".status", "Pink to move");
    assert.equal((await shown()).version, 3);
  });

  await step("Life", async () => {
    await page.go(`${app.address}/life`);
    await page.click("button", "Soup");
    await page.click("button", "Run");
    await eventually("generations", () => driver.run('document.querySelector(".plane").dataset.generation > 5'));
  });

  await step("an exam", async () => {
    await page.go(`${app.address}/calculator`);
    await page.click("main input");
    await page.type(`Ada${KEYS.enter}`);
    for (let sums = 0; sums < 10; sums++) {
      const { text } = await page.until(".exam[data-ready=true] .exam-sum span");
      const revision = await driver.run('document.querySelector(".exam-card").dataset.revision');
      await page.type(`${solve(text)}${KEYS.enter}`);
      await eventually("the mark", async () => !(await page.find(`[data-revision="${revision}"]`)));
    }
    await page.until(".medal", "Your grade: 5");
  });

  await step("all of it is found at localhost, and with local storage cleared", async () => {
    await driver.run("localStorage.clear()");
    for (const origin of [app.address.replace("127.0.0.1", "localhost"), app.address]) {
      await page.go(`${origin}/mine`);
      await eventually("the games", () => driver.run('document.querySelectorAll(".list li").length === 8'));
      await page.go(`${origin}/calculator/parents`);
      await page.until("h2", "Ada");
    }
  });
}

const [, , ...wanted] = process.argv;
for (const start of [firefox, webkit].filter(({ name }) => wanted.length === 0 || wanted.includes(name)))
  test(start.name, async (t) => {
    const app = new App();
    await app.startServer();
    t.after(() => app.stop());
    const driver = await start();
    t.after(() => driver.close());
    t.diagnostic(`version ${driver.version}`);
    await playEverything(t, app, driver);
  });
