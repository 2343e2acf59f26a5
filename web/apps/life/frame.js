// What Life's three screens share.

import { button } from "../../parts/controls.js";
import { download } from "../../parts/files.js";
import { useStableValue } from "../../parts/hooks.js";
import { paintCells } from "../../parts/pixels.js";
import { navigate } from "../../parts/router.js";
import { useLayoutEffect, useRef } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";

const SCREENS = { "/life": "Studio", "/life/line": "One dimension", "/life/genetics": "Genetics" };

/** As in Bulkov's program, the keys 1 and 2 each show a fractal. */
export const FRACTAL_KEYS = { 1: () => navigate("/life/line"), 2: () => navigate("/life?shelf=Fractal") };
export const FRACTAL_HINTS = { 1: "a fractal on a line", 2: "a fractal on the plane" };

/** The choices for a picture's width, in cells. @type {[number, string][]} */
export const SIZES = [64, 128, 256, 512, 1024].map((size) => [size, `${size} cells`]);

export const Screens = () =>
  h(
    "nav",
    { class: "tabs", "aria-label": "Life" },
    Object.entries(SCREENS).map(([href, label]) =>
      h("a", { class: "button", href, "aria-current": href === location.pathname.replace(/\/$/, "") }, label),
    ),
  );

/**
 * Lists the keyboard shortcuts, or the gestures on a touch screen.
 * @param {{ keys: Record<string, string>, touch: string }} props
 */
export const Hints = ({ keys, touch }) =>
  h(
    "p",
    { class: "hints" },
    Object.entries(keys).map(([key, use]) => h("span", { class: "for-keys" }, h("kbd", null, key), " ", use)),
    h("span", { class: "for-touch" }, touch),
  );

/**
 * A space-time diagram: one row per generation, from the top down.
 * @param {{ cells: Parameters<typeof paintCells>[1] | undefined, palette: string[], label: string }} props
 */
export function SpacetimeDiagram({ cells, palette, label }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const colours = useStableValue(palette);
  useLayoutEffect(() => {
    if (canvas.current && cells) paintCells(canvas.current, cells, colours);
  }, [cells, colours]);
  return h("canvas", { class: "spacetime", ref: canvas, role: "img", "aria-label": label });
}

/** @param {string} name */
export const savePicture = (name) =>
  button("Save the picture", () =>
    document.querySelector("canvas")?.toBlob((picture) => picture && download(picture, `${name}.png`)),
  );

/** Replaces the address's query and fragment, without adding a history entry. @param {string} end */
export const setAddress = (end) => history.replaceState(null, "", location.pathname + end);

export const newSeed = () => Math.floor(Math.random() * 2 ** 32);
