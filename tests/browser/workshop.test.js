// Inventing a game in the browser: editing, playing, keeping, studying and sharing it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, cell, DEVICES, inspect, navigate, reach, untilSaved, useApp } from "./app.js";
import { keepPicture } from "./library.js";

const app = useApp(["--allowance", "10"]);

const link = (page, name) => page.getByRole("link", { name, exact: true });
const editor = (page) => page.getByRole("textbox", { name: "The rules" });
const lineWith = (page, words) => page.locator(".cm-line").filter({ hasText: words }).first();
const untilPly = (page, ply) => page.locator(`.workshop[data-checked=true] .play-area[data-ply="${ply}"]`).waitFor();

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

/** Selects some text through the editor, which draws only the lines that are in sight. */
async function select(page, words) {
  const lines = (await download(page)).text.split("\n");
  const line = lines.findIndex((line) => line.includes(words));
  await editor(page).press("Control+Home");
  await page.evaluate(
    async ([line, from, length]) => {
      const { EditorView } = await import("/vendor/codemirror.js");
      const view = EditorView.findFromDOM(document.querySelector(".editor").shadowRoot.firstChild);
      const anchor = view.state.doc.line(line + 1).from + from;
      view.dispatch({ selection: { anchor, head: anchor + length }, scrollIntoView: true });
    },
    [line, lines[line].indexOf(words), words.length],
  );
}

async function retype(page, words, typed) {
  await select(page, words);
  await page.keyboard.type(typed);
  await page.locator(".workshop[data-checked=true]").waitFor();
}

async function playAlone(page, moves) {
  await page.getByLabel("You play").selectOption("Every side");
  for (const [index, move] of moves.entries()) {
    await cell(page, move).click();
    await untilPly(page, index + 1);
  }
}

for (const [device, settings] of DEVICES) {
  test(`on ${device}, Yavalath is changed, played, studied, and finished with a friend across a restart`, async (t) => {
    const page = await app.visit(t, "/library", settings);
    await link(page.getByRole("region", { name: "Yavalath" }), "Change the rules").click();
    await untilPly(page, 0);

    await retype(page, "lines(mine, 3)", "lines(mien, 2)");
    const mistakes = page.getByRole("list", { name: "Mistakes" });
    assert.equal(await mistakes.innerText(), "Line 25: mien is not known; did you mean mine?");
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), "mien");
    assert.ok(await button(page, "Is it fair?").isDisabled());
    await inspect(page, "a mistake");
    await keepPicture(page, "workshop-mistake");
    await button(mistakes, "Line 25").click();
    await page.keyboard.type("mine");
    await retype(page, "size = 5", "size = 3");
    await retype(page, "Yavalath", "Apart");
    assert.equal(await page.getByRole("gridcell").count(), 19);

    await cell(page, "c3").click();
    await untilPly(page, 2);
    await page.getByText("from random play, and so no verdict").waitFor();
    await page.getByRole("list", { name: "Warnings" }).getByText("never happened").waitFor();
    await inspect(page, "the workshop");
    await keepPicture(page, "workshop");

    const address = page.url();
    await button(page, "Is it fair?").click();
    await page.getByText("This is a small study").waitFor();
    await link(page, "CSV").waitFor();
    assert.equal(await page.locator(".results tbody td").first().innerText(), "100");
    await inspect(page, "a small study");
    await keepPicture(page, "small-study");
    await page.goBack();
    await untilPly(page, 2);

    await button(page, "Invite a friend").click();
    const friend = await app.visit(t, await page.getByLabel("Link to send a friend", { exact: true }).inputValue());
    await button(friend, "Play as Black").click();
    await cell(page, "c3").click();
    await reach(friend, 1);
    await app.killServer();
    await app.startServer();
    for (const [player, move, ply] of [
      [friend, "c1", 2],
      [page, "c4", 3],
    ]) {
      await player.locator('.table[data-playable="true"]').waitFor();
      await cell(player, move).click();
      await reach(player, ply);
    }
    await friend.getByText("You win").waitFor();

    // Two in a row no longer lose, but the game that was played still ended so.
    const room = page.url();
    await page.goto(address);
    await retype(page, "lines(mine, 2)", "lines(mine, 3)");
    await button(page, "Share").click();
    await page.getByLabel("Link to play it", { exact: true }).waitFor();
    await app.killServer();
    await app.startServer();
    await page.goto(`${room}?at=2`);
    await reach(page, 2);
    await button(page, "Step forward").click();
    await page.getByRole("gridcell", { name: /^c4.*decided the game/ }).waitFor();
    await navigate(page, "/mine");
    await page.getByRole("link", { name: /^Apart.*versions/ }).waitFor();
  });
}

test("an edit replays the moves while they are legal, and a refusal points at its line", async (t) => {
  const page = await app.visit(t, "/workshop/from/starter");
  await playAlone(page, ["a1", "f6", "c3", "b1"]);
  await retype(page, "size = 6", "size = 5");
  await untilPly(page, 1);
  await page.getByText("Move 2, f6, is no longer legal.").waitFor();
  await retype(page, "size = 5", "size = 7");
  await untilPly(page, 4);

  await retype(page, "cell in empty", 'cell in empty - corners "Keep out of the corners."');
  await button(page, "Play on from here").click();
  await untilPly(page, 0);
  await cell(page, "g7").click();
  await page.getByText("Why not g7? Keep out of the corners.").waitFor();
  assert.match(await page.locator(".cm-line.pointed").innerText(), /choose cell in empty - corners/);
  await keepPicture(page, "why-not");
});

