// The colour buttons around a cell. They sit on its diagonals, so that the four cells it can capture stay visible.

import { CELL } from "../../parts/layout.js";
import { h } from "../../vendor/preact.js";
import { COLOURS, Gem } from "./cell.js";
import { skin } from "./skin.js";

/** @import { Colour, Scene } from "./scene.generated" */

/** The colour whose button an element belongs to. @param {EventTarget | null} target */
export const colourAt = (target) =>
  COLOURS.find((colour) => target instanceof Element && target.closest(`[data-colour=${colour}]`)) ?? null;

/**
 * Before it is opened, the picker fits inside the hovered cell, so that a mouse can choose a colour with one click.
 * @param {{ scene: Scene, layout: import("../../parts/layout.js").Layout, cell: string, isOpen: boolean,
 *   pointed: Colour | null, onPick: (colour: Colour) => void }} props
 */
export function Picker({ scene, layout, cell, isOpen, pointed, onPick }) {
  const { x, y } = layout.centre(layout.find(cell));
  /** @param {number} length */
  const share = (length) => `${(100 * length) / layout.across}cqw`;
  const style = { "--x": share(layout.margin + x), "--y": share(layout.margin + y), "--cell": share(CELL) };
  // Near an edge the buttons move inwards, or they would be off a phone's screen.
  const span = layout.width * CELL;
  const side = x < Math.max(CELL, 0.14 * span) ? "at-left" : span - x < Math.max(CELL, 0.19 * span) ? "at-right" : "";

  const buttons = COLOURS.map((colour) => {
    const captures = scene.captures[cell]?.[colour] ?? [];
    const label = `Turn ${cell} ${skin.colours[colour]}, capturing ${captures.join(", ") || "nothing"}`;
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
