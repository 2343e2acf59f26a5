// Every control that changes something acts once: at a double click, and when its answer is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { doubleClick, settle, useApp } from "./app.js";
import { WALKS } from "./controls.js";

const app = useApp(["--allowance", "10"]);

/** Runs in the page. Counts the clicks that the app lets through, but not one that a label passes on to its control. */
function countClicks() {
  let passedTo;
  const count = ({ detail, target }) => {
    if (detail > 0 && target !== passedTo) window.clicks++;
    const control = target.closest("label")?.control;
    passedTo = control === target ? undefined : control;
  };
  document.addEventListener("click", count, { capture: true });
}

/**
 * Opens the host's page, and notes the answers to each change that it sends, by the change's key. With `losesAnswers`,
 * the first answer to each is lost after the server has acted.
 */
async function watch(t, losesAnswers) {
  const [page, answers] = [await app.visit(t, "/icon.svg"), new Map()];
  const isFirst = (key, answer) => answers.set(key, [...(answers.get(key) ?? []), answer]).get(key).length === 1;
  await page.route(/\/api\//, async (route) => {
    const key = route.request().headers()["idempotency-key"];
    if (!key) return route.continue();
    const response = await route.fetch();
    const isLost = isFirst(key, `${response.status()} ${await response.text()}`) && losesAnswers;
    await (isLost ? route.abort() : route.fulfill({ response }));
  });
  await page.routeWebSocket(/rooms\/\w+\/socket$/, (socket) => {
    const server = socket.connectToServer();
    let [number, isCut] = [0, false];
    socket.onMessage((text) => {
      const { key } = JSON.parse(text);
      isCut ||= losesAnswers && key !== undefined && !answers.has(key);
      server.send(text);
    });
    server.onMessage((text) => {
      const message = JSON.parse(text);
      number = message.number ?? number;
      // The room's last event shows whether a retry did anything more.
      if (message.key && isFirst(message.key, `${message.type} at event ${number}`) && isCut) socket.close();
      if (!isCut) socket.send(text);
    });
  });
  await page.addInitScript(countClicks);
  await page.goto(app.lab);
  return { page, answers };
}

async function walkEverywhere(t, { losesAnswers = false, click }) {
  const { page, answers } = await watch(t, losesAnswers);
  const press = async (control, changes = 1) => {
    answers.clear();
    await page.evaluate(() => Object.assign(window, { clicks: 0 }).clicks);
    await click(control);
    await page.evaluate(async () => {
      const { waiting } = await import("/parts/waiting.js");
      for (let quiet = 0; quiet < 3; quiet = waiting.changes || window.pendingFetches ? 0 : quiet + 1)
        await new Promise(requestAnimationFrame);
    });
    const found = {
      clicks: await page.evaluate(() => window.clicks),
      alerts: await page.getByRole("alert").allInnerTexts(),
    };
    assert.deepEqual({ ...found, changes: answers.size }, { clicks: 1, alerts: [], changes }, String(control));
    for (const [first, ...others] of answers.values())
      assert.deepEqual(others, losesAnswers ? [first] : [], String(control));
  };
  for (const [name, walk] of Object.entries(WALKS)) {
    await t.test(name, () => walk({ app, page, press }));
    await settle(page);
  }
}

for (const gap of [50, 150])
  test(`a double click with ${gap} ms between its halves acts once`, (t) =>
    walkEverywhere(t, { click: (control) => doubleClick(control, gap) }));

test("a change whose answer is lost is sent again, gets the same answer, and acts once", (t) =>
  walkEverywhere(t, { losesAnswers: true, click: (control) => control.click() }));
