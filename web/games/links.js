// What can be done with any game's rules, apart from playing them.

import { h } from "../vendor/preact.js";

/** The countries that use Letter paper. */
const LETTER = /-(US|CA|MX|PH|CL|CO|VE|CR|GT|PR)\b/;

/** @type {(path: string, options?: Record<string, string>) => string} */
const withOptions = (path, options = {}) =>
  Object.keys(options).length > 0 ? `${path}?${new URLSearchParams(options)}` : path;

/** @type {(game: string, options?: Record<string, string>) => string} */
export const fairAddress = (game, options) => withOptions(`/fair/${game}`, options);

/** @type {(game: string, options?: Record<string, string>) => string} */
export const printAddress = (game, options) =>
  withOptions(`/api/games/${game}/print/${LETTER.test(navigator.language) ? "letter" : "a4"}`, options);

/** Its name ends with the digest of its text. @param {string} game */
export const isVisitorsGame = (game) => /-[\da-f]{16}$/.test(game);

/** @param {string} game */
export const copyAddress = (game) => `/workshop/from/${game}`;

/** @param {{ game: import("./page").Game, options?: Record<string, string> }} props */
export function GameLinks({ game, options }) {
  return [
    h("a", { href: fairAddress(game.name, options) }, "Is it fair?"),
    (game.has_rules || game.hasTemplate) && h("a", { href: copyAddress(game.name) }, "Change the rules"),
    game.is_printable &&
      h("a", { href: printAddress(game.name, options), target: "_blank", title: "Print and play" }, "Print"),
  ];
}
