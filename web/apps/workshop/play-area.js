// The board beside the editor, with who plays, and why a move is not allowed.

import { Board } from "../../games/common/board.js";
import { seatColours } from "../../games/common/index.js";
import { button, choice } from "../../parts/controls.js";
import { Swatch } from "../../parts/player-choice.js";
import { Problem } from "../../parts/requests.js";
import { verdict } from "../../room/words.js";
import { turnBefore } from "../../table/log.js";
import { h } from "../../vendor/preact.js";
import { lineLink, withCode } from "./notes.js";

const NO_BOT = -1;
const MOVES_SHOWN = 30;

/** @param {{ session: import("./session.js").Session, goTo: import("./notes.js").GoTo }} props */
export function PlayArea({ session, goTo }) {
  const { game, refusal, problem, play, outcome } = session;
  if (!game)
    return [
      h(Problem, { error: problem }),
      outcome && h("p", { class: "notice" }, "The board appears once the rules have no mistakes."),
    ];
  const { seats, frame, refused } = game;
  const log = game.log.map(([seat, text]) => ({ seat, text }));
  const moves = log.filter(({ seat }) => seat !== null).map(({ text }) => text);

  /** @type {(lead: string, why: { why: string, line: number | null }) => import("../../vendor/preact").ComponentChild} */
  const explained = (lead, { why, line }) =>
    h("p", null, h("strong", null, lead), " ", withCode(`${why}. `), line && lineLink(line, goTo));
  const standing =
    frame.to_move === null
      ? verdict({ winners: frame.winners, reason: "rules" }, seats, null, undefined)
      : [
          h(Swatch, { colour: seatColours[frame.to_move] }),
          `${seats[frame.to_move]} ${session.isBotThinking ? "is thinking…" : "to move"}`,
        ];
  const scores =
    frame.scores.some(Boolean) &&
    h("small", null, seats.map((seat, index) => `${seat} ${frame.scores[index]}`).join(", "));
  /** @type {[number, string][]} */
  const players = [
    ...seats.map((seat, index) => /** @type {[number, string]} */ ([index, `${seat}, against the bot`])),
    [NO_BOT, "Every side"],
  ];

  return h(
    "section",
    {
      class: `play-area ${session.isSound ? "" : "outdated"}`,
      "aria-label": "Playing",
      "data-ply": log.length,
      "data-playable": session.isPlayable,
    },
    h("p", { class: "standing", role: "status" }, outcome?.game ? [standing, scores] : "As it was before the mistake"),
    h(Board, {
      frame,
      seats,
      lastTurn: turnBefore(log, log.length),
      playable: session.isPlayable,
      input: (intent) => session.input(intent),
      viewer: play.person,
    }),
    h(
      "div",
      { class: "answers", "aria-live": "polite" },
      h(Problem, { error: problem }),
      refusal && h("div", { class: "notice" }, explained(`Why not ${refusal.move}?`, refusal)),
      refused &&
        !refusal &&
        h(
          "div",
          { class: "notice buttons" },
          explained(`Move ${moves.length + 1}, ${play.entries[refused.index]}, is no longer legal.`, refused),
          button("Play on from here", () => session.playOn()),
        ),
    ),
    h(
      "div",
      { class: "buttons" },
      h(
        "label",
        null,
        "You play ",
        choice({
          choices: players,
          value: play.person ?? NO_BOT,
          onChoose: (seat) => session.change({ person: seat === NO_BOT ? null : Number(seat) }),
        }),
      ),
      button("Undo", () => session.undo(), { disabled: !session.canUndo }),
      button("Start again", () => session.restart()),
    ),
    moves.length > 0 &&
      h("small", { class: "moves-made" }, moves.length > MOVES_SHOWN && "… ", moves.slice(-MOVES_SHOWN).join(" ")),
  );
}
