import { Controls, Field, useFilm, verdict } from "../../games/virus/film.js";
import { h } from "../../vendor/preact.js";

/**
 * Plays one fight, outside any game.
 * @param {{ setup: import("../../games/virus/film.js").FightSetup | null, labels: string[] }} props
 */
export function FightViewer({ setup, labels }) {
  const film = useFilm(setup, labels);
  return h(
    "div",
    { class: "fight-viewer" },
    h(Field, { film }),
    h(Controls, { film }),
    h("p", { role: "status" }, film.isOver && verdict(film)),
  );
}