test("the editor colours, completes, indents and explains", async (t) => {
  const page = await app.visit(t, "/workshop/from/starter");
  const help = page.getByRole("group", { name: "Help" });
  await untilPly(page, 0);
  const styles = await lineWith(page, "choose cell")
    .locator("span")
    .evaluateAll((spans) => spans.map((span) => span.className));
  assert.deepEqual(styles, ["as-step", "as-joining", "as-value"]);
  await page.getByText("sandwiched", { exact: true }).click();
  await help.getByText("that have one of by just behind them").waitFor();

  await editor(page).press("Control+End");
  await page.keyboard.type("move lift\nchoose one in mine\nremove surroundi");
  await page.getByRole("option", { name: /^surrounding/, selected: true }).waitFor();
  await inspect(page, "completion");
  await keepPicture(page, "completion");
  await page.getByRole("option", { name: /^surrounding/ }).click();
  await page.keyboard.type("(one)");
  await page.keyboard.press("ArrowLeft");
  await help.getByText("This is what the player chooses.").waitFor();
  assert.ok((await download(page)).text.endsWith("move lift\n    choose one in mine\n    remove surrounding(one)"));
});

test("a reload or a lost connection loses no text, and nor do two tabs", async (t) => {
  const page = await app.visit(t, "/workshop/from/starter");
  await playAlone(page, ["a1"]);
  await retype(page, "Squeeze", "One");
  await page.reload();
  await untilPly(page, 1);

  await select(page, "One");
  await app.killServer();
  await page.keyboard.type("Two");
  await page.getByText("Your text is kept").waitFor();
  const address = page.url();
  await page.goto("about:blank");
  await app.startServer();
  await page.goto(address);
  await page.getByRole("heading", { name: "Two" }).waitFor();

  await page.context().setOffline(true);
  await select(page, "size = 6");
  await page.keyboard.type("size = 4");
  await page.context().setOffline(false);
  await cell(page, "e5").waitFor({ state: "detached" });

  const tab = await page.context().newPage();
  await tab.goto(address);
  await retype(tab, "Two", "From the tab");
  const { text } = await download(tab);
  await editor(tab).press("Control+a");
  await tab.keyboard.insertText(text.replace("From the tab", "Pasted over it"));
  await untilSaved(tab);
  await page.bringToFront();
  await editor(page).press("Control+a");
  await page.keyboard.press("Delete");
  await untilSaved(page);
  await page.reload();
  await button(page, "Versions").click();
  const versions = page.getByRole("dialog").getByRole("listitem");
  await inspect(page, "the versions");
  await keepPicture(page, "versions");
  await button(versions.filter({ hasText: "From the tab" }), "Go back to this").click();
  await page.getByRole("heading", { name: "From the tab" }).waitFor();
});

test("a file is opened and downloaded, links play and copy it, and it can be deleted", async (t) => {
  const { text } = await app.ask("workshop/templates/starter");
  const mine = text.replace("Squeeze", "Café <b>");
  const page = await app.visit(t, "/workshop");
  const buffer = Buffer.from(`\uFEFF${mine.replaceAll("\n", "\r\n")}`, "utf16le");
  await page.locator("input[type=file]").setInputFiles({ name: "mine.game", mimeType: "text/plain", buffer });
  await untilPly(page, 0);
  assert.deepEqual(await download(page), { name: "café-b.game", text: mine });

  await button(page, "Share").click();
  const [toPlay, toCopy] = await Promise.all(
    ["Link to play it", "Link to copy its rules"].map((name) => page.getByLabel(name, { exact: true }).inputValue()),
  );
  const friend = await app.visit(t, toPlay);
  await friend.getByRole("heading", { name: "New game of Café <b>" }).waitFor();
  await keepPicture(friend, "shared");
  await button(friend, "Start").click();
  await cell(friend, "a1").click();
  await reach(friend, 2);
  await friend.goto(toCopy);
  await retype(friend, "Café", "Tea");
  await friend.goto(page.url());
  await friend.getByText("These rules are not among yours").waitFor();

  await page.keyboard.press("Escape");
  await navigate(page, "/mine");
  await button(page, "Remove Café <b>").click();
  await button(page, "Delete it").click();
  await page.getByText("There are none yet").waitFor();
});

test("the host's “Is it fair?” opens the full lab on that game and its options", async (t) => {
  const page = await app.visit(t, app.lab);
  await navigate(page, "/workshop/from/starter");
  await retype(page, "Squeeze", "Press");
  await button(page, "New game").click();
  await page.getByLabel("Size", { exact: true }).fill("4");
  await page.locator('a[href$="?size=4"]', { hasText: "Is it fair?" }).click();
  await button(page, "Compare another value of Line").click();
  await page.getByLabel("Games").fill("4");
  await page.getByText(/2 combinations, and up to \d\d games/).waitFor();
  await button(page, "Start the study").click();
  await link(page, "CSV").waitFor();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Rule file").click()]);
  assert.match(
    await page.locator(".answer code").first().innerText(),
    new RegExp(`sweep ${file.suggestedFilename()} .*size=4`),
  );
});

test("lines that are inserted far down a long file leave the rest of it as it was", async (t) => {
  const { text } = await app.ask("games/chess/rules");
  const page = await app.visit(t, "/");
  for (let round = 0; round < 5; round++) {
    await navigate(page, "/workshop/from/chess");
    await untilPly(page, 0);
    await editor(page).press("Control+End");
    await page.keyboard.insertText("\n# One\n# Two");
    assert.equal((await download(page)).text, `${text}\n# One\n# Two`);
  }
});
