// A table's status line, with the buttons that apply to it.

import { Problem } from "../parts/requests.js";
import { resignation, verdict } from "../room/words.js";
import { h } from "../vendor/preact.js";
import { ReviewLink, WhatIfLink } from "./game-screen.js";

/** @import { Session } from "./session.js" */

/**
 * @param {{ game: import("../games/page").Game, session: Session,
 *   children?: import("../vendor/preact").ComponentChildren }} props
 */
export function Status({ game, session, children }) {
  const { table, problem, animation } = session;

  /** @type {(label: string, onClick: () => void, style?: string) => import("../vendor/preact").ComponentChild} */
  const button = (label, onClick, style = "") => h("button", { type: "button", class: style, onClick }, label);
  const remark = session.isLatest && table.remark;
  const offer = () => {
    if (animation === "replay") return null;
    if (animation) return button("Skip", () => session.skip());
    if (!session.isLatest)
      return h(
        "div",
        { class: "buttons" },
        button("Play from here", () => session.playFromHere()),
        h(WhatIfLink, { ply: session.shown.ply }),
      );
    const again = button("Play again", () => session.playAgain(), "primary");
    return session.isOver && h("div", { class: "buttons" }, h(ReviewLink, { game }), again);
  };
  return h(
    "div",
    { class: "status" },
    h(
      "div",
      { class: "line" },
      h("p", { role: "status" }, game.suspense?.(session.shown.frame) ?? summary(game, session)),
      offer(),
    ),
    table.is_what_if && h("small", null, "A what-if: the game that it came from is as it was."),
    remark &&
      h(
        "p",
        { class: "remark" },
        `${table.seats[table.log.findLast(({ seat }) => seat !== null)?.seat ?? 0]}'s play: ${remark}`,
      ),
    children,
    h(Problem, { error: problem?.message }, problem?.canRetry && button("Try again", () => session.retry())),
  );
}

/** @param {import("../games/page").Game} game @param {Session} session */
function summary(game, { table, shown, animation, isLatest, isBotToMove, problem }) {
  const { to_move: seat, winners } = shown.frame;
  if (animation === "replay") return "Replaying";
  if (!animation && !isLatest) return "An earlier position";
  if (table.resigned !== null) return resignation(table.resigned, table.seats, null);
  if (table.seats.length === 1 && !table.players[0])
    return seat === 0 ? "Your move" : winners.length > 0 ? "You win" : "You lose";
  const people = table.players.filter((bot) => !bot).length;
  if (seat !== null && people === 1 && table.knocked_out.includes(table.players.indexOf(null)) && !animation)
    return "You are out, and the bots play on";
  if (seat !== null && people === 1 && !isBotToMove && !animation) return `Your move, as ${table.seats[seat]}`;
  if (seat !== null)
    return `${table.seats[seat]} ${animation ? "is playing" : isBotToMove && !problem ? "is thinking…" : "to move"}`;
  return verdict({ winners, reason: "rules" }, table.seats, null, game);
}
