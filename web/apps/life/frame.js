// What Life's three screens share.

import { WayBack } from "../../parts/confirm.js";
import { button } from "../../parts/controls.js";
import { download } from "../../parts/files.js";
import { useStableValue } from "../../parts/hooks.js";
import { IconButton } from "../../parts/icons.js";
import { paintCells } from "../../parts/pixels.js";
import { navigate } from "../../parts/router.js";
import { useLayoutEffect, useRef } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";

const SCREENS = { "/life": "Studio", "/life/line": "One dimension", "/life/genetics": "Genetics" };

export const FRACTAL_RULE = "65814";
/** As in Bulkov's program, the keys 1 and 2 each show a fractal. */
export const FRACTAL_KEYS = {
  1: () => navigate(`/life/line?rule=${FRACTAL_RULE}`),
  2: () => navigate("/life?shelf=Fractal"),
};
export const FRACTAL_HINTS = { 1: "a fractal on a line", 2: "a fractal on the plane" };

/** The choices for a picture's width, in cells. @type {[number, string][]} */
export const SIZES = [64, 128, 256, 512, 1024].map((size) => [size, `${size} cells`]);

/** For a control that people rightly press fast, or hold down. */
export const REPEATS = { "data-repeats": true };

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
 * A way back that lies over the picture, and so can be dismissed.
 * @param {{ text: string, label?: string, onBack: () => unknown, onDismiss: () => void }} props
 */
export const Replaced = ({ text, label = "Bring it back", onBack, onDismiss }) =>
  h(
    "div",
    { class: "replaced" },
    h(WayBack, { label, onBack }, text),
    h(IconButton, { name: "close", label: "Dismiss this notice", onClick: onDismiss }),
  );

/**
 * A space-time diagram: one row per generation, from the top down.
 * @param {{ cells: Parameters<typeof paintCells>[1] | undefined, palette: string[], label: string,
 *   children?: import("../../vendor/preact").ComponentChildren }} props The children are notices.
 */
export function SpacetimeDiagram({ cells, palette, label, children }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const colours = useStableValue(palette);
  useLayoutEffect(() => {
    if (canvas.current && cells) paintCells(canvas.current, cells, colours);
  }, [cells, colours]);
  return h(
    "div",
    { class: "window" },
    h("canvas", { class: "spacetime", ref: canvas, role: "img", "aria-label": label }),
    h("div", { class: "remarks" }, children),
  );
}

/** @param {string} name */
export const savePicture = (name) =>
  button("Save the picture", () =>
    document.querySelector("canvas")?.toBlob((picture) => picture && download(picture, `${name}.png`)),
  );

/**
 * Marks a history entry whose address a screen wrote itself, to tell a return to it from a link that was followed.
 * @typedef {{ draft?: string }} AddressMark
 */

/**
 * Replaces the address's query and fragment, without adding a history entry.
 * @type {(end: string, mark?: AddressMark) => void}
 */
export const setAddress = (end, mark = {}) => history.replaceState({ life: mark }, "", location.pathname + end);

/** @type {() => AddressMark | undefined} */
export const addressMark = () => history.state?.life;

export const newSeed = () => Math.floor(Math.random() * 2 ** 32);
