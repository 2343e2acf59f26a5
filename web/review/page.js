// The review of a finished game: who was ahead, the turns that lost most, and what would have been better.

import { act, getPlayed, tableSource, whatIf } from "../api.js";
import { useGame } from "../games/catalogue.js";
import { useRedraw, useStableValue } from "../parts/hooks.js";
import { newGameAddress } from "../parts/new-game-address.js";
import { Swatch } from "../parts/player-choice.js";
import { CannotOpen, Problem, useAttempt, useRequest } from "../parts/requests.js";
import { useTitle } from "../parts/router.js";
import { inBrief, percent } from "../parts/suggestion.js";
import { GameScreen } from "../table/game-screen.js";
import { noteTable } from "../table/my-tables.js";
import { Playback } from "../table/playback.js";
import { useLayoutEffect, useMemo, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { Chart } from "./chart.js";
import { RematchNotice } from "./rematch.js";
import { useRounds } from "./rounds.js";
import { costliest, useReview } from "./verdicts.js";

/** @import { Played, Source } from "../api.js" */
/** @import { Game } from "../games/page" */
/** @import { RoomPlayer, Verdict } from "../messages.generated" */

/** A game that can be stepped through but not played. */
class ReviewPlayback extends Playback {
  isPlayable = false;

  input() {
    if (this.animation) this.skip();
  }

  /** Jumps to a ply, and animates the moves after it. @param {number} ply */
  async playFrom(ply) {
    await this.jump(ply);
    await this.animate("other", ply);
  }

  close() {
    this.interrupt();
  }
}

/** The bot in each seat of a table or a room, or null for a person. @param {Played} played */
function botsOf(played) {
  const { players } = /** @type {Played & { players: (string | null | RoomPlayer)[] }} */ (played);
  return players.map((player) => (typeof player === "string" ? player : player?.kind === "bot" ? player.bot : null));
}

/** The board is seen from the same side as in the game. @param {Played} played */
function viewerOf(played) {
  const people = botsOf(played).flatMap((bot, seat) => (bot ? [] : [seat]));
  return played.seat !== undefined ? played.seat : people.length === 1 ? people[0] : null;
}

/** @param {{ source: Source, at?: number }} props */
export function ReviewPage({ at, ...props }) {
  const source = useStableValue(props.source);
  const { value: played, error } = useRequest(() => getPlayed(source), [source]);
  const { game, error: problem = error } = useGame(played?.game);
  if (played && game) return h(Review, { game, played, source, at });
  return problem ? h(CannotOpen, { error: problem }) : null;
}

/** @param {{ game: Game, played: Played, source: Source, at?: number }} props */
function Review({ game, played, source, at }) {
  const redraw = useRedraw();
  const [real] = useState(() => new ReviewPlayback(played, source, redraw));
  // The better turn is played at a new what-if table, so that the user can play on from there.
  const [better, setBetter] = useState(/** @type {{ turn: Verdict, playback: ReviewPlayback } | null} */ (null));
  const { turns, total, next, error, retry } = useReview(source);
  const [picked, setPicked] = useState(/** @type {Verdict | null} */ (null));
  const trying = useAttempt();
  const worst = useMemo(() => costliest(turns, played.seats.length), [turns, played]);
  // Worse turns may be found while one is being looked at, and must not push it off the list.
  const listed = picked && !worst.includes(picked) ? [...worst, picked] : worst;
  const roundOf = useRounds(game, source, played.log, listed);
  const session = better?.playback ?? real;

  useTitle(`Review · ${game.title}`);
  useLayoutEffect(() => {
    if (at !== undefined) real.jump(at);
  }, [real, at]);
  useLayoutEffect(() => () => session.close(), [session]);

  /** @type {(ply: number, turn?: Verdict) => void} */
  const goTo = (ply, turn) => {
    setBetter(null);
    setPicked(turn ?? null);
    real.jump(ply);
  };
  /** @param {Verdict} turn */
  const showBetter = (turn) =>
    trying.attempt(async () => {
      if (better?.turn === turn) return void better.playback.playFrom(turn.from);
      setPicked(turn);
      const fork = await whatIf(source, turn.from);
      // It comes onto My games only if it is opened, by Play on.
      noteTable(fork.id, { isRemoved: true });
      const table = await act(fork, { action: "play", moves: turn.better.join(" ") });
      // The bots sit down only now, since the better turn may be one of theirs.
      const players = botsOf(played);
      if (players.some(Boolean)) await act(table, { action: "players", players });
      const log = fork.log.slice(0, table.kept).concat(table.log);
      const playback = new ReviewPlayback({ ...table, log }, tableSource(table.id), redraw);
      await Promise.all([playback.jump(turn.from), real.jump(turn.from)]);
      setBetter({ turn, playback });
      setPicked(turn);
      playback.playFrom(turn.from);
    });

  const { ply } = real.shown;
  const isStillPicked = picked && picked.from <= ply && ply <= picked.to;
  const chosen = better?.turn ?? (isStillPicked ? picked : listed.find(({ from }) => from === ply));
  /** @param {Verdict} turn */
  const mistake = (turn) => {
    const moves = played.log
      .slice(turn.from, turn.to)
      .flatMap(({ seat, text }) => (seat === null ? [] : (text ?? "?")));
    const round = roundOf(turn);
    return h(
      "li",
      { key: turn.from, "aria-current": turn === chosen },
      h(
        "button",
        { type: "button", class: "quiet", onClick: () => goTo(turn.from, turn) },
        h(Swatch, { colour: game.seatColours[turn.seat] }),
        h("span", null, played.seats[turn.seat], round && `, round ${round}`),
        h("strong", null, `−${percent(turn.loss)}`),
      ),
      turn === chosen && [
        h(
          "p",
          null,
          "Played ",
          h("button", { type: "button", class: "link", onClick: () => goTo(turn.to, turn) }, inBrief(moves)),
        ),
        h("p", null, "Better was ", h("strong", null, inBrief(turn.better)), turn.proved && ", which is proved"),
        h(
          "div",
          { class: "buttons" },
          h(
            "button",
            { type: "button", disabled: trying.busy, onClick: () => showBetter(turn) },
            "Show the better turn",
          ),
        ),
      ],
    );
  };

  const isLoading = next !== null && !error;
  // A game from a report comes with its bots' names.
  const names = new URLSearchParams(location.search).getAll("by");
  return h(GameScreen, {
    game,
    session,
    kind: "review",
    viewer: viewerOf(played),
    suggested: !better && chosen?.from === ply ? chosen.better[0] : "",
    seats:
      total > 0 &&
      h(Chart, {
        turns,
        total,
        marked: listed,
        seats: played.seats,
        colours: game.seatColours,
        ply,
        onChoose: goTo,
      }),
    status: h(
      "div",
      { class: "status" },
      h(
        "div",
        { class: "line" },
        h("p", { role: "status" }, better ? "The better turn" : isLoading ? "Reviewing…" : "Review"),
        better
          ? h(
              "div",
              { class: "buttons" },
              h("button", { type: "button", onClick: () => goTo(better.turn.from, better.turn) }, "Back to the review"),
              h("a", { class: "button primary", href: `/play/${better.playback.table.id}` }, "Play on"),
            )
          : h("a", { class: "button", href: location.pathname.replace(/\/review.*/, "") }, "Back to the game"),
      ),
      h(RematchNotice, { played, token: source.token }),
      names.length === played.seats.length &&
        h("small", { class: "played-by" }, played.seats.map((seat, index) => `${seat}: ${names[index]}`).join(", ")),
      isLoading && h("progress", { "aria-label": "Turns reviewed", max: total, value: turns.length }),
      h(Problem, { error }, h("button", { type: "button", onClick: retry }, "Try again")),
      h(Problem, { error: trying.error || session.problem?.message }),
    ),
    actions: h(
      "section",
      { class: "actions mistakes" },
      h("h2", null, "Turns that lost the most"),
      h("ol", null, listed.map(mistake)),
      next === null && listed.length === 0 && h("p", null, total > 0 ? "No turn lost much." : "No move was made."),
    ),
    dialogs: {},
    newGame: newGameAddress(played),
  });
}
