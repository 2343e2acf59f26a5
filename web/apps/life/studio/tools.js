// The toolbar above the plane, and the time controls beside it.

import { button, choice, Entry, Slider } from "../../../parts/controls.js";
import { Icon, IconButton } from "../../../parts/icons.js";
import { isDark } from "../../../parts/pixels.js";
import { formatCount, Plot } from "../../../parts/plot.js";
import { Fragment, h } from "../../../vendor/preact.js";
import { REPEATS } from "../frame.js";
import { paletteOf } from "../palette.js";
import { SPEEDS, speedOf } from "./session.js";

/** @import { ComponentChild } from "../../../vendor/preact" */
/** @import { IconName } from "../../../parts/icons.js" */
/** @import { Command, Snapshot } from "../messages.generated" */
/** @import { Session } from "./session.js" */

/** @typedef {{ session: Session, state: Snapshot }} Props */

/** What was last copied, in case the browser denies access to the clipboard. */
let copied = new Blob();

/** @param {Session} session */
export async function copy(session, cuts = false) {
  const reply = await session.do({ do: "export", extension: "rle" });
  if (!reply) return;
  copied = reply.file;
  const isOnClipboard = await navigator.clipboard?.writeText(await copied.text()).then(
    () => true,
    () => false,
  );
  if (cuts) await session.do({ do: "erase" });
  session.set({ notice: isOnClipboard ? "Copied as RLE." : "Copied, for the Paste button." });
}

/** @param {Snapshot} state @returns {[number, string][]} */
function pensOf({ parts: { kin, last }, states: looks }) {
  const states = kin === "ages" || kin === "lifespan" || last === 1 ? 0 : last;
  const names =
    kin === "layers"
      ? ["Layer 1", "Layer 2", "Both layers"]
      : Array.from({ length: states }, (_, at) => looks?.[at + 1]?.name ?? `State ${at + 1}`);
  return names.map((name, at) => [at + 1, name]);
}

/**
 * @type {(session: Session, name: IconName, label: string, command: Command, isEnabled?: boolean) => ComponentChild}
 */
const commandButton = (session, name, label, command, isEnabled = true) =>
  h(IconButton, {
    name,
    label,
    disabled: !isEnabled,
    ...(command.do !== "restart" && REPEATS),
    onClick: () => session.do(command),
  });

/** @param {Props} props */
export function Toolbar({ session, state }) {
  const { level } = session.camera;
  /** @type {(tool: Session["tool"], name: IconName, label: string) => ComponentChild} */
  const tool = (tool, name, label) =>
    h(IconButton, { name, label, "aria-pressed": session.tool === tool, onClick: () => session.set({ tool }) });
  /** @type {(name: IconName, label: string, steps: number) => ComponentChild} */
  const zoom = (name, label, steps) =>
    h(IconButton, { name, label, ...REPEATS, onClick: () => session.moveCamera((camera) => camera.zoom(steps)) });
  const pens = pensOf(state);
  return h(
    "div",
    { class: "toolbar" },
    h("div", null, tool("draw", "pencil", "Draw"), tool("move", "move", "Pan"), tool("select", "select", "Select")),
    pens.length > 0 &&
      h(
        "div",
        { class: "pen" },
        h("span", { style: { background: paletteOf(state.parts, isDark(), state.states)[session.pen] } }),
        choice({
          label: "Pen",
          choices: pens,
          value: session.pen,
          onChoose: (pen) => session.set({ pen, tool: "draw" }),
        }),
      ),
    h(
      "div",
      null,
      commandButton(session, "undo", "Undo", { do: "undo" }, state.can_undo),
      commandButton(session, "redo", "Redo", { do: "redo" }, state.can_redo),
    ),
    h(
      "div",
      null,
      zoom("minus", "Zoom out", -1),
      h(
        "small",
        { class: "scale", title: "Pixels to cells" },
        level >= 0 ? `${2 ** level}:1` : level > -14 ? `1:${2 ** -level}` : ["1:2", h("sup", null, -level)],
      ),
      zoom("plus", "Zoom in", 1),
      h(IconButton, {
        name: "fit",
        label: "Fit, and keep in sight",
        "aria-pressed": session.follows,
        onClick: () => (session.follows ? session.set({ follows: false }) : session.fit()),
      }),
    ),
    h(
      "div",
      null,
      commandButton(session, "anticlockwise", "Turn left", { do: "turn", way: "anticlockwise" }),
      commandButton(session, "clockwise", "Turn right", { do: "turn", way: "clockwise" }),
      commandButton(session, "across", "Flip left to right", { do: "turn", way: "left_right" }),
      commandButton(session, "down", "Flip top to bottom", { do: "turn", way: "top_bottom" }),
    ),
    h(
      "div",
      null,
      button("Copy", () => copy(session), { class: "quiet" }),
      button("Paste", () => session.paste(copied), { class: "quiet", disabled: copied.size === 0 }),
      button("Clear", () => session.do({ do: "erase" }), { class: "quiet" }),
    ),
  );
}

/** @param {Props} props */
export function TimeControls({ session, state }) {
  const { power, steps_a_second } = speedOf(session.speed);
  const pace =
    power === 0 ? `${steps_a_second} a second` : `${power < 14 ? formatCount(2 ** power) : `2^${power}`} a step`;
  const canGoBack = state.can_go_back || session.isRunning;
  return h(
    Fragment,
    null,
    h(
      "div",
      { class: "transport" },
      commandButton(session, "first", "Back to the start", { do: "restart" }, canGoBack),
      commandButton(session, "back", "Step back", { do: "back" }, canGoBack),
      button(
        session.isRunning ? [h(Icon, { name: "pause" }), "Pause"] : [h(Icon, { name: "play" }), "Run"],
        () => session.toggle(),
        { class: "primary" },
      ),
      commandButton(session, "forward", "Step", { do: "step" }),
    ),
    h(
      "div",
      { class: "timing" },
      h("span", { "aria-hidden": true }, pace),
      h(
        "div",
        REPEATS,
        h(Slider, {
          label: "Speed",
          spoken: pace,
          value: session.speed,
          range: [0, SPEEDS.fastest],
          onSlide: (speed) => session.setSpeed(speed),
        }),
      ),
      h(
        "label",
        null,
        "Generation",
        h(Entry, {
          value: Number(state.generation) < 1e15 ? formatCount(state.generation) : state.generation,
          onEnter: async (generation) => Boolean(await session.do({ do: "go", generation })),
        }),
      ),
      h(
        "p",
        null,
        state.is_inverted ? "Dead cells" : "Population",
        h("strong", { class: "population" }, formatCount(state.population)),
      ),
    ),
    h(Plot, { title: "Population", series: [{ name: "", colour: "var(--accent)", points: state.chart }] }),
    state.chart.some(([generation], at) => at > 0 && generation > (state.chart[at - 1]?.[0] ?? 0) + 1) &&
      h("small", null, "The chart skips the generations within a step or a jump."),
  );
}
