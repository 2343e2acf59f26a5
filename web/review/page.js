// The review of a finished game: who was ahead, the turns that lost most, and what would have been better.

import { act, getPlayed, tableSource, whatIf } from "../api.js";
import { useRedraw, useStableValue } from "../parts/hooks.js";
import { Swatch } from "../parts/player-choice.js";
import { CannotOpen, Problem, useAnswer, useAttempt } from "../parts/requests.js";
import { useTitle } from "../parts/router.js";
import { inBrief, percent } from "../parts/suggestion.js";
import { rounds } from "../table/log.js";
import { Playback } from "../table/playback.js";
import { Stage } from "../table/stage.js";
import { useLayoutEffect, useMemo, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { Chart } from "./chart.js";
import { costliest, useReading } from "./reading.js";

/** @import { Source } from "../api.js" */
/** @import { Game } from "../games/page" */
/** @import { Verdict } from "../messages.generated" */

/** A game to look through, and not to play. */
class Viewing extends Playback {
  isPlayable = false;

  input() {
    if (this.animation) this.skip();
  }

  /** Goes to a place, and plays on from it. @param {number} place */
  async playFrom(place) {
    await this.jump(place);
    await this.animate("other", place);
  }

  close() {
    this.takeScreen();
  }
}

/** @param {{ games: Game[], source: Source, at?: number }} props */
export function ReviewPage({ games, at, ...props }) {
  const source = useStableValue(props.source);
  const { value: played, error } = useAnswer(() => getPlayed(source), [source]);
  const game = games.find(({ name }) => name === played?.game);
  if (played && game) return h(Review, { game, played, source, at });
  return played || error ? h(CannotOpen, { error: error ?? `the app has no board for ${played?.game}` }) : null;
}

/** @param {{ game: Game, played: import("../table/playback.js").Played, source: Source, at?: number }} props */
function Review({ game, played, source, at }) {
  const redraw = useRedraw();
  const [real] = useState(() => new Viewing(played, source, redraw));
  // The better turn is played in a what-if, so that whoever likes it can play on from there.
  const [better, setBetter] = useState(/** @type {{ turn: Verdict, viewing: Viewing } | null} */ (null));
  const { turns, total, next, error, retry } = useReading(source);
  const [picked, setPicked] = useState(/** @type {Verdict | null} */ (null));
  const trying = useAttempt();
  const rows = useMemo(() => rounds(played.log), [played]);
  const listed = useMemo(() => costliest(turns, played.seats.length), [turns, played]);
  const session = better?.viewing ?? real;

  useTitle(`Review · ${game.title}`);
  useLayoutEffect(() => {
    if (at !== undefined) real.jump(at);
  }, [real, at]);
  useLayoutEffect(() => () => session.close(), [session]);

  /** @type {(place: number, turn?: Verdict) => void} */
  const goTo = (place, turn) => {
    setBetter(null);
    setPicked(turn ?? null);
    real.jump(place);
  };
  /** @param {Verdict} turn */
  const showBetter = (turn) =>
    trying.attempt(async () => {
      const fork = await whatIf(source, turn.from);
      const table = await act(fork, { action: "play", moves: turn.better.join(" ") });
      const log = fork.log.slice(0, table.kept).concat(table.log);
      const viewing = new Viewing({ ...table, log }, tableSource(table.id), redraw);
      await Promise.all([viewing.jump(turn.from), real.jump(turn.from)]);
      setBetter({ turn, viewing });
      viewing.playFrom(turn.from);
    });

  const { place } = real.shown;
  const isStillPicked = picked && picked.from <= place && place <= picked.to;
  const chosen = better?.turn ?? (isStillPicked ? picked : listed.find(({ from }) => from === place));
  /** @param {Verdict} turn */
  const mistake = (turn) => {
    const moves = played.log
      .slice(turn.from, turn.to)
      .flatMap(({ seat, text }) => (seat === null ? [] : (text ?? "?")));
    const round = rows.findLastIndex((row) => (row[0]?.moves[0]?.place ?? 0) <= turn.to) + 1;
    return h(
      "li",
      { key: turn.from, "aria-current": turn === chosen },
      h(
        "button",
        { type: "button", class: "quiet", onClick: () => goTo(turn.from, turn) },
        h(Swatch, { colour: game.seatColours[turn.seat] }),
        h("span", null, `${played.seats[turn.seat]}, round ${round}`),
        h("strong", null, `−${percent(turn.loss)}`),
      ),
      turn === chosen && [
        h(
          "p",
          null,
          "Played ",
          h("button", { type: "button", class: "link", onClick: () => goTo(turn.to, turn) }, inBrief(moves)),
        ),
        h("p", null, "Better was ", h("strong", null, inBrief(turn.better))),
        h(
          "div",
          { class: "buttons" },
          h(
            "button",
            { type: "button", disabled: trying.busy, onClick: () => showBetter(turn) },
            "Show the better turn",
          ),
          better && h("a", { class: "button", href: `/play/${better.viewing.table.id}` }, "Play on"),
        ),
      ],
    );
  };

  const isReading = next !== null && !error;
  return h(Stage, {
    game,
    session,
    kind: "review",
    suggested: !better && chosen?.from === place ? chosen.better[0] : "",
    seats:
      total > 0 &&
      h(Chart, {
        turns,
        total,
        marked: listed,
        seats: played.seats,
        colours: game.seatColours,
        place,
        onChoose: goTo,
      }),
    status: h(
      "div",
      { class: "status" },
      h(
        "div",
        { class: "line" },
        h("p", { role: "status" }, better ? "The better turn" : isReading ? "Reviewing…" : "Review"),
        better
          ? h("button", { type: "button", onClick: () => goTo(better.turn.from) }, "Back to the review")
          : h("a", { class: "button", href: location.pathname.replace(/\/review.*/, "") }, "Back to the game"),
      ),
      isReading && h("progress", { "aria-label": "Turns reviewed", max: total, value: turns.length }),
      h(Problem, { error }, h("button", { type: "button", onClick: retry }, "Try again")),
      h(Problem, { error: trying.error || session.problem?.message }),
    ),
    actions: h(
      "section",
      { class: "takebacks mistakes" },
      h("h2", null, "Turns that lost the most"),
      h("ol", null, listed.map(mistake)),
      next === null && listed.length === 0 && h("p", null, total > 0 ? "No turn lost much." : "No move was made."),
    ),
    dialogs: {},
    newGame: `/new/${game.name}`,
  });
}
