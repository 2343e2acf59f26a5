// How long the workshop's board takes to follow a keystroke, in each game of the library with 40 moves to replay.
// `scripts/measure-workshop` runs it. Each key colours a cell or clears it, and the clock stops at the first
// frame after the board shows that. It fails if any takes over 200 ms.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { App, navigate, settle } from "../tests/browser/app.js";

const [MOVES, KEYSTROKES, MAX_MILLISECONDS] = [40, 12, 200];
/** The longer pause lets the first look start, so that half of the keys are timed while it runs. */
const PAUSES = [150, 650];
const PROBE = "\nregion probed = first(board) coloured pink";

/** Runs in the page. */
function timeNextKey(isMarked) {
  window.timed = new Promise((done) => {
    const onKey = ({ timeStamp }) => {
      const poll = () => {
        const isShown = Boolean(document.querySelector(".cell.tint-pink")) === isMarked;
        requestAnimationFrame(isShown ? () => done(performance.now() - timeStamp) : poll);
      };
      poll();
    };
    addEventListener("keydown", (event) => event.isTrusted && onKey(event), {
      capture: true,
      signal: AbortSignal.timeout(1000),
    });
  });
}

async function randomMoves(app, text) {
  let entries = [];
  for (let made = 0; made < MOVES; made++) {
    const { log, frame } = (await app.ask("workshop/try", { text, entries })).game;
    if (frame.over) return entries.slice(0, -1);
    entries = [...log.map(([, entry]) => entry), frame.legal[(made * 7919) % frame.legal.length]];
  }
  return entries;
}

async function measure(app, page, name) {
  const { text } = await app.ask(`games/${name}/rules`);
  const play = { entries: await randomMoves(app, text), seed: 0, person: null };
  await page.evaluate(
    ([key, play]) => sessionStorage.setItem(key, JSON.stringify(play)),
    [`quadrille:play:/workshop/from/${name}`, play],
  );
  await navigate(page, `/workshop/from/${name}`);
  await page.locator(".play-area .board").waitFor();
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText(PROBE);
  await page.keyboard.press("Home");
  await page.locator(".cell.tint-pink").waitFor();
  await settle(page);
  const times = [];
  for (let count = 0; count < KEYSTROKES; count++) {
    await setTimeout(PAUSES[(count >> 1) % 2]);
    await page.evaluate(timeNextKey, count % 2 === 1);
    await page.keyboard.press(count % 2 ? "Backspace" : "#");
    times.push(await page.evaluate(() => window.timed));
  }
  assert.ok(Number(await page.locator(".play-area").getAttribute("data-ply")) >= play.entries.length, name);
  return times.sort((one, other) => one - other);
}

const app = new App(["--allowance", "10"]);
await app.start();
try {
  const [page, all] = [await app.open("/"), []];
  for (const { name } of (await app.ask("games")).filter(({ has_rules }) => has_rules)) {
    const times = await measure(app, page, name);
    console.log(`${name}: half in ${times[KEYSTROKES / 2].toFixed(0)} ms, all in ${times.at(-1).toFixed(0)} ms`);
    all.push(...times);
  }
  all.sort((one, other) => one - other);
  console.log(
    `Of ${all.length} keystrokes: half in ${all[all.length >> 1].toFixed(0)} ms, all in ${all.at(-1).toFixed(0)} ms`,
  );
  if (all.at(-1) > MAX_MILLISECONDS) process.exitCode = 1;
} finally {
  await app.stop();
}
