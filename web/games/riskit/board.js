// The board: choosing a stack, seeing its odds, attacking, and the author's three maps.

import { Grid } from "../../parts/grid.js";
import { useRedraw } from "../../parts/hooks.js";
import { useShortcuts } from "../../parts/keys.js";
import { CELL, coordinatesOf, layOut } from "../../parts/layout.js";
import { useRef, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { Battles, fateOf } from "./battles.js";
import { drawCell } from "./cell.js";

/** @import { Frame } from "../../messages.generated" */
/** @import { BattleReport, PossibleAttack, Scene } from "./scene.generated" */

const LAYOUT = layOut({ width: 8, height: 8 });

/**
 * The overlays. Each returns a square's value for one player, if it has one.
 * @type {Record<string, (scene: Scene, seat: number, cell: string) => number | undefined>}
 */
const MAPS = {
  Units: ({ cells }, seat, cell) => (cells[cell]?.owner === seat ? cells[cell].units : undefined),
  "Expected rolls": ({ cells }, seat, cell) => (cells[cell]?.owner === seat ? cells[cell].expected : undefined),
  "Rolls on borders": ({ players }, seat, cell) => players[seat]?.reach[cell],
};

/** @param {Frame} frame */
const sceneOf = (frame) => /** @type {Scene} */ (frame.scene);

const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {PossibleAttack} attack */
const oddsOf = ({ odds, surrenders }) => (surrenders ? "yields" : `${Math.min(99, Math.round(100 * odds))}%`);

/** @param {import("../page").BoardProps} props */
export function Board({ frame, seats, playable, input }) {
  const scene = sceneOf(frame);
  const [map, setMap] = useState({ name: "", seat: 0 });
  // Queued clicks may read the choice before the next render, so it is a ref and not state.
  const choice = useRef(/** @type {{ from: string, frame: Frame } | null} */ (null));
  const redraw = useRedraw();
  /** @param {typeof choice.current} next */
  const choose = (next) => {
    choice.current = next;
    redraw();
  };
  /** @param {Frame} frame */
  const chosenIn = (frame) => (choice.current?.frame === frame ? choice.current.from : null);
  useShortcuts({ escape: () => choose(null) });

  /** @param {string} cell */
  const onChoose = (cell) =>
    input((latest) => {
      const move = `${chosenIn(latest)}-${cell}`;
      if (latest.legal.includes(move)) return move;
      // Clicking a target first selects the stack with the best odds against it.
      const attacks = sceneOf(latest).attacks.filter(({ from, to }) => cell === from || cell === to);
      const from = attacks.toSorted((one, other) => other.odds - one.odds)[0]?.from;
      choose(from && cell !== chosenIn(latest) ? { from, frame: latest } : null);
    });

  const chosen = playable ? chosenIn(frame) : null;
  const values = new Map(Object.keys(scene.cells).map((cell) => [cell, MAPS[map.name]?.(scene, map.seat, cell)]));
  const maxValue = Math.max(...[...values.values()].map((value) => value ?? 0));
  /** @param {string} name */
  const draw = (name) => {
    const { owner = null, units = 0 } = scene.cells[name] ?? {};
    const attack = scene.attacks.find(({ from, to }) => from === chosen && to === name);
    const canAttack = playable && scene.attacks.some(({ from }) => from === name);
    const value = values.get(name);
    const heat = value === undefined ? "unmapped" : `heat-${Math.ceil((4 * value) / maxValue)}`;
    const style = [
      name === chosen && "chosen",
      (attack || canAttack) && "playable",
      canAttack && "ready",
      map.name && heat,
    ];
    const text = map.name ? (value === undefined ? "" : brief.format(value)) : String(units);
    const facts = [
      owner === null ? "neutral" : `${seats[owner]}'s`,
      `${units} ${units === 1 ? "unit" : "units"}`,
      map.name && text && `${map.name.toLowerCase()} ${text}`,
      name === chosen && "chosen",
      attack && (attack.surrenders ? "would surrender" : `${oddsOf(attack)} to win`),
    ];
    const marks = { style: style.filter(Boolean).join(" "), note: attack && oddsOf(attack) };
    return { ...drawCell(owner, text, marks), label: facts.filter(Boolean).join(", ") };
  };

  const battles = scene.players.flatMap(({ battle, knocked_out_by }) =>
    battle && knocked_out_by === null ? [battle] : [],
  );
  // A knock-out is announced until the attacker moves again, so that everybody sees it.
  const announcements = scene.players.map(
    (player, seat) => battles.some(({ defender, won }) => won && defender === seat) && fateOf(player, seat, seats),
  );
  return [
    h(
      "div",
      { class: "board riskit" },
      h(
        Grid,
        { label: "Board", layout: LAYOUT, draw, onChoose },
        !map.name && !chosen && battles.map((battle) => h(AttackArrow, { battle })),
      ),
      h("p", { class: "announcement", "aria-live": "polite" }, announcements.filter(Boolean).join(". ")),
    ),
    h(
      "div",
      { class: "tools riskit" },
      h(
        "p",
        { class: "prompt" },
        playable &&
          (chosen
            ? "Choose a square to attack."
            : scene.attacks.length > 0
              ? "Choose a stack, to see its odds."
              : "No stack can attack yet."),
        playable &&
          frame.legal.includes("pass") &&
          h("button", { type: "button", onClick: () => input(() => "pass") }, "Pass"),
      ),
      h(Battles, { players: scene.players, seats }),
      h(
        "div",
        { class: "maps" },
        menu("Map", map.name, [["", "No map"], ...Object.keys(MAPS).map((name) => [name, name])], (name) =>
          setMap({ ...map, name }),
        ),
        menu(
          "Whose map",
          String(map.seat),
          seats.map((name, seat) => [String(seat), name]),
          (seat) => setMap({ name: map.name || "Units", seat: Number(seat) }),
        ),
      ),
    ),
  ];
}

/**
 * @type {(label: string, value: string, items: string[][], onChange: (value: string) => void) =>
 *   import("../../vendor/preact").ComponentChild}
 */
const menu = (label, value, items, onChange) =>
  h(
    "select",
    {
      "aria-label": label,
      value,
      onChange: (/** @type {Event} */ event) => onChange(/** @type {HTMLSelectElement} */ (event.currentTarget).value),
    },
    items.map(([value, text]) => h("option", { value }, text)),
  );

/** An arrowhead on the border that an attack crossed, or a bar where it failed. @param {{ battle: BattleReport }} props */
function AttackArrow({ battle }) {
  const [from, to] = [coordinatesOf(battle.from), coordinatesOf(battle.to)];
  const [x, y] = [((from.x + to.x + 1) * CELL) / 2, ((from.y + to.y + 1) * CELL) / 2];
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const d = battle.won ? "M-11-15 14 0-11 15Z" : "M-16-11 1 0-16 11ZM3-18h6v36h-6Z";
  return h("path", { class: "attack-arrow", d, transform: `translate(${x} ${y}) rotate(${angle})` });
}
