import { appAt } from "../apps/index.js";

/**
 * The screens under `/prefix`, by name: those of the game of that name, and those of the app at that address.
 * @param {string} prefix
 * @param {import("../games/page").Game[]} games
 */
export const screensAt = (prefix, games) => ({
  ...games.find(({ name }) => name === prefix)?.screens,
  ...appAt(prefix)?.screens,
});
