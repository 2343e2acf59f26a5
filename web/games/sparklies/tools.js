// What stands beside the board: what to do next, Rotate All, End turn, and what beats what.

import { Icon } from "../../parts/icons.js";
import { useShortcuts } from "../../parts/keys.js";
import { h } from "../../vendor/preact.js";
import { areaName, isInside, wholeBoard } from "./area.js";
import { BEATEN_BY, COLOUR_NAMES, COLOURS, Gem } from "./cell.js";
import { endTurn, sceneOf } from "./moves.js";

/** @import { Colour, Step } from "./scene.generated" */

/** @type {Partial<Record<Step, string>>} */
const PROMPTS = {
  control: "Claim a free cell.",
  activate: "Give one of your cells a colour.",
  deactivate: "Give a ringed cell a colour, or drag a rectangle to rotate.",
};

/**
 * @param {Pick<import("../page").BoardProps, "frame" | "playable" | "input"> & { area: import("./area.js").Area | null,
 *   onClearArea: () => void, showsPlayable: boolean, setShowsPlayable: (shows: boolean) => void }} props
 */
export function Tools({ frame, playable, input, area, onClearArea, showsPlayable, setShowsPlayable }) {
  const scene = sceneOf(frame);
  const rectangle = area ?? wholeBoard(scene);
  const active = Object.entries(scene.cells).filter(([name, cell]) => cell.active && isInside(rectangle, name));

  /** @param {Colour} from */
  const rotate = (from) => input(() => `rotate:${areaName(rectangle)}:${from}${BEATEN_BY[from]}`);
  const cycle = () => input(() => `cycle:${areaName(rectangle)}`);
  useShortcuts({
    ...Object.fromEntries(COLOURS.map((colour, index) => [index + 1, () => rotate(colour)])),
    c: cycle,
    e: () => input(endTurn),
  });

  /** @param {Colour} from */
  const rotateButton = (from) => {
    const label = `Rotate all ${COLOUR_NAMES[from]} to ${COLOUR_NAMES[BEATEN_BY[from]]}`;
    const disabled = !playable || !active.some(([, cell]) => cell.colour === from);
    return h(
      "button",
      { type: "button", "aria-label": label, title: label, disabled, onClick: () => rotate(from) },
      h(Gem, { colour: from }),
      h(Icon, { name: "arrow" }),
      h(Gem, { colour: BEATEN_BY[from] }),
    );
  };
  const cycling = { title: "Rotate for as long as it captures", disabled: !playable || active.length === 0 };
  const ending = { disabled: !playable || !endTurn(frame), onClick: () => input(endTurn) };

  return h(
    "div",
    { class: "tools sparklies" },
    h("p", { class: "prompt" }, playable && PROMPTS[scene.step]),
    h(
      "p",
      { class: "scope" },
      area ? `Rotate all in ${areaName(area)}` : "Rotate all",
      area && h("button", { type: "button", class: "link", onClick: onClearArea }, "Use the whole board"),
    ),
    h("div", { class: "buttons" }, COLOURS.map(rotateButton)),
    h(
      "div",
      { class: "buttons" },
      h("button", { type: "button", ...cycling, onClick: cycle }, "Cycle"),
      h("button", { type: "button", ...ending }, "End turn"),
    ),
    h(
      "div",
      { class: "aids" },
      h(Beats, null),
      h(
        "label",
        { class: "tick" },
        h("input", { type: "checkbox", checked: showsPlayable, onChange: () => setShowsPlayable(!showsPlayable) }),
        "Mark where I can play",
      ),
    ),
  );
}

export function Beats() {
  const label = "Red beats green, green beats blue, and blue beats red";
  const steps = COLOURS.flatMap((colour) => [h(Gem, { colour }), "beats"]);
  return h("span", { class: "beats", role: "img", "aria-label": label, title: label }, steps, h(Gem, { colour: "R" }));
}
