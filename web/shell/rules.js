// The page that says how a game is played.

import { deleteGame } from "../api.js";
import { GameLinks, isVisitorsGame } from "../games/links.js";
import { useConfirm } from "../parts/confirm.js";
import { button } from "../parts/controls.js";
import { hostToken } from "../parts/person.js";
import { Problem, useAttempt } from "../parts/requests.js";
import { useTitle } from "../parts/router.js";
import { h } from "../vendor/preact.js";

/** @param {{ game: import("../games/page").Game }} props */
export function RulesPage({ game }) {
  useTitle(`How to play ${game.title}`);
  const { ask, dialog } = useConfirm();
  const { error, attempt } = useAttempt();
  const askToDelete = () =>
    ask({
      title: "Delete these rules from the server?",
      detail:
        "Their links stop working. Their author keeps a copy, and so does each table and room until you delete it.",
      yes: "Delete the rules",
      // Loading the app afresh makes it forget the game.
      onYes: () => attempt(() => deleteGame(game.name, hostToken()).then(() => location.replace("/"))),
    });

  return h(
    "article",
    { class: "sheet prose" },
    h("h1", null, `How to play ${game.title}`),
    h("p", { class: "credit" }, game.authors && `By ${game.authors}`),
    h(game.Rules, null),
    h(
      "p",
      { class: "links" },
      h("a", { class: "button primary", href: `/new/${game.name}` }, "Start a game"),
      h(GameLinks, { game }),
      isVisitorsGame(game.name) && hostToken() && button("Delete", askToDelete, { class: "link" }),
    ),
    h(Problem, { error }),
    dialog,
  );
}
