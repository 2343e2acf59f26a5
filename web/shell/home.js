import { createTable } from "../api.js";
import { apps } from "../apps/index.js";
import { lab } from "../lab/card.js";
import { EntryList } from "../parts/entry-list.js";
import { capitalised, Problem, useAttempt } from "../parts/requests.js";
import { navigateAfter, useTitle } from "../parts/router.js";
import { openRoom } from "../room/seat-tokens.js";
import { h } from "../vendor/preact.js";
import { screensAt } from "./screens.js";

/** @import { Game } from "../games/page" */

const MAX_RECENT_GAMES = 6;
const others = [...apps, lab];

/** @type {(about: Pick<Game, "title" | "Emblem">, href: string) => import("../vendor/preact").JSX.Element} */
const part = ({ title, Emblem }, href) =>
  h("a", { href }, h("div", { class: "emblem", "aria-hidden": true }, h(Emblem, null)), title);

/** @param {{ games: Game[], mine: import("./mine.js").Mine }} props */
export function Home({ games, mine }) {
  useTitle("");
  /** @param {boolean} areWaiting */
  const latest = (areWaiting) =>
    mine.entries?.filter(({ isWaiting = false }) => isWaiting === areWaiting).slice(0, MAX_RECENT_GAMES);
  return h(
    "div",
    { class: "home" },
    h("h1", null, "Play, study and balance games on grids"),
    h("p", { class: "lead" }, "Play a friend or a bot with nothing to sign up for, or ask whether a game is fair."),
    h("nav", { class: "parts", "aria-label": "Everything here" }, [
      ...games.map((game) => part(game, `/new/${game.name}`)),
      ...others.map((app) => part(app, `/${app.name}`)),
    ]),
    h(EntryList, { title: "Waiting for you", entries: latest(true) }),
    h(
      "div",
      { class: "cards" },
      games.map((game) => h(GameCard, { game })),
      others.map((app) => h(AppCard, { app })),
    ),
    h(EntryList, { title: "Your recent games", entries: latest(false) }),
  );
}

/** @param {{ game: Game }} props */
function GameCard({ game }) {
  const { error, attempt } = useAttempt();
  /** @param {(string | null)[]} players */
  const start = (players) => () =>
    attempt(() =>
      navigateAfter(async () => `/play/${(await createTable({ game: game.name, options: {}, players })).id}`),
    );
  return h(
    Card,
    { about: game },
    h(
      "div",
      { class: "buttons" },
      game.seats === 1
        ? h("button", { type: "button", class: "primary", onClick: start([null]) }, "Play")
        : [
            h(
              "button",
              { type: "button", class: "primary", onClick: start([null, game.usual_bot]) },
              game.seats > 2 ? "Play the bots" : "Play the bot",
            ),
            h(
              "button",
              { type: "button", onClick: start([null]) },
              game.seats > 2 ? "Play friends here" : "Play a friend here",
            ),
            h(
              "button",
              {
                type: "button",
                onClick: () => attempt(() => openRoom({ game: game.name, options: {}, players: [] })),
              },
              game.seats > 2 ? "Invite friends" : "Invite a friend",
            ),
          ],
    ),
    h(Problem, { error }),
    h(
      "p",
      { class: "links" },
      h("a", { href: `/rules/${game.name}` }, "How to play"),
      Object.keys(screensAt(game.name, [game])).map((name) =>
        h("a", { href: `/${game.name}/${name}` }, capitalised(name)),
      ),
      Object.entries(game.variants ?? {}).map(([name, options]) =>
        h("a", { href: `/new/${game.name}?${new URLSearchParams(options)}` }, name),
      ),
      h("a", { href: `/new/${game.name}` }, "More options"),
    ),
  );
}

/** @param {{ app: Omit<import("../apps/page").AppPage, "screens"> }} props */
function AppCard({ app }) {
  const links = Object.entries(app.links).map(([label, path], index) =>
    h("a", { class: index === 0 ? "button primary" : "button", href: `/${app.name}${path && `/${path}`}` }, label),
  );
  return h(Card, { about: app }, h("div", { class: "buttons" }, links));
}

/**
 * @param {{ about: Pick<Game, "title" | "authors" | "summary" | "Emblem">,
 *   children?: import("../vendor/preact").ComponentChildren }} props
 */
function Card({ about: { title, authors, summary, Emblem }, children }) {
  return h(
    "section",
    { class: "card", "aria-label": title },
    h("div", { class: "emblem", "aria-hidden": true }, h(Emblem, null)),
    h(
      "div",
      null,
      h("h2", null, title),
      h("p", { class: "credit" }, authors && `By ${authors}`),
      h("p", null, summary),
      children,
    ),
  );
}
