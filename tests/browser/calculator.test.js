// Calculator, as a child and a parent use it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { button, DESKTOP, inspect, navigate, PHONE, useApp } from "./app.js";
import { answer, begin, finish, link, question, ready, solve } from "./calculator.js";

const app = useApp();
const TOUCH = { hasTouch: true, isMobile: true };
const SCREENS = [
  ["a tablet", { ...TOUCH, viewport: { width: 1024, height: 768 } }],
  ["an upright tablet", { ...TOUCH, viewport: { width: 768, height: 1024 } }],
  ["a phone in the dark", { ...PHONE, colorScheme: "dark" }],
];

const curtainsHem = (page) => page.locator(".curtain").evaluate((curtain) => curtain.getBoundingClientRect().bottom);

for (const [device, settings] of SCREENS)
  test(`on ${device}, an exam with one mistake wins a picture and a grade in the diary`, async (t) => {
    const page = await begin(app, t, "Ada", settings);
    await inspect(page, "the exam");
    assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight), "it scrolls");
    assert.ok((await button(page, "0").boundingBox()).height >= 44);
    await button(page, "Check").tap();
    await page.getByText("Type a number first").waitFor();

    const [missed, asked] = [await question(page), []];
    await answer(page, solve(missed) + 1, true);
    assert.equal(await page.locator(".exam-sum").textContent(), `${missed} = ${solve(missed)}`);
    await inspect(page, "a miss");
    await button(page, "Next").tap();
    while (await page.locator(".exam-sum").count()) {
      const hem = await curtainsHem(page);
      asked.push(await question(page));
      await answer(page, solve(asked.at(-1)), true);
      assert.ok((await curtainsHem(page)) < hem - 10, "the curtain rises");
    }
    assert.deepEqual([asked.length, asked.indexOf(missed)], [10, 3]);
    assert.ok((await curtainsHem(page)) <= (await page.locator(".picture").boundingBox()).y);
    assert.equal(await page.locator(".medal").textContent(), "Your grade: 5");
    await inspect(page, "the result");

    const caption = await page.locator(".picture").getAttribute("alt");
    await link(page, "Gallery").tap();
    await button(page, caption).waitFor();
    await inspect(page, "the gallery");
    await link(page, "Back").tap();
    await button(page, "Play").waitFor();
    await inspect(page, "the home page");
    await link(page, "For parents").tap();
    await link(page, "Diary").waitFor();
    await inspect(page, "the parent's menu");
    await link(page, "Diary").tap();
    await page.getByText(`${missed} = ${solve(missed)}`).waitFor();
    const [, setting, right, , grade] = await page.getByRole("cell").allTextContents();
    assert.deepEqual([setting, right, grade], ["+ − · 0–9", "9/10", "5"]);
    await inspect(page, "the diary");
  });

for (const locale of ["en-GB", "ru-RU"])
  test(`in ${locale}, questions of every length and their replies fit a phone's question card`, async (t) => {
    const page = await begin(app, t, "Ada", { ...PHONE, locale });
    const card = page.locator(".exam-card");
    const assertFits = async () => {
      const spills = (card) => [...card.children].some((line) => line.scrollWidth > line.clientWidth);
      assert.equal(await card.evaluate(spills), false, await card.textContent());
    };
    // The server chooses at random, so the questions to show are put into its replies.
    let shown = "";
    await page.route("**/api/calculator/**", async (route) => {
      const json = await (await route.fetch()).json();
      Object.assign((json.child ?? json).exam, { question: shown, correction: null });
      if (json.child) json.child.exam.correction = `${shown} = ${solve(shown)}`;
      await route.fulfill({ json });
    });
    for (shown of ["8 + 8", "18 − 9", "144 ÷ 12", "999 × 999", "998001 ÷ 999"]) {
      await navigate(page, page.url());
      assert.equal(await question(page), shown);
      await assertFits();
      await ready(page);
      await page.keyboard.type("888888");
      await card.getByText("888888").waitFor();
      await assertFits();
      await answer(page, "");
      await assertFits();
    }
  });

test("the keys, and then the grade with its buttons, fit a small phone held either way", async (t) => {
  const page = await begin(app, t, "Ada", { ...PHONE, locale: "ru-RU" });
  const assertFits = async () => {
    for (const [width, height] of [
      [390, 720],
      [720, 390],
      [640, 360],
      [640, 300],
    ]) {
      await page.setViewportSize({ width, height });
      for (const part of await page.locator(".exam :is(button, a, h2)").all()) {
        const box = await part.boundingBox();
        assert.ok(box.y >= 96 && box.y + box.height <= height && box.x + box.width <= width, `${width}×${height}`);
      }
    }
  };
  await assertFits();
  assert.ok((await button(page, "0").boundingBox()).height >= 36);
  await finish(page);
  await assertFits();
});

