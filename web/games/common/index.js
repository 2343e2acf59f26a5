// The page that every rule file shares.

import { getSample, preview } from "../../api.js";
import { useStableValue } from "../../parts/hooks.js";
import { keyList } from "../../parts/keys.js";
import { Problem, useRequest } from "../../parts/requests.js";
import { h } from "../../vendor/preact.js";
import { Board } from "./board.js";
import { drawIcon, Picture, sceneOf } from "./drawing.js";

const KEYS = [
  ["Enter", "Choose the cell"],
  ["Escape", "Start the move again"],
  ["H", "Ask for a hint"],
];
const MAX_SEATS = 8;

/** The board sets these. */
export const seatColours = Array.from({ length: MAX_SEATS }, (_, seat) => `var(--seat-${seat})`);

/** @param {string} game @returns {import("../page").GamePage} */
export function commonPage(game) {
  /** @type {Promise<import("../../messages.generated").Frame> | undefined} */
  let sample;
  /** A sample that failed to come is asked for again next time. */
  const fetchSample = () => {
    sample ??= getSample(game);
    sample.catch(() => {
      sample = undefined;
    });
    return sample;
  };

  function Emblem() {
    const { value: frame } = useRequest(fetchSample, []);
    return frame ? h(Picture, { scene: sceneOf(frame) }) : null;
  }

  /** @param {import("../page").RulesProps} props */
  function Rules(props) {
    const options = useStableValue(props.options ?? {});
    const { value: start, error } = useRequest(() => preview({ game, options, moves: "" }), [options]);
    if (!start) return h(Problem, { error });
    const scene = sceneOf(start.frame);
    const pieces = new Map(
      Object.values(scene.cells).flatMap(({ piece, sprite }) => (piece && sprite ? [[piece, sprite]] : [])),
    );
    return h(
      "div",
      { class: "common-rules" },
      h(
        "figure",
        null,
        Object.keys(scene.cells).length > 0
          ? [h(Picture, { scene }), h("figcaption", null, "How it starts")]
          : h(Emblem, null),
      ),
      start.rules.map((paragraph) => h("p", null, paragraph)),
      pieces.size > 1 &&
        h(
          "ul",
          { class: "common legend" },
          [...pieces].map(([name, sprite]) => h("li", null, drawIcon(scene.look, sprite), name)),
        ),
      h("p", null, "Click or tap the cells of a move in turn, or drag a piece. Any other choice is a button."),
      keyList(KEYS),
    );
  }

  return { Board, Emblem, Rules, seatColours, hidesScores: (frame) => !sceneOf(frame).look.has_scores };
}
