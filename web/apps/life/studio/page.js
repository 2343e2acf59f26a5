// The Life studio.

import { button } from "../../../parts/controls.js";
import { dropping } from "../../../parts/files.js";
import { useRedraw } from "../../../parts/hooks.js";
import { isTyping, useShortcuts } from "../../../parts/keys.js";
import { useListener } from "../../../parts/listening.js";
import { figure } from "../../../parts/plot.js";
import { useRemembered } from "../../../parts/remembered.js";
import { Problem, useAnswer } from "../../../parts/requests.js";
import { useTitle } from "../../../parts/router.js";
import { useLayoutEffect, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { getKit } from "../api.js";
import { FRACTAL_HINTS, FRACTAL_KEYS, Hints, Screens } from "../frame.js";
import { Files, Shelf } from "./panels.js";
import { Plane } from "./plane.js";
import { RuleEditor } from "./rule.js";
import { Session } from "./session.js";
import { Clock, copy, Toolbar } from "./tools.js";

/** @import { Command, Shot } from "../messages.generated" */

const PANELS = { Shelf, Rule: RuleEditor, Files };
const HINTS = {
  ...FRACTAL_HINTS,
  Space: "run",
  ", .": "step back, step",
  "[ ]": "speed",
  "Right drag": "pan",
  Wheel: "zoom",
  F: "fit",
  "Shift drag": "select",
  "R X Y": "turn, flip",
  "Ctrl V": "paste a pattern",
};

/** @param {Session} session @returns {Record<string, () => unknown>} */
function keysOf(session) {
  const order = (/** @type {Command} */ command) => () => session.do(command);
  const zoom = (/** @type {number} */ steps) => () => session.steer((camera) => camera.zoom(steps));
  return {
    ...FRACTAL_KEYS,
    2: () => session.take("Fractal"),
    " ": () => session.toggle(),
    ".": order({ do: "step" }),
    ",": order({ do: "back" }),
    "[": () => session.setSpeed(session.speed - 1),
    "]": () => session.setSpeed(session.speed + 1),
    "-": zoom(-1),
    "+": zoom(1),
    "=": zoom(1),
    f: () => session.fit(),
    r: order({ do: "turn", way: "clockwise" }),
    x: order({ do: "turn", way: "left_right" }),
    y: order({ do: "turn", way: "top_bottom" }),
    escape: order({ do: "select", area: null }),
    delete: order({ do: "erase" }),
    backspace: () => session.now?.selection && session.do({ do: "erase" }),
    "ctrl+a": order({ do: "select_all" }),
    "ctrl+c": () => copy(session),
    "ctrl+x": () => copy(session, true),
    "ctrl+z": order({ do: "undo" }),
    "ctrl+y": order({ do: "redo" }),
    "ctrl+shift+z": order({ do: "redo" }),
  };
}

/** @param {Session} session @param {Shot} now */
function remark({ notice }, { goal, is_slowed, comments, bounds, can_undo }) {
  if (is_slowed) return "Your address has used its share of the server's time, so it is running more slowly.";
  if (notice || goal) return notice || `On the way to generation ${figure(goal ?? 0)}…`;
  if (!bounds && !can_undo) return "Draw on the grid, take something from the shelf, or drop a file here.";
  return comments.map((line) => line.replace(/^(?:Name|Author): (.*?)\.?$/, "$1.")).join(" ");
}

/** It outlives the screen, so that a look at another loses nothing. @type {Session | undefined} */
let kept;

export function StudioPage() {
  useTitle("Life");
  const redraw = useRedraw();
  kept ??= new Session();
  const session = kept;
  const [panel, setPanel] = useRemembered("life.panel", "Shelf");
  const { value: kit, error } = useAnswer(getKit, []);
  const { now } = session;
  useShortcuts(keysOf(session));
  useListener(document, "paste", (event) => {
    const pasted = event.clipboardData?.files[0] ?? new Blob([event.clipboardData?.getData("text") ?? ""]);
    if (!isTyping(event) && pasted.size > 0) session.paste(pasted);
  });
  useLayoutEffect(() => {
    session.show(redraw);
    return () => session.hide();
  }, [session]);
  /** After a click on a button, Space should run the pattern and not press it again. @param {MouseEvent} event */
  const onClick = (event) =>
    event.detail > 0 &&
    !isTyping(event) &&
    document.activeElement?.matches("button") &&
    session.canvas?.focus({ preventScroll: true });
  const [pointer] = useState({ isInUse: false });
  /** Likewise after a slider or a list, unless the keyboard is working it. @param {Event} event */
  const onChange = ({ target }) =>
    pointer.isInUse &&
    target instanceof Element &&
    target.matches("select, [type=range]") &&
    session.canvas?.focus({ preventScroll: true });
  const watching = {
    onPointerDown: () => Object.assign(pointer, { isInUse: true }),
    onKeyDown: () => Object.assign(pointer, { isInUse: false }),
  };
  const Panel = Object.entries(PANELS).find(([name]) => name === panel)?.[1] ?? Shelf;
  const mend = session.isLost
    ? button("Reconnect", () => session.reconnect())
    : button("Dismiss", () => session.set({ problem: "" }));

  return h(
    "div",
    {
      class: "life studio",
      onClick,
      onChange,
      ...watching,
      ...dropping(([file]) => file && session.do({ do: "open" }, file)),
    },
    h("h1", { class: "unseen" }, "The Life studio"),
    h(
      "div",
      { class: "stage" },
      now ? h(Toolbar, { session, now }) : h("div", { class: "toolbar" }),
      h(
        "div",
        { class: "window" },
        h(Plane, { session }),
        h(Problem, { error: session.problem || error }, mend),
        h("p", { class: "remark" }, now && remark(session, now)),
      ),
      h(Hints, { keys: HINTS, touch: "One finger uses the tool. Two pan and zoom." }),
    ),
    h(
      "div",
      { class: "side fields" },
      h(Screens, null),
      now && h(Clock, { session, now }),
      h(
        "div",
        { class: "tabs" },
        Object.keys(PANELS).map((name) => button(name, () => setPanel(name), { "aria-current": name === panel })),
      ),
      now && kit && h(Panel, { session, now, kit }),
    ),
  );
}
