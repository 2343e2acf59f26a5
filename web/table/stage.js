// What the screens of a table and a room share: the board, the history, and the menu with its dialogs.

import { Dialog } from "../parts/dialog.js";
import { Suggested } from "../parts/suggestion.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { History } from "./history.js";
import { turnBefore } from "./log.js";
import { SaveForm } from "./save-form.js";

/** @import { ComponentChild, ComponentChildren } from "../vendor/preact" */
/** @import { Game, Intent, Sitting } from "../games/page" */

/**
 * @typedef {object} StageProps
 * @property {Game} game
 * @property {import("./playback.js").Playback & { isPlayable: boolean, input: (intent: Intent) => void, sitting?: Sitting }} session
 * @property {string} [kind] A class, for the layout.
 * @property {string} [suggested] A move to mark on the board.
 * @property {ComponentChild} seats
 * @property {ComponentChild} status
 * @property {ComponentChild} actions
 * @property {Record<string, [title: string, body: ComponentChild]>} dialogs More for the menu, by label.
 * @property {string} newGame The address of the form.
 * @property {ComponentChildren} [children]
 */

/** @param {StageProps} props */
export function Stage({
  game,
  session,
  kind = "",
  suggested = "",
  seats,
  status,
  actions,
  dialogs: more,
  newGame,
  children,
}) {
  const { table, shown } = session;
  const [open, setOpen] = useState("");
  /** @type {StageProps["dialogs"]} */
  const dialogs = {
    Rules: [`How to play ${game.title}`, h("div", { class: "prose" }, h(game.Rules, null))],
    Save: ["Save or share this position", h(SaveForm, { session })],
    ...more,
  };
  const [title, body] = dialogs[open] ?? [];

  const at = session.isLatest || session.animation ? null : shown.place;
  useLayoutEffect(() => {
    const address = new URL(location.href);
    if (at === null) address.searchParams.delete("at");
    else address.searchParams.set("at", String(at));
    history.replaceState(null, "", address);
  }, [at]);

  return h(
    "div",
    { class: `table ${kind}`, "data-place": shown.place, "data-playable": session.isPlayable },
    h("h1", { class: "unseen" }, game.title),
    seats,
    h(
      Suggested.Provider,
      { value: suggested },
      h(game.Board, {
        frame: shown.frame,
        seats: table.seats,
        lastTurn: turnBefore(table.log, shown.place),
        playable: session.isPlayable,
        input: (intent) => session.input(intent),
        isInPlay: true,
        sitting: session.sitting,
      }),
    ),
    status,
    actions,
    h(History, { session }),
    h(
      "div",
      { class: "menu" },
      Object.keys(dialogs).map((label) =>
        h("button", { type: "button", class: "quiet", onClick: () => setOpen(label) }, label),
      ),
      h("a", { class: "button quiet", href: newGame }, "New game"),
    ),
    children,
    title && h(Dialog, { title, onClose: () => setOpen("") }, body),
  );
}

/** The place that an address asks for, if any. @param {URL} address */
export function placeIn(address) {
  const at = address.searchParams.get("at") ?? "";
  return /^\d+$/.test(at) ? Number(at) : undefined;
}

/** In a tab of its own, so that the game itself stays in sight. @param {{ place: number }} props */
export function WhatIfLink({ place }) {
  const title = "Try out moves from this position, in a private game";
  const [, section, id] = location.pathname.split("/");
  const href = `/${section}/${id}/what-if?at=${place}`;
  return h("a", { class: "button", href, target: "_blank", title }, "What if?");
}

/** For a game that is over. @param {{ game: Game }} props */
export function ReviewLink({ game }) {
  const [, section, id] = location.pathname.split("/");
  const title = "See who was ahead, and which turns lost the most";
  return game.analyst === null ? null : h("a", { class: "button", href: `/${section}/${id}/review`, title }, "Review");
}
