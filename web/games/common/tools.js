// All that is not on the board: the prompt, words to choose, dice, counters and pieces in hand.

import { button } from "../../parts/controls.js";
import { IconButton } from "../../parts/icons.js";
import { capitalised } from "../../parts/requests.js";
import { useLayoutEffect, useRef, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { drawIcon } from "./drawing.js";
import { isCell } from "./moves.js";

/** @import { ComponentChild } from "../../vendor/preact" */
/** @import { Look, Scene } from "./scene.generated" */
/**
 * `whole` names the move that the picks make already, if they could also go on.
 * @typedef {{ look: Look, turn: number, words: string[], whole?: string,
 *   onPick: (word: string) => void, onWhole: () => void }} Choices
 */

/** More words than this go in a menu. */
const MAX_BUTTONS = 12;
/** The spots of each face, on a grid of three by three. */
const SPOTS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {string} word */
const spelledOut = (word) => capitalised(word.replaceAll("_", " "));

/** @param {Choices} props */
function Words({ look, turn, words, whole, onPick, onWhole }) {
  const [wanted, setWanted] = useState("");
  const chosen = words.includes(wanted) ? wanted : (words[0] ?? "");
  const menu = () => [
    h(
      "select",
      {
        "aria-label": "Your choice",
        value: chosen,
        onChange: ({ currentTarget }) => setWanted(/** @type {HTMLSelectElement} */ (currentTarget).value),
      },
      words.map((word) => h("option", { value: word }, spelledOut(word))),
    ),
    button("Choose", () => onPick(chosen)),
  ];
  return [
    words.length > MAX_BUTTONS
      ? menu()
      : words.map((word) =>
          button([drawIcon(look, look.icons[word], turn), spelledOut(word)], () => onPick(word), { key: word }),
        ),
    whole && button(spelledOut(whole), onWhole),
  ];
}

/**
 * The words that finish a move, beside the cell that was chosen.
 * @param {Choices & { layout: import("../../parts/layout.js").Layout, anchor: string, onCancel: () => void }} props
 */
export function Chooser({ layout, anchor, onCancel, ...choices }) {
  const { x, y } = layout.centre(layout.find(anchor));
  const [across, down] = [(x + layout.margin) / layout.across, (y + layout.margin) / layout.down];
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  // Somebody who is using the keyboard goes on here, and then back to the board.
  useLayoutEffect(() => {
    const grid = document.activeElement?.closest(".grid");
    if (!(grid instanceof SVGElement)) return;
    box.current?.querySelector("button")?.focus();
    return () => grid.focus();
  }, []);
  const style = { "--x": across, "--y": down, "--gap": 56 / layout.down };
  return h(
    "div",
    {
      ref: box,
      class: `chooser ${down > 0.5 ? "above" : ""}`,
      style,
      role: "group",
      "aria-label": `Choose for ${anchor}`,
    },
    h(Words, choices),
    h(IconButton, { name: "close", label: "Cancel the move", onClick: onCancel }),
  );
}

/**
 * `mover` is the seat of the person who may move now. `isForced` says that the picks were made for them.
 * `unseen` is the last move, if it had no cell to mark.
 * @param {Choices & { scene: Scene, seats: string[], mover: number | null, picks: string[], isForced: boolean,
 *   earlyWords: string[], rule?: string | null, wantsCell: boolean, unseen?: string, isLifting: boolean, onTurn: () => void }} props
 */
export function Tools({
  scene,
  seats,
  mover,
  picks,
  isForced,
  earlyWords,
  rule,
  wantsCell,
  unseen,
  isLifting,
  onTurn,
  ...choices
}) {
  const { look, onPick } = choices;
  const hands = Object.entries(scene.hands);
  const words = choices.words.filter((word) => !hands.some(([piece]) => piece.toLowerCase() === word));
  const next = wantsCell && !picks.some(isCell) ? "Now choose a cell." : "Now finish the move.";
  const chosen = isForced ? `Only ${picks[0]} can move` : `You chose ${picks.join(", ").replaceAll("_", " ")}`;
  const prompt =
    picks.length > 0
      ? `${chosen}. ${rule ?? next}`
      : (scene.prompt ?? (isLifting ? "Choose a piece to move." : "Choose your move."));

  /** @param {[string, boolean]} counter */
  const counter = ([name, isDie]) => {
    const values = scene.counters[name] ?? [];
    /** @type {(value: number, seat: number) => ComponentChild} */
    const shown = (value, seat) => [
      values.length > 1 && h("small", null, seats[seat]),
      isDie ? h(Die, { key: `${scene.step}`, value }) : h("strong", null, value),
    ];
    return h("li", null, spelledOut(name), values.map(shown));
  };
  /** @type {(name: string, seat: number) => ComponentChild} */
  const hand = (name, seat) =>
    h(
      "li",
      null,
      `${name}'s hand`,
      hands.map(([piece, counts]) => {
        const [word, icon] = [piece.toLowerCase(), look.icons[piece.toLowerCase()]];
        const contents = [
          drawIcon(look, icon && { ...icon, colour: look.seats[seat] ?? icon.colour }),
          h("span", { class: "visually-hidden" }, `${piece} `),
          `× ${counts[seat]}`,
        ];
        const isChoice = seat === mover && (earlyWords.includes(word) || picks.includes(word));
        return isChoice
          ? button(contents, () => onPick(word), { "aria-pressed": picks.includes(word) })
          : h("span", { class: "held", title: piece }, contents);
      }),
    );
  const equipment = [...look.counters.map(counter), ...(hands.length > 0 ? seats.map(hand) : [])];

  return h(
    "div",
    { class: "tools common" },
    equipment.length > 0 && h("ul", { class: "equipment" }, equipment),
    (words.length > 0 || choices.whole) && h("div", { class: "buttons" }, h(Words, { ...choices, words })),
    h(
      "div",
      { class: "prompt" },
      h(
        "p",
        null,
        unseen && h("strong", null, `${spelledOut(unseen)} was played. `),
        scene.warnings.length > 0 && h("strong", { role: "status" }, `${scene.warnings.join(" ")} `),
        scene.ending ?? (mover === null ? scene.warnings.length === 0 && scene.prompt : prompt),
        look.wrapped && !scene.ending && " Opposite edges are joined.",
      ),
      look.style !== "standing" && h(IconButton, { name: "turn", label: "Turn the board round", onClick: onTurn }),
    ),
  );
}

/** @param {{ value: number }} props */
function Die({ value }) {
  const spots = SPOTS[value]?.map((spot) =>
    h("circle", { cx: 24 * (spot % 3) - 24, cy: 24 * Math.floor(spot / 3) - 24, r: 9 }),
  );
  return h(
    "svg",
    { class: "die", viewBox: "-50 -50 100 100", role: "img", "aria-label": String(value) },
    h("rect", { x: -46, y: -46, width: 92, height: 92, rx: 18 }),
    spots ?? h("text", null, value),
  );
}
