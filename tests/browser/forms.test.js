// The forms for a new game and for a study.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, inspect, navigate, PHONE, untilSaved, useApp } from "./app.js";

const app = useApp();
const field = (page, label) => page.getByLabel(label, { exact: true });
const radio = (page, name) => page.getByRole("radio", { name, exact: true });
const file = (page) => field(page, "The study as a file");

/** Waits until each labelled control has its value. */
async function shows(page, values) {
  for (const [label, value] of Object.entries(values)) {
    const control = await field(page, label).elementHandle();
    await page.waitForFunction(([control, value]) => control.value === value, [control, value]);
  }
}

test("the form shows the values in force, and starts the game that it shows", async (t) => {
  const page = await app.visit(t, "/new/sparklies", PHONE);
  await shows(page, { Size: "9", Players: "2" });
  await button(page, "Increase Size").tap();
  await field(page, "Preset").selectOption("Hexagons for three");
  await page.getByText("Three players on hexagons take turns").waitFor();
  await page.getByText("More options").tap();
  await shows(page, { Size: "5", Players: "3", "Ticks a round": "31", Leader: "next" });
  assert.ok(await radio(page, "Hexagons").isChecked());
  await inspect(page, "every option");

  await page.getByText("This reset Size.").waitFor();
  await button(page, "Undo").tap();
  await shows(page, { Preset: "classic", Size: "10", "Ticks a round": "" });
  assert.equal(await field(page, "Leader").count(), 0);

  await navigate(page, "/new/proximity");
  await radio(page, "Expert").tap();
  await page.getByText("More options").tap();
  await shows(page, { Width: "30", Height: "16", Mines: "99" });
  await field(page, "Mines").fill("479");
  await page.getByText("Level with changes").waitFor();
  await page.getByText(/^Mines: 479 mines will not fit.* with First cell “Opens an area”, which/).waitFor();
  await field(page, "Mines").fill("99");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await button(page, "Start").tap();
  await page.locator(".table").waitFor();
  assert.deepEqual((await app.tableOf(page)).options, { level: "expert" });
});

test("an option that another rules out makes way for it", async (t) => {
  const page = await app.visit(t, "/new/sparklies?ticks=9&leader=fixed&handicap=A2&weaker=Black");
  await field(page, "Open rounds").selectOption("Until all pass");
  await field(page, "Handicap").selectOption("None");
  await page.getByText("This reset Weaker player.").waitFor();
  await field(page, "Swap rule").check();
  await page.waitForURL(/\?leader=fixed&until=agreement&swap=yes$/);
});

test("New game keeps the options, players and clock of a table, its review and a room", async (t) => {
  const setup = { game: "tictactoe", options: { width: 4 }, players: [null, "greedy"] };
  const { id } = await app.ask("tables", setup);
  const over = await app.ask("tables", { ...setup, players: [null, null] });
  await app.ask(`tables/${over.id}/actions`, { version: 1, action: "play", moves: "a1 a2 b1 b2 c1" });
  const room = await app.ask("rooms", { ...setup, clock: { seconds: 420, increment: 4 } });
  const page = await app.visit(t, `/play/${id}`);
  const newGame = () => page.getByRole("link", { name: "New game" }).click();
  await newGame();
  await shows(page, { Width: "4", "Who plays O": "greedy" });
  await field(page, "Who plays O").selectOption("Nine plays bot");
  await page.reload();
  await shows(page, { Width: "4", "Who plays O": "rules" });

  await navigate(page, `/play/${over.id}/review`);
  await newGame();
  await shows(page, { Width: "4", "Who plays O": "" });

  await navigate(page, `/room/${room.id}#token=${room.token}`);
  await newGame();
  await shows(page, { Width: "4", "Who plays O": "greedy" });
  await button(page, "Open the room").click();
  await page.locator(".room").waitFor();
  const { setup: again } = await app.ask(`rooms/${new URL(page.url()).pathname.split("/")[2]}`);
  assert.deepEqual([again.options, again.clock], [{ width: "4" }, { seconds: 420, increment: 4, per_turn: false }]);
});

test("in the lab, each value has a line and each number a box, so a list is never misread", async (t) => {
  const page = await app.visit(t, app.lab, PHONE);
  await shows(page, { Size: "9", Games: "200" });
  await page.getByText("More options").tap();
  for (const list of ["8 9", "9,15,21"]) {
    await field(page, "Ticks a round").fill(list);
    await page.getByText("Type one whole number from 1 to 10,000.").waitFor();
  }
  await button(page, "Start the study").tap();
  await page.locator("[aria-invalid=true]:focus").waitFor();

  await field(page, "Ticks a round").fill("8");
  await button(page, "Compare another value of Ticks a round").tap();
  await button(page, "Add round to Ticks a round, value 2").tap();
  await field(page, "Ticks a round, value 2, number 2").fill("15");
  await button(page, "Compare another value of Board").tap();
  await field(page, "Board, value 2").getByLabel("Hexagons").tap();
  await page.getByPlaceholder("Varies").and(field(page, "Size")).waitFor();
  await field(page, "Played by").selectOption("Novice bot");
  await page.getByText("4 combinations").waitFor();
  assert.equal(
    await file(page).inputValue(),
    'game = "sparklies"\nbots = ["chain:length=3:sims=300"]\n\n[vary]\nticks = [8, "9,15"]\nboard = ["square", "hex"]\n',
  );
  await inspect(page, "values to compare");
});

test("one tab's form does not replace a file that was typed in another", async (t) => {
  await app.clearLabForm();
  const page = await app.visit(t, app.lab);
  const tab = await page.context().newPage();
  await tab.goto("/lab");
  await field(tab, "Title").waitFor();
  await page.getByText("The study as a file").click();
  await file(page).fill("# By hand");
  await untilSaved(page);
  await field(tab, "Title").fill("Other");
  await button(tab, "Back to the file").click();
  await shows(tab, { "The study as a file": "# By hand" });
  await untilSaved(tab);
});

test("the lab drops neither an edited file nor another game's form, even from the first format", async (t) => {
  const text = 'title = "By hand"\ngame = "tictactoe"\n# A remark that is wider than a phone\n';
  const options = { ticks: "9,15; -", size: "5, 7", players: "" };
  const study = { game: "sparklies", title: "Old", bot: "", games: "", precision: "4", options, text };
  const localStorage = [{ name: "quadrille.study", value: JSON.stringify(study) }];
  const storageState = { origins: [{ origin: app.address, localStorage }] };
  await app.clearLabForm();
  const page = await app.visit(t, app.lab, { ...PHONE, storageState });
  await button(page, "Back to the form").click();
  await field(page, "Game").selectOption("Risk It");
  await shows(page, { Players: "4", Title: "" });
  await page.reload();
  await field(page, "Game").selectOption("Sparklies");
  await shows(page, { Title: "Old", Stop: "4", "Size, value 2": "7", "Ticks a round, number 2": "15" });
  assert.match(await file(page).inputValue(), /\[vary]\nticks = \["9,15", ""]\nsize = \[5, 7]\n$/);
  await inspect(page, "a file that is set aside");

  await button(page, "Back to the file").click();
  await shows(page, { "The study as a file": text });
  await button(page, "Back to the form").click();
  await button(page, "Discard it").click();
  await button(page, "Discard").click();
  await button(page, "Back to the file").waitFor({ state: "detached" });
});
