// Calculator in Russian.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, inspect, navigate, PHONE, useApp } from "./app.js";
import { answer, begin, finish, link, question, solve } from "./calculator.js";

const app = useApp();
const RUSSIAN = { ...PHONE, locale: "ru-RU", timezoneId: "Europe/Moscow" };

const lang = (page) => page.locator("html").getAttribute("lang");

/** The only Latin letters in the title, the text and the labels are names, such as those on the keyboard. */
async function assertRussian(page) {
  const text = await page.getByRole("main").evaluate((main) => {
    const labels = ["aria-label", "title", "alt", "placeholder"].flatMap((name) =>
      [...main.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)),
    );
    return [document.title, main.textContent, ...labels].join("\n");
  });
  assert.deepEqual(
    text.replace(/quadrille serve --listen|Quadrille|English|CSV|Backspace|Enter/g, "").match(/[a-z]+/gi),
    null,
  );
  assert.equal(await lang(page), "ru");
}

test("every screen and dialog is in Russian, and so is the CSV, in the form that a Russian Excel reads", async (t) => {
  const page = await begin(app, t, "Маша", RUSSIAN);
  const go = (screen) => navigate(page, page.url().replace(/\w+(?=\/\d+$)/, screen));
  const assertDialog = async (label) => {
    await button(page, label).tap();
    await page.getByRole("dialog").waitFor();
    await assertRussian(page);
  };
  await assertDialog("Помощь");
  await inspect(page, "the help");
  await go("settings");
  await assertDialog("Удалить профиль");
  await button(page, "Закрыть").tap();
  await page.getByLabel("Примеров").fill("1");
  await assertDialog("Сохранить");
  await button(page, "Сохранить и прервать").tap();
  await link(page, "Дневник").waitFor();
  await assertRussian(page);
  await link(page, "Назад").tap();
  await button(page, "Играть").waitFor();
  await assertRussian(page);
  await button(page, "Играть").tap();
  await answer(page, solve(await question(page)) + 1);
  await assertRussian(page);
  await button(page, "Дальше").tap();
  await finish(page);
  await assertRussian(page);
  await go("gallery");
  await page.getByText("Картинки: 1 из").waitFor();
  await assertRussian(page);

  await go("diary");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Скачать CSV").tap()]);
  const [headings, row] = readFileSync(await download.path(), "utf8").split("\n");
  assert.match(headings, /^\uFEFFИмя;Дата;[^a-z,]+$/i);
  assert.match(row, /^Маша;\d\d\.\d\d\.\d{4} \d\d:\d\d;UTC\+03:00;"сложение; вычитание";0;9;;нет;1;0;2;/);
  assert.equal(download.suggestedFilename(), "дневник-маша.csv");
  await assertDialog("Удалить дневник");

  await navigate(page, "/");
  assert.equal(await lang(page), "en");
});

test("every kind of error is in Russian, even one that came in English", async (t) => {
  const page = await begin(app, t, "Маша", RUSSIAN);
  const assertRefusal = async (words) => {
    await button(page, "Сохранить").tap();
    await page.getByRole("alert").getByText(words).waitFor();
    await assertRussian(page);
  };
  await navigate(page, page.url().replace("exam", "settings"));
  await page.getByLabel("Примеров").fill("");
  await assertRefusal("В поле «Примеров» нужно целое число от 1 до 100");
  await inspect(page, "the settings");
  await page.getByLabel("Примеров").fill("10");
  await page.getByLabel("Имя").fill("");
  await assertRefusal("Имя — это одна строка");
  const json = { error: "your address is over its limit", cause: "" };
  await page.route("**/api/calculator/**", (route) => route.fulfill({ status: 429, json }));
  await assertRefusal("слишком много запросов");
  await page.route("**/api/calculator/**", (route) => route.abort());
  await assertRefusal("Сервер не отвечает");
  await page.unrouteAll();

  await button(page, "English").tap();
  assert.equal(await lang(page), "en");
  await page.goto("/calculator/diary/0");
  await page.getByText("This family has no such child").waitFor();
  await button(page, "Русский").tap();
  await page.getByText("В этой семье нет такого ребёнка").waitFor();
  await assertRussian(page);
});
