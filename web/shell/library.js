// The gallery of the games that come as rule files.

import { copyAddress } from "../games/links.js";
import { useTitle } from "../parts/router.js";
import { h } from "../vendor/preact.js";
import { GameCard } from "./cards.js";

/** @param {{ library: import("../games/page").Game[] }} props */
export function Library({ library }) {
  useTitle("The library");
  return h(
    "div",
    { class: "home library" },
    h("h1", null, "The library"),
    h(
      "p",
      { class: "lead" },
      "Each of these is a few lines of rules, which you can change in ",
      h("a", { href: "/workshop" }, "the workshop"),
      ".",
    ),
    h(
      "div",
      { class: "cards" },
      library.map((game) =>
        h(GameCard, { game }, game.has_rules && h("a", { href: copyAddress(game.name) }, "Change the rules")),
      ),
    ),
  );
}
