import { Controls, Field, useFilm, verdict } from "../../games/virus/film.js";
import { h } from "../../vendor/preact.js";

/** Plays one fight, outside any game. @param {{ bout: import("../../games/virus/film.js").Bout | null }} props */
export function FightViewer({ bout }) {
  const film = useFilm(bout);
  return h(
    "div",
    { class: "fight-viewer" },
    h(Field, { film }),
    h(Controls, { film }),
    h("p", { role: "status" }, film.isOver && verdict(film)),
  );
}
