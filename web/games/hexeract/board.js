// The board for a game of The Hexeract.

import { button } from "../../parts/controls.js";
import { useShortcuts } from "../../parts/keys.js";
import { Suggested } from "../../parts/suggestion.js";
import { useContext, useRef } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { PlayArea } from "./play-area.js";

/** @import { Scene } from "./scene.generated" */

/** @param {import("../page").BoardProps} props */
export function Board({ frame, lastTurn, playable, input, isInPlay }) {
  const scene = /** @type {Scene} */ (frame.scene);
  // While others move, the view stays with whoever last played here.
  const viewer = useRef(scene.actor ?? 0);
  if (playable) viewer.current = scene.actor ?? 0;
  /** @param {string} moves */
  const spacesIn = (moves) =>
    moves.split(/[ :]/).filter((word) => word.length === scene.widths.length && /^\d+$/.test(word));
  const marked = { last: spacesIn(lastTurn.join(" ")), hinted: spacesIn(useContext(Suggested)) };

  /**
   * A move to a mountain that the player does not hold also climbs it.
   * @type {(action: string, to?: string) => void}
   */
  const onAct = (action, to = "") =>
    input((latest) => {
      const { actor, spaces } = /** @type {Scene} */ (latest.scene);
      const climbs = typeof spaces[to]?.mountain === "string" && !spaces[to].holders.includes(actor ?? 0);
      return actor === scene.actor ? action.replaceAll(" ", ":") + (climbs ? " climb" : "") : undefined;
    });
  useShortcuts({ e: () => playable && onAct("end") });
  const hasMoved = scene.people[scene.actor ?? 0]?.has_moved;
  return h(
    PlayArea,
    { scene, viewer: viewer.current, canAct: playable, onAct, isQuick: true, isPreview: !isInPlay, marked },
    h(
      "p",
      { class: "prompt" },
      h(
        "span",
        null,
        playable && (hasMoved ? "Spend what you like, and end your turn." : "Choose a marked space to move to."),
      ),
      button("End turn", () => onAct("end"), { class: hasMoved ? "primary" : "", disabled: !playable }),
    ),
  );
}
