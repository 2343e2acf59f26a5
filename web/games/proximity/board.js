// The minefield, and what clicks and keys on it mean.

import { Grid } from "../../parts/grid.js";
import { useStableCallback } from "../../parts/hooks.js";
import { useShortcuts } from "../../parts/keys.js";
import { coordinatesOf, layOut } from "../../parts/layout.js";
import { Problem, useRequest } from "../../parts/requests.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { drawCell } from "./cell.js";
import { Levels, Scoreboard, Starts } from "./panel.js";
import { usePresses } from "./press.js";

/** @import { Frame } from "../../messages.generated" */
/** @import { Hint, Scene } from "./scene.generated" */

/** @param {Frame} frame */
const sceneOf = (frame) => /** @type {Scene} */ (frame.scene);

/** @type {(frame: Frame, cell: string) => string} */
function markAt(frame, cell) {
  const { x, y } = coordinatesOf(cell);
  return sceneOf(frame).rows[y]?.[x] ?? ".";
}

/** @typedef {(frame: Frame, cell: string) => string | undefined} MoveOn */
/** @type {MoveOn} */
const chord = (frame, cell) => (sceneOf(frame).chords.includes(cell) ? `chord:${cell}` : undefined);
/** @type {MoveOn} */
const flag = (frame, cell) => (frame.legal.includes(cell) ? `flag:${cell}` : undefined);
/** A flagged cell cannot be opened, which prevents slips. @type {MoveOn} */
const open = (frame, cell) => (markAt(frame, cell) === "." ? cell : undefined);

/** @param {import("../page").BoardProps} props */
export function Board({ frame, lastTurn, playable, input, isInPlay, tableContext }) {
  const scene = sceneOf(frame);
  const [width, height] = [scene.rows[0]?.length ?? 0, scene.rows.length];
  const [cursor, setCursor] = useState(/** @type {string | null} */ (null));
  const [tapsFlag, setTapsFlag] = useState(false);
  const [showsOdds, setShowsOdds] = useState(false);
  const [hinted, setHinted] = useState(/** @type {Frame | null} */ (null));

  const wantsAdvice = playable && (showsOdds || hinted === frame);
  const advise = useStableCallback(() => tableContext?.advise());
  const { value: advice, error } = useRequest(async () => {
    const answer = wantsAdvice ? await advise() : undefined;
    return answer && { frame, ...answer };
  }, [frame, wantsAdvice]);
  const detail = wantsAdvice && advice?.frame === frame ? /** @type {Hint} */ (advice.detail) : null;
  const hint = hinted === frame ? detail : null;

  /** @type {(move: MoveOn) => (cell: string | null) => void} */
  const play = (move) => (cell) => input((latest) => (cell ? move(latest, cell) : undefined));
  const { handlers, hovered } = usePresses({ onFlag: play(flag), onChord: play(chord) });
  const askHint = () => input((latest) => void setHinted(latest));
  useShortcuts({
    ...(isInPlay && { f: () => play(flag)(cursor ?? hovered()) }),
    ...(tableContext && { h: askHint, p: () => setShowsOdds(!showsOdds), n: () => tableContext.playAgain() }),
  });

  /** @type {Map<string | null | undefined, string>} */
  const styles = new Map([
    [lastTurn.at(-1)?.replace(/.*:/, ""), "latest"],
    [hint?.guess, "hint-guess"],
  ]);
  for (const part of /** @type {const} */ (["because", "safe", "mines"])) {
    for (const cell of hint?.[part] ?? []) styles.set(cell, `hint-${part}`);
  }
  /** @param {string} name */
  const draw = (name) => {
    const { x, y } = coordinatesOf(name);
    const chance = showsOdds ? detail?.chances[y * width + x] : undefined;
    return drawCell(markAt(frame, name), { isHex: scene.surface === "hex", chance, style: styles.get(name) });
  };

  /**
   * @type {(label: string, isOn: boolean, set: (isOn: boolean) => void) =>
   *   import("../../vendor/preact").ComponentChild}
   */
  const toggle = (label, isOn, set) =>
    h("button", { type: "button", "aria-pressed": isOn, onClick: () => set(!isOn) }, label);
  return [
    h(
      "div",
      { class: `board proximity ${scene.surface} ${playable ? "live" : ""}`, style: { "--columns": width } },
      isInPlay && h(Scoreboard, { frame, scene, tableContext }),
      h(
        "div",
        { class: "scroller", ...handlers },
        h(Grid, {
          label: "Minefield",
          layout: layOut({ width, height, surface: scene.surface }),
          maxCellPixels: 60,
          draw,
          onChoose: play((latest, cell) => chord(latest, cell) ?? (tapsFlag ? flag : open)(latest, cell)),
          onCursor: setCursor,
        }),
      ),
    ),
    isInPlay &&
      h(
        "div",
        { class: "tools proximity" },
        h(
          "div",
          { class: "buttons" },
          toggle("Flag", tapsFlag, setTapsFlag),
          tableContext && h("button", { type: "button", disabled: !playable, onClick: askHint }, "Hint"),
          tableContext && toggle("Odds", showsOdds, setShowsOdds),
        ),
        h(
          "p",
          { class: "hint", "aria-live": "polite" },
          hint && advice?.text,
          detail?.exact === false && " This board is too tangled for exact odds, so these leave some numbers out.",
        ),
        scene.surface === "wrap" && h("p", { class: "standing" }, "This board wraps: cells on opposite edges touch."),
        h(Problem, { error: wantsAdvice ? error : "" }),
        h(Starts, { frame, scene, tableContext }),
        tableContext && h(Levels, { frame, scene, tableContext }),
      ),
  ];
}
