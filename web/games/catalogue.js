// Finding a game's page by the game's name. A visitor's rule file is fetched when it is first needed.

import { getGame, listGames } from "../api.js";
import { useRequest } from "../parts/requests.js";
import { commonPage } from "./common/index.js";
import { pages } from "./index.js";

/** @import { GameInfo } from "../messages.generated" */
/** @import { Game } from "./page" */
/**
 * `games` have pages of their own, the `library` shares one, and the lab can study `all` that the server lists.
 * @typedef {{ games: Game[], library: Game[], all: GameInfo[] }} Catalogue
 */

/** @type {Map<string, Game>} */
const known = new Map();

/** @param {GameInfo} info */
function withPage(info) {
  const page = Object.hasOwn(pages, info.name) ? pages[info.name] : info.has_common_page && commonPage(info.name);
  if (page) known.set(info.name, { ...info, ...page });
  return known.get(info.name);
}

/** @returns {Promise<Catalogue>} */
export async function loadCatalogue() {
  const all = await listGames();
  const shown = all.flatMap((info) => withPage(info) ?? []);
  return {
    games: shown.filter(({ name }) => name in pages),
    library: shown.filter(({ name }) => !(name in pages)),
    all,
  };
}

/** A game that has been listed or fetched. @param {string} name */
export const knownGame = (name) => known.get(name);

/** @param {string} name */
export async function findGame(name) {
  const game = known.get(name) ?? withPage(await getGame(name));
  if (!game) throw new Error(`the app has no board for ${name}`);
  return game;
}

/** @param {string | undefined} name */
export function useGame(name) {
  const { value, error } = useRequest(async () => (name ? findGame(name) : undefined), [name]);
  return { game: known.get(name ?? "") ?? value, error };
}
