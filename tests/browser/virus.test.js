// Designing a virus, fighting with it, and championships.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, DEVICES, dataFile, inspect, navigate, useApp } from "./app.js";

const app = useApp();
const NAME = "<i>Itch</i> & co";

const spent = (page, price) => page.getByText(`${price} of 100 spent`).waitFor();
const pick = (page, name) => page.locator(".virus-list button", { hasText: name }).click();

test("a virus is designed, refused while it is too dear, and then wins or loses a match", async (t) => {
  const page = await app.visit(t, "/virus/designer", { reducedMotion: "no-preference" });
  await spent(page, 72);
  await page.getByLabel("Name").fill(NAME);
  await button(page, "Row 1, column 1").click();
  await button(page, "birth on 1").click();
  await page.getByRole("alert").getByText("3 over the budget of 100").waitFor();
  assert(await button(page, "Play the bot").isDisabled());
  await page.reload();
  await page.getByRole("button", { name: "Row 1, column 1", pressed: true }).waitFor();
  await button(page, "birth on 2").click();
  await page.getByRole("slider", { name: "Speed of reproduction" }).fill("8");
  await spent(page, 90);
  await page.getByRole("img", { name: /in generation [1-9]\d/ }).waitFor();

  await button(page, "Play the bot").click();
  const result = page.locator(".status [role=status]");
  await result.getByText("The fight is on").waitFor();
  await page.locator(".areas").getByText(NAME).waitFor();
  await page.getByRole("img", { name: /in generation [1-9]\d/ }).waitFor();
  await button(page, "Skip to the result").click();
  assert.match(await result.innerText(), /^(Red|Blue) wins$/);
  const { scene } = (await app.tableOf(page)).frame;
  await page.getByText("wins this fight").waitFor();
  const areas = await page.locator(".areas strong").allInnerTexts();
  assert.deepEqual(
    areas,
    scene.fights[0].areas.map((area) => area.toLocaleString("en")),
  );
  assert.equal(scene.picks[0].shape[0], "O....");
});

test("a saved virus is shared by link, and picked in secret in a room", async (t) => {
  const page = await app.visit(t, "/virus/designer");
  await page.getByLabel("Name").fill(NAME);
  await button(page, "Save").click();
  await button(page, "Saved").waitFor();
  await button(page, "Share").click();
  const friend = await app.visit(t, await page.getByLabel("Link", { exact: true }).inputValue());
  await button(friend, "Back to My virus").waitFor();
  assert.equal(await friend.getByLabel("Name").inputValue(), NAME);

  const { id, token } = await app.ask("rooms", { game: "virus", options: { generations: 60 }, seat: 0 });
  const second = await app.ask(`rooms/${id}/seats`, {});
  await page.goto(`/room/${id}#token=${token}`);
  await friend.goto(`/room/${id}#token=${second.token}`);
  await pick(page, NAME);
  await friend.getByText("Red has picked in secret").waitFor();
  assert.doesNotMatch(await friend.locator("main").innerText(), /Itch/);
  await pick(friend, "Mould");
  for (const each of [page, friend]) await each.getByText("Mould wins this fight.").waitFor();
});

test("a link that replaces a ready-made virus keeps the way back to an unsaved draft", async (t) => {
  const page = await app.visit(t, "/virus/designer");
  await button(page, "Share").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  await page.getByLabel("Name").fill("Unsaved");
  await button(page, "Open Mould").click();
  await button(page, "Back to Unsaved").waitFor();
  await page.goto("/icon.svg");
  // The link must not depend on the server's verdict on the current design, so that never arrives.
  await page.route("**/virus/check", () => {});
  await page.goto(link);
  await page.waitForFunction(() => document.querySelector(".designer input")?.value === "My virus");
  assert.equal(await page.getByRole("button", { name: /^Back to/ }).innerText(), "Back to Unsaved");
});

for (const [device, settings] of DEVICES) {
  test(`on ${device}, a championship is held and watched, and its screens pass axe`, async (t) => {
    const page = await app.visit(t, "/virus/championships", settings);
    await page.getByLabel("Coral").uncheck();
    await page.locator("input[type=file]").setInputFiles(dataFile("virus-1/old.virus"));
    await page.getByLabel("Old timer").waitFor();
    await page.getByLabel("The field").selectOption("Only these");
    await button(page, "Hold a championship").click();
    const champion = (await page.getByRole("heading", { name: "is the champion" }).innerText()).replace(
      " is the champion",
      "",
    );
    assert.deepEqual([await page.getByText("Coral").count(), await page.locator("table").count()], [0, 3 + 2 + 1]);
    await inspect(page, "the results");
    await page.locator(".match").last().click();
    await page
      .getByRole("dialog", { name: "Final" })
      .getByText(/wins\.$/)
      .waitFor();
    await inspect(page, "a replay");
    await navigate(page, "/virus/championships");
    await page.getByRole("link", { name: champion }).waitFor();
    await inspect(page, "the championships");
    await navigate(page, "/virus/designer");
    await page
      .locator(".saved-viruses li", { hasText: "Mould" })
      .getByText(/\d+ won/)
      .waitFor();
    await inspect(page, "the designer");
    await navigate(page, "/");
    await page.getByRole("region", { name: "Virus" }).getByRole("button", { name: "Play the bot" }).click();
    await pick(page, "Lichen");
    await page.locator(".fight-result:not(:empty)").waitFor();
    await inspect(page, "a match");
  });
}
