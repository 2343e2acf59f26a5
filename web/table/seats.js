import { openMenuOnKey } from "../parts/keys.js";
import { PlayerChoice, Swatch } from "../parts/player-choice.js";
import { h } from "../vendor/preact.js";

/** @param {{ game: import("../games/page").Game, session: import("./session.js").Session }} props */
export function Seats({ game, session }) {
  const { table, shown } = session;
  const seats = table.seats.map((seat, index) =>
    h(
      "li",
      { "aria-current": shown.frame.to_move === index },
      h(Swatch, { colour: game.seatColours[index] }),
      h("span", { class: "name" }, seat),
      h(
        "strong",
        { class: "score" },
        !game.suspense?.(shown.frame) && !game.hidesScores?.(shown.frame) && shown.frame.scores[index],
      ),
      h(PlayerChoice, {
        seat,
        player: table.players[index] ?? null,
        opponents: game.opponents,
        onChange: (player) => session.seat(index, player),
      }),
    ),
  );
  return h("ul", { class: "seats", "aria-label": "Players and scores", onKeyDown: openMenuOnKey }, seats);
}
