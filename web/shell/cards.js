// A game's or an app's card, on the home page and in the library.

import { createTable } from "../api.js";
import { button } from "../parts/controls.js";
import { Problem, useAttempt } from "../parts/requests.js";
import { navigateAfter } from "../parts/router.js";
import { openRoom } from "../room/seat-tokens.js";
import { h } from "../vendor/preact.js";

/** @import { Game } from "../games/page" */
/** @import { ComponentChildren } from "../vendor/preact" */

/** The ways to start a game in one click. Its children are links. @param {{ game: Game, children?: ComponentChildren }} props */
export function GameCard({ game, children }) {
  const { error, attempt } = useAttempt();
  const [setup, areSeveral] = [{ game: game.name, options: {} }, game.seats > 2];
  /** @param {(string | null)[]} players */
  const start = (players) => () =>
    attempt(() => navigateAfter(async () => `/play/${(await createTable({ ...setup, players })).id}`));
  const buttons =
    game.seats === 1
      ? button("Play", start([null]), { class: "primary" })
      : [
          button(areSeveral ? "Play the bots" : "Play the bot", start([null, game.usual_bot]), { class: "primary" }),
          button(areSeveral ? "Play friends here" : "Play a friend here", start([null])),
          button(areSeveral ? "Invite friends" : "Invite a friend", () =>
            attempt(() => openRoom({ ...setup, players: [] })),
          ),
        ];
  return h(
    Card,
    { about: game, href: `/new/${game.name}` },
    h("div", { class: "buttons" }, buttons),
    h(Problem, { error }),
    h(
      "p",
      { class: "links" },
      h("a", { href: `/rules/${game.name}` }, "How to play"),
      children,
      h("a", { href: `/new/${game.name}` }, "More options"),
    ),
  );
}

/** @param {{ app: import("../apps/page").AppPage }} props */
export function AppCard({ app }) {
  const links = Object.entries(app.links).map(([label, path], index) =>
    h("a", { class: index === 0 ? "button primary" : "button", href: `/${app.name}${path && `/${path}`}` }, label),
  );
  return h(Card, { about: app, href: `/${app.name}` }, h("div", { class: "buttons" }, links));
}

/** @param {{ about: Pick<Game, "title" | "authors" | "summary" | "Emblem">, href: string, children?: ComponentChildren }} props */
function Card({ about: { title, authors, summary, Emblem }, href, children }) {
  return h(
    "section",
    { class: "card", "aria-label": title },
    h("a", { class: "emblem", href, tabindex: -1, "aria-hidden": true }, h(Emblem, null)),
    h(
      "div",
      null,
      h("h2", null, title),
      h("p", { class: "credit" }, authors && `By ${authors}`),
      h("p", null, summary),
    ),
    children,
  );
}
