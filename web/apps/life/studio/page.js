// The Life studio.

import { button } from "../../../parts/controls.js";
import { dropHandlers } from "../../../parts/files.js";
import { useRedraw } from "../../../parts/hooks.js";
import { isTyping, useShortcuts } from "../../../parts/keys.js";
import { useListener } from "../../../parts/listening.js";
import { Problem, useRequest } from "../../../parts/requests.js";
import { useTitle } from "../../../parts/router.js";
import { useStored } from "../../../parts/storage.js";
import { useLayoutEffect, useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { getConfig } from "../api.js";
import { FRACTAL_HINTS, FRACTAL_KEYS, Hints, Screens } from "../frame.js";
import { Objects } from "./objects.js";
import { Files, Samples } from "./panels.js";
import { Plane } from "./plane.js";
import { Remarks } from "./remarks.js";
import { RuleEditor } from "./rule.js";
import { Session } from "./session.js";
import { copy, TimeControls, Toolbar } from "./tools.js";

/** @import { Command } from "../messages.generated" */

const PANELS = { Shelf: Samples, Rule: RuleEditor, Objects, Files };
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
  const sending = (/** @type {Command} */ command) => () => session.do(command);
  const zoom = (/** @type {number} */ steps) => () => session.moveCamera((camera) => camera.zoom(steps));
  return {
    ...FRACTAL_KEYS,
    2: () => session.openSample("Fractal"),
    " ": () => session.toggle(),
    ".": sending({ do: "step" }),
    ",": sending({ do: "back" }),
    "[": () => session.setSpeed(session.speed - 1),
    "]": () => session.setSpeed(session.speed + 1),
    "-": zoom(-1),
    "+": zoom(1),
    "=": zoom(1),
    f: () => session.fit(),
    r: sending({ do: "turn", way: "clockwise" }),
    x: sending({ do: "turn", way: "left_right" }),
    y: sending({ do: "turn", way: "top_bottom" }),
    escape: sending({ do: "select", area: null }),
    delete: sending({ do: "erase" }),
    backspace: () => session.state?.selection && session.do({ do: "erase" }),
    "ctrl+a": sending({ do: "select_all" }),
    "ctrl+c": () => copy(session),
    "ctrl+x": () => copy(session, true),
    "ctrl+z": sending({ do: "undo" }),
    "ctrl+y": sending({ do: "redo" }),
    "ctrl+shift+z": sending({ do: "redo" }),
  };
}

/** The session outlives the screen, so that visiting another screen loses nothing. @type {Session | undefined} */
let kept;

export function StudioPage() {
  useTitle("Life");
  const redraw = useRedraw();
  kept ??= new Session();
  const session = kept;
  const [panel, setPanel] = useStored("life.panel", "Shelf");
  const { value: config, error } = useRequest(getConfig, []);
  const { state } = session;
  useShortcuts(keysOf(session), { repeats: true });
  useListener(document, "paste", (event) => {
    const pasted = event.clipboardData?.files[0] ?? new Blob([event.clipboardData?.getData("text") ?? ""]);
    if (!isTyping(event) && pasted.size > 0) session.paste(pasted);
  });
  useLayoutEffect(() => {
    session.show(redraw);
    return () => session.hide();
  }, [session]);
  /**
   * Refocuses the canvas after a click on a button, so that Space runs the pattern instead of pressing the button.
   * @param {MouseEvent} event
   */
  const onClick = (event) =>
    event.detail > 0 &&
    !isTyping(event) &&
    document.activeElement?.matches("button") &&
    session.canvas?.focus({ preventScroll: true });
  const [pointer] = useState({ isInUse: false });
  /** Refocuses the canvas after a slider or a menu changes, unless the keyboard changed it. @param {Event} event */
  const onChange = ({ target }) =>
    pointer.isInUse &&
    target instanceof Element &&
    target.matches("select, [type=range]") &&
    session.canvas?.focus({ preventScroll: true });
  const watching = {
    onPointerDown: () => Object.assign(pointer, { isInUse: true }),
    onKeyDown: () => Object.assign(pointer, { isInUse: false }),
  };
  const Panel = Object.entries(PANELS).find(([name]) => name === panel)?.[1] ?? Samples;
  const remedy = session.isLost
    ? button("Reconnect", () => session.reconnect())
    : button("Dismiss", () => session.set({ problem: "" }));

  return h(
    "div",
    {
      class: "life studio",
      onClick,
      onChange,
      ...watching,
      ...dropHandlers((files) => session.open(files)),
    },
    h("h1", { class: "visually-hidden" }, "The Life studio"),
    h(
      "div",
      { class: "main-pane" },
      state ? h(Toolbar, { session, state }) : h("div", { class: "toolbar" }),
      h(
        "div",
        { class: "window" },
        h(Plane, { session }),
        h(Problem, { error: session.problem || error }, remedy),
        state && h(Remarks, { session, state }),
      ),
      h(Hints, { keys: HINTS, touch: "One finger uses the tool. Two pan and zoom." }),
    ),
    h(
      "div",
      { class: "side fields" },
      h(Screens, null),
      state && h(TimeControls, { session, state }),
      h(
        "div",
        { class: "tabs" },
        Object.keys(PANELS).map((name) => button(name, () => setPanel(name), { "aria-current": name === panel })),
      ),
      state && config && h(Panel, { session, state, config }),
    ),
  );
}
