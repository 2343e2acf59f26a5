// Each seat: who holds it, whether they are here, their score and their clock.

import { useConfirm } from "../parts/confirm.js";
import { useIntervalCount } from "../parts/interval.js";
import { openMenuOnKey } from "../parts/keys.js";
import { Swatch } from "../parts/player-choice.js";
import { h } from "../vendor/preact.js";
import { clockFace, playerName } from "./words.js";

/** @import { RoomProps } from "./props" */

const LOW_MILLISECONDS = 20_000;

/** @param {RoomProps} props */
export function Seats(props) {
  const { game, session } = props;
  const { table, shown } = session;
  const seats = table.seats.map((name, seat) =>
    h(
      "li",
      { "aria-current": shown.frame.to_move === seat && !(table.outcome && session.isLatest) },
      h(Swatch, { colour: game.seatColours[seat] }),
      h("span", { class: "name" }, name, seat === table.seat && h("small", null, " (you)")),
      h(
        "strong",
        { class: "score" },
        !game.suspense?.(shown.frame) && !game.hidesScores?.(shown.frame) && shown.frame.scores[seat],
      ),
      h(
        "div",
        { class: "holder" },
        h(Holder, { ...props, seat }),
        table.clocks && table.players[seat]?.kind !== "bot" && h(Clock, { ...props, seat }),
      ),
    ),
  );
  return h("ul", { class: "seats", "aria-label": "Players and scores", onKeyDown: openMenuOnKey }, seats);
}

/** @param {RoomProps & { seat: number }} props */
function Holder({ game, membership, session, seat }) {
  const { table } = session;
  const player = table.players[seat] ?? { kind: "free" };
  const isRetired = table.retired.includes(seat);
  const fate = table.knocked_out.includes(seat) ? " (out)" : isRetired ? " (out; a bot plays on)" : "";
  const name = playerName(player, game) + (table.outcome ? "" : fate);
  const { ask, dialog } = useConfirm();
  const isHere = !membership.loss && membership.presence.seats.includes(seat);
  const where = isHere ? "Connected" : "Not connected";
  const indicator =
    player.kind === "person" &&
    h("span", { class: `presence ${isHere ? "on" : ""}`, role: "img", "aria-label": where, title: where });
  const isMineToChange = table.seat === table.host && seat !== table.host && !table.started.includes(seat);
  if (!isMineToChange || isRetired || table.outcome) return [indicator, h("bdi", { title: name }, name)];

  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const onChange = ({ currentTarget }) => {
    const bot = currentTarget.value || null;
    const onYes = () => membership.act({ action: "assign", seat, bot });
    currentTarget.value = "now";
    if (player.kind === "person") ask({ title: `Take the seat from ${name}?`, yes: "Take it", onYes });
    else onYes();
  };
  return [
    indicator,
    h(
      "select",
      { "aria-label": `Who plays ${table.seats[seat]}`, value: "now", onChange },
      h("option", { value: "now", disabled: true }, name),
      player.kind !== "free" && h("option", { value: "" }, "Free the seat"),
      game.opponents.map(({ label, bot }) => h("option", { value: bot }, `Seat the ${label} bot`)),
    ),
    dialog,
  ];
}

/** @param {RoomProps & { seat: number }} props */
function Clock({ membership, session, seat }) {
  const { clocks, seats } = session.table;
  const isRunning = clocks?.running === seat;
  useIntervalCount(isRunning ? 200 : 60_000);
  // The clock stops while disconnected, since the server may be down and its clocks paused.
  const spent = isRunning ? (membership.loss?.since ?? performance.now()) - session.receivedAt : 0;
  const left = Math.max(0, (clocks?.milliseconds[seat] ?? 0) - spent);
  const style = `clock ${isRunning ? "running" : ""} ${left < LOW_MILLISECONDS ? "low" : ""}`;
  return h("span", { class: style, role: "timer", "aria-label": `${seats[seat]}'s clock` }, clockFace(left));
}
