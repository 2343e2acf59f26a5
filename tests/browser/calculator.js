// Taking one of Calculator's exams.

import { button } from "./app.js";

export const link = (page, name) => page.getByRole("main").getByRole("link", { name, exact: true });
export const question = (page) => page.locator(".exam-sum span").textContent();

/** Waits out the pause in which the exam ignores keys. */
export const ready = (page) => page.locator(".exam[data-ready=true]").waitFor();

export function solve(question) {
  const [left, sign, right] = question.split(" ");
  return { "+": +left + +right, "−": left - right, "×": left * right, "÷": left / right }[sign];
}

/** Adds a family's first child, whose exam then begins. */
export async function begin(app, t, name, settings) {
  const page = await app.visit(t, "/calculator", settings);
  await page.getByRole("textbox").fill(name);
  await page.keyboard.press("Enter");
  await ready(page);
  return page;
}

/** Types or taps an answer, and waits until it has been marked. */
export async function answer(page, number, isByTouch = false) {
  await ready(page);
  const revision = await page.locator(".exam-card").getAttribute("data-revision");
  if (isByTouch) for (const key of [...String(number), "Check"]) await button(page, key).tap();
  else await page.keyboard.type(`${number}\n`);
  await page.locator(`[data-revision="${revision}"]`).waitFor({ state: "detached" });
}

export async function finish(page) {
  while (await page.locator(".exam-sum").count()) await answer(page, solve(await question(page)));
}
