// The screen on which a game is played by people at one screen, and by bots.

import { getTable } from "../api.js";
import { useGame } from "../games/catalogue.js";
import { useConfirm } from "../parts/confirm.js";
import { useRedraw } from "../parts/hooks.js";
import { Icon } from "../parts/icons.js";
import { useShortcuts } from "../parts/keys.js";
import { LoadForm } from "../parts/load-form.js";
import { newGameAddress } from "../parts/new-game-address.js";
import { CannotOpen, useRequest } from "../parts/requests.js";
import { useTitle } from "../parts/router.js";
import { useEffect, useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { GameScreen } from "./game-screen.js";
import { useHint } from "./hint.js";
import { noteTable } from "./my-tables.js";
import { Seats } from "./seats.js";
import { Session } from "./session.js";
import { Status } from "./status.js";

/** @import { Game } from "../games/page" */

/** @param {{ id: string, at?: number }} props */
export function TablePage({ id, at }) {
  const { value: table, error } = useRequest(() => getTable(id), [id]);
  const { game, error: problem = error } = useGame(table?.game);
  if (table && game) return h(Table, { game, table, at });
  return problem ? h(CannotOpen, { error: problem }) : null;
}

/** @param {{ game: Game, table: import("../messages.generated").TableView, at?: number }} props */
function Table({ game, table: first, at }) {
  const redraw = useRedraw();
  const [session] = useState(() => new Session(first, redraw));
  const { table } = session;
  const hint = useHint(game, session);
  const { ask, dialog } = useConfirm();
  const people = table.players.filter((bot) => !bot).length;
  const askToResign = () => {
    const title = people === 1 ? "Resign this game?" : `Does ${table.seats[table.frame.to_move ?? 0]} resign?`;
    ask({ title, yes: "Yes, resign", no: "Play on", onYes: () => session.resign() });
  };

  useTitle(table.is_what_if ? `What-if · ${game.title}` : game.title);
  useLayoutEffect(() => {
    if (at !== undefined) session.jump(at);
    session.start();
    return () => session.close();
  }, [session, at]);
  useEffect(() => noteTable(table.id), [table.id]);
  useShortcuts({
    "ctrl+z": () => session.undo(),
    "ctrl+y": () => session.redo(),
    "ctrl+shift+z": () => session.redo(),
  });

  return h(GameScreen, {
    game,
    session,
    viewer: people === 1 ? table.players.indexOf(null) : null,
    suggested: hint.next,
    seats: h(Seats, { game, session }),
    status: h(Status, { game, session }, hint.words),
    actions: h(
      "div",
      { class: "actions buttons" },
      h(
        "button",
        { type: "button", disabled: !table.can_undo, onClick: () => session.undo() },
        h(Icon, { name: "undo" }),
        "Undo",
      ),
      h(
        "button",
        { type: "button", disabled: !table.can_redo, onClick: () => session.redo() },
        h(Icon, { name: "redo" }),
        "Redo",
      ),
      hint.button,
      table.can_resign &&
        h(
          "button",
          { type: "button", class: "resign", title: "Resign", "aria-label": "Resign", onClick: askToResign },
          h(Icon, { name: "flag" }),
        ),
      dialog,
    ),
    dialogs: { Load: ["Load a game", h(LoadForm, { botAtFirst: table.players.some(Boolean) })] },
    newGame: newGameAddress(table),
  });
}
