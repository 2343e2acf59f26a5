// The layout that tables, rooms and reviews share: the board, the history, and the menu with its dialogs.

import { GameLinks } from "../games/links.js";
import { Dialog } from "../parts/dialog.js";
import { describeOptions } from "../parts/option-words.js";
import { Suggested } from "../parts/suggestion.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { History } from "./history.js";
import { turnBefore } from "./log.js";
import { SaveForm } from "./save-form.js";

/** @import { ComponentChild, ComponentChildren } from "../vendor/preact" */
/** @import { Game, Intent, TableContext } from "../games/page" */

/**
 * @typedef {object} GameScreenProps
 * @property {Game} game
 * @property {import("./playback.js").Playback & { isPlayable: boolean, input: (intent: Intent) => void,
 *   tableContext?: TableContext }} session
 * @property {string} [kind] Extra CSS classes.
 * @property {number | null} [viewer] The seat from whose side the board is seen.
 * @property {string} [suggested] A move to mark on the board.
 * @property {ComponentChild} seats
 * @property {ComponentChild} status
 * @property {ComponentChild} actions
 * @property {Record<string, [title: string, body: ComponentChild]>} dialogs Extra dialogs, by their label in the menu.
 * @property {string} newGame The address of the new-game form.
 * @property {ComponentChildren} [children]
 */

/** @param {GameScreenProps} props */
export function GameScreen({
  game,
  session,
  kind = "",
  viewer,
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
  /** @type {GameScreenProps["dialogs"]} */
  const dialogs = {
    Rules: [
      `How to play ${game.title}`,
      h(
        "div",
        { class: "prose" },
        h(OwnOptions, { game, options: table.options }),
        h(game.Rules, { frame: shown.frame, options: table.options }),
      ),
    ],
    Save: ["Save or share this position", h(SaveForm, { session })],
    ...more,
  };
  const [title, body] = dialogs[open] ?? [];

  const at = session.isLatest || session.animation ? null : shown.ply;
  useLayoutEffect(() => {
    const address = new URL(location.href);
    if (at === null) address.searchParams.delete("at");
    else address.searchParams.set("at", String(at));
    history.replaceState(null, "", address);
  }, [at]);

  return h(
    "div",
    { class: `table ${kind}`, "data-ply": shown.ply, "data-playable": session.isPlayable },
    h("h1", { class: "visually-hidden" }, game.title),
    seats,
    h(
      Suggested.Provider,
      { value: suggested },
      h(game.Board, {
        frame: shown.frame,
        seats: table.seats,
        lastTurn: turnBefore(table.log, shown.ply),
        playable: session.isPlayable,
        input: (intent) => session.input(intent),
        viewer,
        isInPlay: true,
        tableContext: session.tableContext,
        onReveal: session.onChange,
      }),
    ),
    status,
    actions,
    h(History, { session, describeMove: game.describeMove }),
    h(
      "div",
      { class: "menu" },
      Object.keys(dialogs).map((label) =>
        h("button", { type: "button", class: "quiet", onClick: () => setOpen(label) }, label),
      ),
      h("a", { class: "button quiet", href: newGame }, "New game"),
      h("p", { class: "links" }, h(GameLinks, { game, options: table.options })),
    ),
    children,
    title && h(Dialog, { title, onClose: () => setOpen("") }, body),
  );
}

/** The rules describe the usual game. @param {{ game: Game, options: Record<string, string> }} props */
function OwnOptions({ game, options }) {
  const lines = describeOptions(options, game.options).map((line) => h("li", null, line));
  const heading = h(
    "strong",
    null,
    `This game has its own options${game.has_rules ? "" : ", which overrule anything below"}.`,
  );
  return lines.length > 0 && h("div", { class: "notice own-options" }, heading, h("ul", null, lines));
}

/** The ply in an address's `?at=`, if any. @param {URL} address */
export function plyIn(address) {
  const at = address.searchParams.get("at") ?? "";
  return /^\d+$/.test(at) ? Number(at) : undefined;
}

/** Opens in a new tab, so that the real game stays open. @param {{ ply: number }} props */
export function WhatIfLink({ ply }) {
  const title = "Try out moves from this position, in a private game";
  const [, section, id] = location.pathname.split("/");
  const href = `/${section}/${id}/what-if?at=${ply}`;
  return h("a", { class: "button", href, target: "_blank", title }, "What if?");
}

/** A link to the review of a finished game, if the game has an analyst. @param {{ game: Game }} props */
export function ReviewLink({ game }) {
  const [, section, id] = location.pathname.split("/");
  const title = "See who was ahead, and which turns lost the most";
  return game.analyst === null ? null : h("a", { class: "button", href: `/${section}/${id}/review`, title }, "Review");
}
