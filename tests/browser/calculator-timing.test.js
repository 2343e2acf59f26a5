// Calculator with quick fingers, slow and lost replies, and two windows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, centre, inspect, navigate, PHONE, useApp } from "./app.js";
import { answer, begin, link, question, ready, solve } from "./calculator.js";

const app = useApp();
const ANSWERS = "**/api/calculator/**/answers";

const shown = (page) => page.locator(".exam-sum").textContent();
const revision = async (page) => Number(await page.locator(".exam-card").getAttribute("data-revision"));

/** From now on the page's timers run only when the test says so. */
async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
}

/** Calls one of the routes of the child whose page is shown, as another device would. */
const elsewhere = (page, name, ...more) =>
  page.evaluate(
    async ([name, more]) => {
      const api = await import("/apps/calculator/api.js");
      const child = await api.getChild(location.pathname.split("/").at(-1));
      if (name !== "changeChild") return api[name](child.id);
      return api.changeChild(child, { name: child.name, settings: { ...child.settings, ...more[0] } });
    },
    [name, more],
  );

test("a second tap or Enter does not sweep away a correction, and a reload brings it back until it is dismissed", async (t) => {
  const page = await begin(app, t, "Ada", PHONE);
  const missed = await question(page);
  const [correction, green] = [`${missed} = ${solve(missed)}`, await centre(button(page, "Check"))];
  await stopClock(page);
  await answer(page, solve(missed) + 1);
  for (const press of [() => page.touchscreen.tap(...green), () => page.keyboard.press("Enter")]) {
    await page.clock.runFor(500);
    await press();
  }
  assert.equal(await shown(page), correction);

  await page.clock.resume();
  await page.reload();
  assert.equal(await shown(page), correction);
  await button(page, "Next").tap();
  const next = await shown(page);
  assert.match(next, /\?$/);
  await navigate(page, page.url());
  assert.equal(await shown(page), next);
});

test("a slow reply is shown as awaited, and no part of a retyped answer reaches the next sum", async (t) => {
  const page = await begin(app, t, "Ada");
  await stopClock(page);
  let [sent, hold] = [0, () => {}];
  await page.route(ANSWERS, (route) => {
    sent++;
    hold(route);
  });
  const retypings = [
    ["12\n", ""],
    ["1", "2\n"],
    ["", "12\n"],
  ];
  for (const [before, after] of retypings) {
    const [held, at] = [new Promise((resolve) => (hold = resolve)), await revision(page)];
    await page.keyboard.type(`${solve(await question(page))}\n`);
    await page.clock.runFor(2000);
    await page.getByRole("status").getByText("Checking…").waitFor();
    await page.keyboard.type(before);
    await (await held).continue();
    await page.locator(`[data-revision="${at + 1}"]`).waitFor();
    for (const key of after) {
      await page.keyboard.type(key);
      await page.clock.runFor(900);
    }
    await page.clock.runFor(2000);
    assert.match(await shown(page), / = \?$/);
  }
  assert.equal(sent, retypings.length);
});

test("a correction whose reply was lost is shown after a retry, a retyped answer or a reload", async (t) => {
  const page = await begin(app, t, "Ada");
  const recoveries = [() => page.keyboard.press("Enter"), () => page.keyboard.type("5\n"), () => page.reload()];
  for (const recover of recoveries) {
    const missed = await question(page);
    await page.route(ANSWERS, (route) => route.fetch().then(() => route.abort()));
    await page.keyboard.type(`${solve(missed) + 1}\n`);
    await page.locator(".exam").getByRole("alert").waitFor();
    await page.unroute(ANSWERS);
    await ready(page);
    await recover();
    await page.locator("[data-mood=miss]").waitFor();
    assert.equal(await shown(page), `${missed} = ${solve(missed)}`);
    await button(page, "Next").click();
    await ready(page);
  }
  assert.equal(await revision(page), 1 + recoveries.length);
});

test("a late tap on a key does not sweep away the grade", async (t) => {
  const page = await begin(app, t, "Ada", PHONE);
  await elsewhere(page, "changeChild", { questions: 1 });
  await page.keyboard.type("1\n");
  await page.getByText("This exam was ended").waitFor();
  await button(page, "Play").tap();
  await ready(page);
  await stopClock(page);
  await answer(page, solve(await question(page)));
  await page.touchscreen.tap(...(await centre(page.getByText("Gallery"))));
  await page.clock.runFor(1000);
  assert.match(page.url(), /exam/);
  await link(page, "Gallery").tap();
  await page.getByText("Pictures: 1 of").waitFor();
});

test("a stale settings form overwrites nothing, and no form ends an exam without asking", async (t) => {
  const page = await begin(app, t, "Ada", PHONE);
  await navigate(page, page.url().replace("exam", "settings"));
  await page.getByLabel("Name").fill("Adela");
  await elsewhere(page, "changeChild", { questions: 5 });
  const { exam } = await elsewhere(page, "beginExam");
  await button(page, "Save").tap();
  await page.getByText("Nothing was saved").waitFor();
  await inspect(page, "the merged form");
  const fields = () => Promise.all(["Name", "Questions"].map((label) => page.getByLabel(label).inputValue()));
  assert.deepEqual(await fields(), ["Adela", "5"]);

  await page.getByLabel("Division").tap();
  await button(page, "Save").tap();
  await page.getByText("Ada has an exam under way").waitFor();
  assert.deepEqual((await elsewhere(page, "getChild")).exam, exam);
  // The server refuses a form that goes stale while the question is open.
  await elsewhere(page, "changeChild", { questions: 6 });
  await button(page, "Save and end it").tap();
  await page.getByRole("alert").getByText("Questions: 6").waitFor();
  await button(page, "Save").tap();
  await page.getByRole("region", { name: "Adela" }).getByText("+ − ÷ · 0–9 · Questions: 6").waitFor();
});
