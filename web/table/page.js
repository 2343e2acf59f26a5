// The screen on which any game is played.

import { getTable } from "../api.js";
import { Dialog } from "../parts/dialog.js";
import { Icon } from "../parts/icons.js";
import { useShortcuts } from "../parts/keys.js";
import { LoadForm } from "../parts/load-form.js";
import { noteVisit } from "../parts/recent.js";
import { Problem, useAnswer } from "../parts/requests.js";
import { useTitle } from "../parts/router.js";
import { useEffect, useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { History } from "./history.js";
import { turnBefore } from "./log.js";
import { SaveForm } from "./save-form.js";
import { Seats } from "./seats.js";
import { Session } from "./session.js";
import { Status } from "./status.js";

/** @import { Game } from "../games/page" */

/** @param {{ games: Game[], id: string, at: string | null }} props */
export function TablePage({ games, id, at }) {
  const { value: table, error } = useAnswer(() => getTable(id), [id]);
  const game = games.find(({ name }) => name === table?.game);
  if (table && game) return h(Table, { games, game, table, at });
  if (!table && !error) return null;
  return h(
    "div",
    { class: "sheet" },
    h("h1", null, "This game cannot be opened"),
    h(Problem, { error: error ?? `the app has no board for ${table?.game}` }),
    h("p", null, h("a", { href: "/" }, "Choose a game")),
  );
}

/** @param {{ games: Game[], game: Game, table: import("../messages.generated").TableView, at: string | null }} props */
function Table({ games, game, table: first, at }) {
  const [, redraw] = useState({});
  const [session] = useState(() => new Session(first, () => redraw({})));
  const [dialog, setDialog] = useState(/** @type {"save" | "load" | "rules" | null} */ (null));
  const { table, shown } = session;
  const onClose = () => setDialog(null);

  useTitle(game.title);
  useLayoutEffect(() => {
    if (at !== null && /^\d+$/.test(at)) session.jump(Number(at));
    session.start();
    return () => session.close();
  }, []);
  useEffect(() => noteVisit(table), [table]);
  const query = session.isLatest || session.animation ? "" : `?at=${shown.place}`;
  useLayoutEffect(() => history.replaceState(null, "", `/play/${table.id}${query}`), [query]);
  useShortcuts({
    "ctrl+z": () => session.undo(),
    "ctrl+y": () => session.redo(),
    "ctrl+shift+z": () => session.redo(),
  });

  /** @type {(label: string, name: NonNullable<typeof dialog>) => import("../vendor/preact").ComponentChild} */
  const opener = (label, name) =>
    h("button", { type: "button", class: "quiet", onClick: () => setDialog(name) }, label);
  return h(
    "div",
    { class: "table", "data-place": shown.place, "data-playable": session.isPlayable },
    h("h1", { class: "unseen" }, game.title),
    h(Seats, { game, session }),
    h(game.Board, {
      frame: shown.frame,
      seats: table.seats,
      lastTurn: turnBefore(table.log, shown.place),
      playable: session.isPlayable,
      input: (intent) => session.input(intent),
      sitting: session.sitting,
    }),
    h(Status, { session }),
    h(
      "div",
      { class: "takebacks buttons" },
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
    ),
    h(History, { session }),
    h(
      "div",
      { class: "menu" },
      opener("Rules", "rules"),
      opener("Save", "save"),
      opener("Load", "load"),
      h("a", { class: "button quiet", href: `/new/${game.name}` }, "New game"),
    ),
    dialog === "rules" &&
      h(Dialog, { title: `How to play ${game.title}`, onClose }, h("div", { class: "prose" }, h(game.Rules, null))),
    dialog === "save" && h(Dialog, { title: "Save or share this position", onClose }, h(SaveForm, { session })),
    dialog === "load" &&
      h(Dialog, { title: "Load a game", onClose }, h(LoadForm, { games, botAtFirst: table.players.some(Boolean) })),
  );
}