test("a reload resumes the exam, and so does a restart of the server", async (t) => {
  const page = await begin(app, t, "Ada");
  await answer(page, solve(await question(page)));
  const where = async () => [await question(page), await curtainsHem(page)];
  const before = await where();
  await page.reload();
  assert.deepEqual(await where(), before);
  await app.killServer();
  await ready(page);
  await page.keyboard.type(`${solve(before[0])}\n`);
  await page.getByRole("alert").waitFor();
  await app.startServer();
  await answer(page, "");
  await finish(page);
  await page.reload();
  await page.getByText("10 of 10").waitFor();
});

test("the diary shows how far a child got in an exam that they gave up", async (t) => {
  const page = await begin(app, t, "Ada", PHONE);
  const missed = await question(page);
  await answer(page, solve(missed) + 1);
  await navigate(page, page.url().replace("/exam/", "/diary/"));
  await page.getByText("Answered 1 of 10, and missed 1.").waitFor();
  await page.getByText(`${missed} = ${solve(missed)}`).waitFor();
  await inspect(page, "an unfinished exam in the diary");
});

test("a parent sets a table, and exports, prints and deletes a diary in which a name stays text", async (t) => {
  const page = await app.visit(t, "/calculator/parents", { ...DESKTOP, timezoneId: "UTC" });
  await page.getByLabel("Add a child").fill("=1+1<b>");
  await button(page, "Add").click();
  for (const operation of ["Addition", "Subtraction", "Division"]) await page.getByLabel(operation).click();
  for (const choice of ["×12", "Your own"]) await button(page, choice).click();
  await page.getByLabel("Questions").fill("2");
  await page.getByLabel("From").fill("9");
  await button(page, "Save").click();
  await page.getByText("even 12 × 9 is over 100").waitFor();
  await inspect(page, "the settings");
  await page.getByLabel("Allow results over 100").click();
  await button(page, "Save").click();
  await link(page, "Diary").waitFor();
  await link(page, "Back").click();
  await button(page, "Play").click();
  assert.equal(await question(page), "108 ÷ 12");
  await finish(page);

  await page.goto(page.url().replace("exam", "diary"));
  assert.equal(await page.locator(".diary h2").textContent(), "=1+1<b>");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export as CSV").click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /\n'=1\+1<b>,[-\d :]+,UTC,division,9,9,12,yes,2,2,5,/);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual([await page.getByRole("table").isVisible(), await page.getByRole("button").count()], [true, 0]);
  await page.emulateMedia({ media: "screen" });
  await button(page, "Delete the diary").click();
  await button(page, "Delete").click();
  await page.getByText("No exam has been finished yet").waitFor();
});

test("another browser sees a family only through its link", async (t) => {
  const home = await begin(app, t, "Ada");
  const other = await begin(app, t, "Bo");
  await other.goto(home.url());
  await other.getByText("has no such child").waitFor();
  await home.goto("/calculator/parents");
  await other.goto(await home.locator("textarea").inputValue());
  await other.getByRole("heading", { name: "Ada" }).waitFor();
});

test("the sound can be turned off for good", async (t) => {
  const page = await begin(app, t, "Ada");
  const notesOfAnAnswer = async () => {
    await page.evaluate(() => {
      window.notes = 0;
      OscillatorNode.prototype.start = () => window.notes++;
      OscillatorNode.prototype.stop = () => {};
    });
    await answer(page, solve(await question(page)));
    return page.evaluate(() => window.notes);
  };
  assert.equal(await notesOfAnAnswer(), 2);
  await button(page, "Sound").click();
  assert.equal(await notesOfAnAnswer(), 0);
  await page.reload();
  assert.equal(await notesOfAnAnswer(), 0);
});

test("every picture draws, and has its captions", async (t) => {
  const page = await app.visit(t, "/calculator");
  const names = await page.evaluate(async () => {
    const names = Object.keys((await import("/apps/calculator/pictures.js")).CAPTIONS);
    const load = (name) => Object.assign(new Image(), { src: `/apps/calculator/pictures/${name}.svg` }).decode();
    await Promise.all(names.map(load));
    return names;
  });
  const files = readdirSync(`${import.meta.dirname}/../../web/apps/calculator/pictures`);
  assert.deepEqual(names.map((name) => `${name}.svg`).sort(), files.sort());
});
