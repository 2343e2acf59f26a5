// A screen accepts input as soon as it is in the DOM, however busy the browser is.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useApp } from "./app.js";

const app = useApp();

/** Reloads the page, and acts as soon as `selector` appears in it, before the browser can paint or run a timer. */
async function atFirstSight(page, selector, act) {
  await page.addInitScript(`
    new MutationObserver((_, watcher) => {
      if (!document.querySelector(${JSON.stringify(selector)})) return;
      watcher.disconnect();
      (${act})();
    }).observe(document, { childList: true, subtree: true });`);
  await page.reload();
}

test("the first digit of an answer is not lost", async (t) => {
  const page = await app.visit(t, "/calculator");
  await page.getByRole("textbox").fill("Ada");
  await page.keyboard.press("Enter");
  await page.locator(".exam-sum").waitFor();
  await atFirstSight(page, ".exam-sum", () => dispatchEvent(new KeyboardEvent("keydown", { key: "1" })));
  await page.locator(".exam-sum").waitFor();
  await page.keyboard.press("2");
  assert.equal(await page.locator(".exam-sum b").textContent(), "12");
});

test("a pattern that is pasted at once is not lost", async (t) => {
  const page = await app.visit(t, "/life");
  await atFirstSight(page, ".plane", () => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "7o!");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await page.locator(".population").getByText("7", { exact: true }).waitFor();
});

test("a link that is followed at once does not load the page again", async (t) => {
  const page = await app.visit(t, "/");
  await atFirstSight(page, "nav", () => {
    if (location.pathname !== "/") return;
    window.hasStayed = true;
    document.querySelector("nav [href='/open']").click();
  });
  await page.locator("nav [href='/open'][aria-current=page]").waitFor();
  assert.equal(await page.evaluate(() => window.hasStayed), true);
});
