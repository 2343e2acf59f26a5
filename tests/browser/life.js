// What the tests of Life's screens share.

import { gunzipSync } from "node:zlib";
import { button, centre } from "./app.js";

const CELL = 16;
export const GLIDER = ["1,0", "2,1", "0,2", "1,2", "2,2"];

export const plane = (page) => page.locator(".plane");
export const reach = (page, generation) => page.locator(`.plane[data-generation="${generation}"]`).waitFor();
export const population = (page, count, state) =>
  page.locator(".population").getByText(String(count), { exact: true }).waitFor({ state });

/** The screen point at a cell's centre, provided that the camera has not moved. */
export async function pointOf(page, cell) {
  const [[x, y], [column, row]] = [await centre(plane(page)), cell.split(",").map(Number)];
  return [x + (column + 0.5) * CELL, y + (row + 0.5) * CELL];
}

/** Waits until the canvas itself shows just these cells near the origin. */
export async function shows(page, cells) {
  const look = ([wanted, side]) => {
    const canvas = document.querySelector(".plane");
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const offset = (length, cell) => Math.floor(length / 2 + (cell + 0.5) * side);
    const pixel = (x, y) => data[4 * (offset(height, y) * width + offset(width, x)) + 1];
    const near = Array.from({ length: 196 }, (_, at) => [(at % 14) - 4, Math.floor(at / 14) - 4]);
    return near.every(([x, y]) => Math.abs(pixel(x, y) - pixel(-9, -9)) > 90 === wanted.includes(`${x},${y}`));
  };
  await page.waitForFunction(look, [cells, CELL]);
}

/** The address lags behind the edits, and may hold only part of the glider at first. */
export const gliderIsInAddress = (page) =>
  page.waitForURL(({ hash }) => {
    const [, gzipped] = hash.match(/^#life=1&pattern=(.+)/) ?? [];
    return Boolean(gzipped) && gunzipSync(Buffer.from(gzipped, "base64url")).includes("bo$2bo$3o!");
  });

export async function studio(app, t, settings) {
  const page = await app.visit(t, "/life", settings);
  await reach(page, 0);
  await button(page, "Run").waitFor();
  return page;
}

export const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

export async function type(page, label, text) {
  await page.getByRole("textbox", { name: label }).fill(text);
  await page.keyboard.press("Enter");
}
