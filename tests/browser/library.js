// Playing a rule file through its page, as a person would.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { button, cell, inspect, navigate, reach } from "./app.js";

/** Random chess would take hundreds of moves. This has en passant, a promotion, castling and mate. */
const CHESS =
  "e2-e4 a7-a6 e4-e5 d7-d5 e5-d6 a6-a5 d6-c7 a5-a4 c7-b8-knight a4-a3 g1-f3 h7-h6 f1-c4 h6-h5 e1-g1 h5-h4 f3-e5 h8-h7 d1-f3 h7-h8 f3-f7";

/** With `SCREENSHOTS=DIR`, the tests keep pictures there for a person to look at. */
export const keepPicture = (page, name) =>
  process.env.SCREENSHOTS &&
  page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${page.viewportSize().width}.png`) });

/** Clicks or taps each part of a move that the page has not chosen already. */
export async function makeMove(page, move, press = "click") {
  for (const part of move.split("-")) {
    if (!/^[a-z]\d+$/.test(part))
      await page
        .locator(".common")
        .getByRole("button", { name: new RegExp(`^${part}$`, "i") })
        [press]();
    else if (!(await cell(page, part).getAttribute("class")).includes("picked")) await cell(page, part)[press]();
  }
}

/** Each game of the library, from the gallery to its end, with a person's random moves against the bot's. */
export function testEveryGame(app, device, settings) {
  test(`on ${device}, a whole game of every library game is played through the page`, async (t) => {
    const page = await app.visit(t, "/", settings);
    const press = settings.hasTouch ? "tap" : "click";
    const library = (await app.ask("games")).filter(({ has_common_page }) => has_common_page);
    assert.equal(library.length, 19);
    for (const { name, title } of library) {
      const script = name === "chess" ? CHESS.split(" ") : null;
      await navigate(page, "/library");
      await page.getByRole("region", { name: title, exact: true }).locator(".emblem svg").waitFor();
      await button(
        page.getByRole("region", { name: title, exact: true }),
        script ? "Play a friend here" : "Play the bot",
      )[press]();
      await page.locator(".table").waitFor();
      let table = await app.tableOf(page);
      for (let made = 0, seed = 1; !table.frame.over; made++) {
        if (made === 5) await keepPicture(page, `${name}-playing`);
        seed = (seed * 48271) % 2147483647;
        const [{ legal }, before] = [table.frame, table.log.length];
        const move = script?.[made] ?? legal[seed % legal.length];
        await makeMove(page, move, press);
        await page.locator(`.table:not([data-ply="${before}"])`).waitFor();
        await page.locator('.table[data-playable="true"]').or(button(page, "Play again")).first().waitFor();
        table = await app.tableOf(page);
        assert.equal(table.log[before].text, move, name);
        await reach(page, table.log.length);
      }
      assert.match(await page.getByRole("status").textContent(), /wins|draw/, name);
      assert.ok((await page.locator(".tools .prompt p").textContent()).endsWith(table.frame.scene.ending), name);
      const pieces = Object.values(table.frame.scene.cells).filter(({ piece }) => piece);
      assert.equal(await page.locator(".pieces > g > :not(.captured) > .sprite").count(), pieces.length, name);
      await inspect(page, name);
      await keepPicture(page, `${name}-over`);
    }
  });
}
