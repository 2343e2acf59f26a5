// The board for a game of The Hexeract.

import { useConfirm } from "../../parts/confirm.js";
import { button } from "../../parts/controls.js";
import { useShortcuts } from "../../parts/keys.js";
import { Suggested } from "../../parts/suggestion.js";
import { useContext, useRef } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { PlayArea } from "./play-area.js";

/** @import { Offer, Scene } from "./scene.generated" */

/** @type {(action: string, scene: Scene) => Offer | undefined} */
const offerFor = (action, { offers }) =>
  offers.find((offer) => (offer.asks ? action.startsWith(`${offer.action} `) : action === offer.action));

/**
 * Whether an action that was chosen in one scene can be done in a later one: in the same turn, and at the same price.
 * @type {(action: string, chosenIn: Scene, latest: Scene) => boolean}
 */
function stillApplies(action, chosenIn, latest) {
  // The heading names the week.
  if (latest.actor !== chosenIn.actor || latest.heading !== chosenIn.heading) return false;
  const offer = offerFor(action, latest);
  return action === "end" || (offer?.fault === null && offer.price === offerFor(action, chosenIn)?.price);
}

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
  const play = (action, to = "") =>
    input((frame) => {
      const latest = /** @type {Scene} */ (frame.scene);
      const { actor, spaces } = latest;
      const climbs = typeof spaces[to]?.mountain === "string" && !spaces[to].holders.includes(actor ?? 0);
      return stillApplies(action, scene, latest) ? action.replaceAll(" ", ":") + (climbs ? " climb" : "") : undefined;
    });
  const { ask, dialog } = useConfirm();
  /** @type {typeof play} */
  const onAct = (action, to) => {
    const offer = offerFor(action, scene);
    if (!offer || !action.startsWith("destroy")) return play(action, to);
    const detail = "Nobody gets anything for it.";
    ask({ title: `${offer.label}?`, detail, yes: "Yes, destroy it", onYes: () => play(action) });
  };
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
    dialog,
  );
}
