import { apps } from "../apps/index.js";
import { EntryList } from "../parts/entry-list.js";
import { capitalised } from "../parts/requests.js";
import { useTitle } from "../parts/router.js";
import { h } from "../vendor/preact.js";
import { AppCard, GameCard } from "./cards.js";
import { screensAt } from "./screens.js";

/** @import { Game } from "../games/page" */

const MAX_RECENT_GAMES = 6;
const LIBRARY_GAMES_SHOWN = 6;

/** @param {{ games: Game[], library: Game[], mine: import("./mine.js").Mine }} props */
export function Home({ games, library, mine }) {
  useTitle("");
  /** @param {boolean} areWaiting */
  const latest = (areWaiting) =>
    mine.entries?.filter(({ isWaiting = false }) => isWaiting === areWaiting).slice(0, MAX_RECENT_GAMES);
  /** @param {Game} game */
  const card = (game) =>
    h(
      GameCard,
      { game },
      Object.keys(screensAt(game.name, [game])).map((name) =>
        h("a", { href: `/${game.name}/${name}` }, capitalised(name)),
      ),
      Object.entries(game.variants ?? {}).map(([name, options]) =>
        h("a", { href: `/new/${game.name}?${new URLSearchParams(options)}` }, name),
      ),
    );
  const stride = Math.max(1, Math.floor(library.length / LIBRARY_GAMES_SHOWN));
  const shown = library.filter((_, index) => index % stride === 0).slice(0, LIBRARY_GAMES_SHOWN);

  return h(
    "div",
    { class: "home" },
    h("h1", null, "Play, study and balance games on grids"),
    h(
      "p",
      { class: "lead" },
      "Play a friend or a bot with nothing to sign up for. Browse ",
      h("a", { href: "/library" }, "the library"),
      ", or ",
      h("a", { href: "/workshop" }, "invent a game"),
      " and ",
      h("a", { href: "/lab" }, "ask whether it is fair"),
      ".",
    ),
    h(EntryList, { title: "Waiting for you", entries: latest(true) }),
    h(
      "div",
      { class: "cards" },
      games.map(card),
      apps.map((app) => h(AppCard, { app })),
    ),
    library.length > 0 &&
      h(
        "section",
        { class: "from-library" },
        h("h2", null, h("a", { href: "/library" }, `The library: ${library.length} more games, to play and to change`)),
        shown.map(({ name, title, Emblem }) =>
          h("a", { href: `/new/${name}` }, h("div", { class: "emblem" }, h(Emblem, null)), title),
        ),
      ),
    h(EntryList, { title: "Your recent games", entries: latest(false) }),
  );
}
