// Paints bit-packed cells from the server on a canvas, one pixel per cell.

import { useState } from "../vendor/hooks.js";
import { useListener } from "./listening.js";

const darkness = matchMedia("(prefers-color-scheme: dark)");

/** A canvas cannot use CSS colours, so painting code must check the theme itself. */
export const isDark = () => darkness.matches;

export function useIsDark() {
  const [dark, setDark] = useState(isDark);
  useListener(darkness, "change", () => setDark(isDark()));
  return dark;
}

/** @type {(bytes: Uint8Array, bits: number, index: number) => number} */
export const valueAt = (bytes, bits, index) =>
  ((bytes[(index * bits) >> 3] ?? 0) >> ((index * bits) & 7)) & ((1 << bits) - 1);

/** @param {string} colour As `#rrggbb`. */
export const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** Interpolates along a gradient. `share` runs from 0 to 1. @type {(stops: string[], share: number) => string} */
export function blend(stops, share) {
  const position = share * (stops.length - 1);
  const [from = [], to = []] = [Math.floor(position), Math.ceil(position)].map((at) =>
    channels(stops[at] ?? "#000000"),
  );
  const mixed = from.map((start, at) => Math.round(start + ((to[at] ?? 0) - start) * (position % 1)));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** @type {WeakMap<HTMLCanvasElement, ImageData>} */
const images = new WeakMap();

/**
 * Sizes a canvas to the cells, and paints it.
 * @param {HTMLCanvasElement} canvas
 * @param {{ bytes: Uint8Array, bits: number, columns: number, rows: number }} cells
 * @param {string[]} palette
 */
export function paintCells(canvas, { bytes, bits, columns, rows }, palette) {
  let image = images.get(canvas);
  if (image?.width !== columns || image.height !== rows) {
    image = new ImageData(columns, rows);
    images.set(Object.assign(canvas, { width: columns, height: rows }), image);
  }
  const colours = new Uint32Array(256);
  new Uint8Array(colours.buffer).set(palette.flatMap((colour) => [...channels(colour), 255]));
  const [pixels, mask] = [new Uint32Array(image.data.buffer), (1 << bits) - 1];
  for (let at = 0, bit = 0; at < pixels.length; at++, bit += bits) {
    pixels[at] = colours[((bytes[bit >> 3] ?? 0) >> (bit & 7)) & mask] ?? 0;
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
