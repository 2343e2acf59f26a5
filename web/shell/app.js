// The frame around every screen, and which screen each address shows.

import { roomSource, tableSource } from "../api.js";
import { apps, gameApps } from "../apps/index.js";
import { loadCatalogue, useGame } from "../games/catalogue.js";
import { pages } from "../games/index.js";
import { IsItFair } from "../lab/fair.js";
import { LabPage } from "../lab/page.js";
import { StudyPage } from "../lab/study.js";
import { hostToken } from "../parts/person.js";
import { CannotOpen, Problem, useRequest } from "../parts/requests.js";
import { useAddress, useTitle, useTitleCount } from "../parts/router.js";
import { ReviewPage } from "../review/page.js";
import { RoomPage } from "../room/page.js";
import { tokensFor } from "../room/seat-tokens.js";
import { plyIn } from "../table/game-screen.js";
import { TablePage } from "../table/page.js";
import { Fragment, h } from "../vendor/preact.js";
import { DevicePage } from "./device.js";
import { Home } from "./home.js";
import { Library } from "./library.js";
import { Lobby } from "./lobby.js";
import { useMine } from "./mine.js";
import { MyGames } from "./my-games.js";
import { NewGame } from "./new-game.js";
import { Notices } from "./notices.js";
import { Open, WhatIf } from "./open.js";
import { RulesPage } from "./rules.js";
import { screensAt } from "./screens.js";
import { useWords } from "./words.js";

/** @import { Game } from "../games/page" */
/** @import { Catalogue } from "../games/catalogue.js" */

export function App() {
  const address = useAddress();
  const { value: catalogue, error } = useRequest(loadGames, []);
  const [mine, words] = [useMine(address, Boolean(catalogue)), useWords()];
  const elsewhere = mine.entries?.filter(({ href }) => href.split("?")[0] !== address.pathname);
  const waiting = elsewhere?.filter(({ isWaiting }) => isWaiting).length ?? 0;
  useTitleCount(waiting);
  /**
   * @type {(section: string, label: string, badge?: import("../vendor/preact").ComponentChild) =>
   *   import("../vendor/preact").JSX.Element}
   */
  const link = (section, label, badge) =>
    h(
      "a",
      { href: `/${section}`, "aria-current": address.pathname.split("/")[1] === section && "page" },
      words.menu[label] ?? label,
      badge,
    );
  return h(
    Fragment,
    null,
    h(
      "header",
      { class: "top" },
      h(
        "a",
        { class: "brand", href: "/" },
        h("img", { src: "/icon.svg", alt: "", width: 26, height: 26 }),
        h("span", null, "Quadrille"),
      ),
      h(
        "nav",
        null,
        link("", "Play"),
        link("library", "Library"),
        link("online", "Online"),
        link(
          "mine",
          "My games",
          waiting > 0 &&
            h("span", { class: "badge" }, waiting, h("span", { class: "visually-hidden" }, ` ${words.waitingForYou}`)),
        ),
        apps.map(({ name, title }) => link(name, title)),
        link("open", "Load"),
        hostToken() && link("lab", "Lab"),
      ),
    ),
    // The key is the URL object, which is new on every navigation. So even a link to the current screen resets it.
    h("main", { key: address }, catalogue ? screen(address, catalogue, mine) : h(Problem, { error })),
    h(Notices, { words }),
  );
}

/** @returns {Promise<Catalogue>} */
async function loadGames() {
  const folders = [
    ...[...Object.keys(pages), "common"].map((name) => `games/${name}`),
    ...[...gameApps, ...apps].map(({ name }) => `apps/${name}`),
  ];
  const [catalogue] = await Promise.all([loadCatalogue(), ...folders.map(loadStyle)]);
  return catalogue;
}

/** @param {string} folder */
function loadStyle(folder) {
  return new Promise((done) => {
    const link = { rel: "stylesheet", href: `/${folder}/style.css`, onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}

/**
 * @param {URL} address
 * @param {Catalogue} catalogue
 * @param {import("./mine.js").Mine} mine
 */
function screen(address, { games, library, all }, mine) {
  const [, section = "", name = "", ...path] = address.pathname.split("/");
  /** @param {Parameters<typeof WithGame>[0]["show"]} show */
  const withGame = (show) => h(WithGame, { name, show });
  const at = plyIn(address);
  if (section === "") return h(Home, { games, library, mine });
  if (section === "library") return h(Library, { library });
  if (section === "online") return h(Lobby, { games, library });
  if (section === "mine") return h(MyGames, { mine });
  if (section === "device") return h(DevicePage, null);
  if (section === "lab") return name ? h(StudyPage, { id: name }) : h(LabPage, { games: all });
  if (section === "open")
    return h(Open, { games, link: address.hash, review: name === "review" ? `/review${address.search}` : "" });
  if (section === "play" && path[0] === "what-if") return h(WhatIf, { source: tableSource(name), at });
  if (section === "play" && path[0] === "review") return h(ReviewPage, { source: tableSource(name), at });
  if (section === "play") return h(TablePage, { id: name, at });
  if (section === "room" && path[0] === "what-if")
    return h(WhatIf, { source: roomSource(name, tokensFor(name)[0]), at });
  if (section === "room" && path[0] === "review")
    return h(ReviewPage, { source: roomSource(name, tokensFor(name)[0]), at });
  if (section === "room") return h(RoomPage, { id: name, at });
  if (section === "new" && name) return withGame((game) => h(NewGame, { game, isOnline: path[0] === "online" }));
  if (section === "fair" && name) return withGame((game) => h(IsItFair, { game }));
  if (section === "rules" && name) return withGame((game) => h(RulesPage, { game }));
  const screens = screensAt(section, games);
  const own = Object.hasOwn(screens, name) && screens[name];
  return own ? h(own, { path }) : h(NotFound, null);
}

/**
 * Shows a screen once its game is known.
 * @param {{ name: string, show: (game: Game) => import("../vendor/preact").JSX.Element }} props
 */
function WithGame({ name, show }) {
  const { game, error } = useGame(name);
  return game ? show(game) : error ? h(CannotOpen, { error }) : null;
}

function NotFound() {
  useTitle("Not found");
  return h(
    "div",
    { class: "sheet" },
    h("h1", null, "There is no page here"),
    h("p", null, "Check the address, or ", h("a", { href: "/" }, "choose a game"), "."),
  );
}
