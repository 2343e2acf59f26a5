// The three colours, offered around a cell. They sit on its diagonals, so the four cells that it can capture show.

import { CELL, marginFor, placeOf } from "../../parts/grid.js";
import { h } from "../../vendor/preact.js";
import { COLOUR_NAMES, COLOURS, Gem } from "./cell.js";

/** @import { Colour, Scene } from "./scene.generated" */

/** The colour whose button an element belongs to. @param {EventTarget | null} target */
export const colourAt = (target) =>
  COLOURS.find((colour) => target instanceof Element && target.closest(`[data-colour=${colour}]`)) ?? null;

/**
 * Until it is opened it is small enough to fit inside the cell, where a mouse can choose with one click.
 * @param {{ scene: Scene, cell: string, isOpen: boolean, pointed: Colour | null, onPick: (colour: Colour) => void }} props
 */
export function Picker({ scene, cell, isOpen, pointed, onPick }) {
  const { x, y } = placeOf(cell);
  const margin = marginFor(scene.width);
  /** @param {number} length */
  const share = (length) => `${(100 * length) / (scene.width * CELL + margin)}cqw`;
  const style = {
    "--x": share(margin + (x + 0.5) * CELL),
    "--y": share(margin + (y + 0.5) * CELL),
    "--cell": share(CELL),
  };
  // Near an edge the buttons move inwards, or they would be off a phone's screen.
  const across = (x + 0.5) / scene.width;
  const side = x === 0 || across < 0.14 ? "at-left" : x === scene.width - 1 || across > 0.81 ? "at-right" : "";

  const buttons = COLOURS.map((colour) => {
    const captures = scene.captures[cell]?.[colour] ?? [];
    const label = `Turn ${cell} ${COLOUR_NAMES[colour]}, capturing ${captures.join(", ") || "nothing"}`;
    return h(
      "button",
      {
        type: "button",
        class: colour === pointed ? "pointed" : "",
        "data-colour": colour,
        "aria-label": label,
        tabindex: isOpen ? 0 : -1,
        onMouseDown: (event) => event.preventDefault(),
        onClick: () => onPick(colour),
      },
      h(Gem, { colour }),
      captures.length > 0 && h("b", null, captures.length),
    );
  });
  return h("div", { class: `picker ${isOpen ? `open ${side}` : "small"}`, style, "data-cell": cell }, buttons);
}
