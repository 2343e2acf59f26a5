// The panel beside the board: the prompt, Rotate All, ending or passing, and which colour beats which.

import { Icon } from "../../parts/icons.js";
import { useShortcuts } from "../../parts/keys.js";
import { h } from "../../vendor/preact.js";
import { BEATEN_BY, COLOURS, Gem } from "./cell.js";
import { endTurn, isOneGesture, sceneOf } from "./moves.js";
import { SkinChoice, useSkin } from "./skin.js";

/** @import { Colour, Scene } from "./scene.generated" */

/** @param {Scene} scene */
function promptOf(scene) {
  if (scene.step === "activate") return isOneGesture(scene) ? "start" : "activate";
  return scene.step === "control" ? "control" : scene.round ? "tick" : "chain";
}

/**
 * @typedef {object} ToolProps
 * @property {ReturnType<typeof import("./area.js").rectangleOf>} rectangle
 * @property {() => void} onClearArea
 * @property {ReturnType<typeof import("./plans.js").usePlan>} plan
 * @property {boolean} isQueueing
 * @property {(isQueueing: boolean) => void} setQueueing
 * @property {boolean} showsPlayable
 * @property {(shows: boolean) => void} setShowsPlayable
 */

/** @param {Pick<import("../page").BoardProps, "frame" | "playable" | "input"> & ToolProps} props */
export function Tools({ frame, playable, input, rectangle, plan, isQueueing, setQueueing, ...aids }) {
  const [scene, skin] = [sceneOf(frame), useSkin()];
  const { round } = scene;
  const canTick = playable && scene.step === "deactivate";
  const active = Object.entries(scene.cells).filter(
    ([name, cell]) => canTick && cell.active && cell.owner === frame.to_move && rectangle.holds(name),
  );

  /**
   * In a game with ticks the other players move between the recolourings, so they are queued instead.
   * @param {Colour} from
   */
  const rotate = (from) => {
    const moves = active.filter(([, cell]) => cell.colour === from).map(([name]) => `D${name}${BEATEN_BY[from]}`);
    if (round) plan.change({ moves, isRunning: moves.length > 0 });
    else input(() => `rotate:${rectangle.name}:${from}${BEATEN_BY[from]}`);
  };
  const cycle = () => input(() => `cycle:${rectangle.name}`);
  useShortcuts({
    ...Object.fromEntries(COLOURS.map((colour, index) => [index + 1, () => rotate(colour)])),
    c: cycle,
    e: () => input(endTurn),
  });

  /** @param {Colour} from */
  const rotateButton = (from) => {
    const label = `Rotate all ${skin.colours[from]} to ${skin.colours[BEATEN_BY[from]]}`;
    const disabled = !active.some(([, cell]) => cell.colour === from);
    return h(
      "button",
      { type: "button", "aria-label": label, title: label, disabled, onClick: () => rotate(from) },
      h(Gem, { colour: from }),
      h(Icon, { name: "arrow" }),
      h(Gem, { colour: BEATEN_BY[from] }),
    );
  };
  /**
   * @type {(label: string, isOn: unknown, onClick: () => void, more?: object) =>
   *   import("../../vendor/preact").ComponentChild}
   */
  const button = (label, isOn, onClick, more = {}) =>
    h("button", { type: "button", disabled: !isOn, onClick, ...more }, label);
  const playQueue = () => {
    setQueueing(false);
    plan.change({ isRunning: true });
  };
  const actions = round
    ? [
        button("Queue", canTick, () => setQueueing(!isQueueing), { "aria-pressed": isQueueing }),
        button("Pass", canTick, () => input(endTurn)),
        round.until !== "quiet" &&
          button("Pass round", canTick, () => plan.change({ passesRound: round.number, isRunning: false })),
      ]
    : [
        button("Cycle", active.length > 0, cycle, { title: "Rotate for as long as it captures" }),
        button("End turn", playable && endTurn(frame), () => input(endTurn)),
      ];
  const prompt = isQueueing ? "Give cells colours, in the order in which to play them." : skin.prompts[promptOf(scene)];

  return h(
    "div",
    { class: "tools sparklies" },
    h(
      "p",
      { class: "prompt" },
      playable && prompt,
      scene.surface === "wrap" && h("small", null, " Drag the board to re-centre it."),
    ),
    h("div", { class: "buttons" }, actions),
    playable &&
      frame.legal.includes("swap") &&
      button("Swap: take Black's place", true, () => input(() => "swap"), { class: "primary" }),
    plan.moves.length > 0 &&
      h(
        "div",
        { class: "buttons queue" },
        h("p", null, `Queued: ${plan.moves.join(" ")}`),
        button("Play the queue", canTick && frame.legal.includes(plan.moves[0] ?? ""), playQueue, { class: "primary" }),
        button("Clear", true, () => plan.change({ moves: [], isRunning: false })),
      ),
    h(
      "p",
      { class: "scope" },
      rectangle.isChosen ? `Rotate all in ${rectangle.name}` : "Rotate all",
      rectangle.isChosen && button("Use the whole board", true, aids.onClearArea, { class: "link" }),
    ),
    h("div", { class: "buttons" }, COLOURS.map(rotateButton)),
    h(
      "div",
      { class: "aids" },
      h(Beats, null),
      h(
        "label",
        { class: "checkbox" },
        h("input", {
          type: "checkbox",
          checked: aids.showsPlayable,
          onChange: () => aids.setShowsPlayable(!aids.showsPlayable),
        }),
        "Mark where I can play",
      ),
      h(SkinChoice, null),
    ),
  );
}

export function Beats() {
  const { beats, colours } = useSkin();
  const label = COLOURS.map((colour) => `${colours[colour]} ${beats} ${colours[BEATEN_BY[colour]]}`).join(", ");
  const steps = COLOURS.flatMap((colour) => [h(Gem, { colour }), beats]);
  return h("span", { class: "beats", role: "img", "aria-label": label, title: label }, steps, h(Gem, { colour: "R" }));
}
