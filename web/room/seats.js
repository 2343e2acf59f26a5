// Each seat: who holds it, whether they are here, their score and their clock.

import { Swatch } from "../parts/player-choice.js";
import { useTicks } from "../parts/ticks.js";
import { h } from "../vendor/preact.js";
import { clockFace, playerName } from "./words.js";

/** @import { RoomProps } from "./page.js" */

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
      h("strong", { class: "score" }, shown.frame.scores[seat]),
      h(
        "div",
        { class: "holder" },
        h(Holder, { ...props, seat }),
        table.clocks && table.players[seat]?.kind !== "bot" && h(Clock, { ...props, seat }),
      ),
    ),
  );
  return h("ul", { class: "seats", "aria-label": "Players and scores" }, seats);
}

/** @param {RoomProps & { seat: number }} props */
function Holder({ game, stay, session, seat }) {
  const { table } = session;
  const player = table.players[seat] ?? { kind: "free" };
  const isRetired = table.retired.includes(seat);
  const name = `${playerName(player, game)}${isRetired && !table.outcome ? " (out; a bot plays on)" : ""}`;
  const isHere = !stay.loss && stay.presence.seats.includes(seat);
  const where = isHere ? "Connected" : "Not connected";
  const light =
    player.kind === "person" &&
    h("span", { class: `light ${isHere ? "on" : ""}`, role: "img", "aria-label": where, title: where });
  const isMineToChange = table.seat === table.host && seat !== table.host && !table.started.includes(seat);
  if (!isMineToChange || isRetired || table.outcome) return [light, h("bdi", { title: name }, name)];

  /** @param {Event} event */
  const onChange = ({ currentTarget }) =>
    stay.act({ action: "assign", seat, bot: /** @type {HTMLSelectElement} */ (currentTarget).value || null });
  return [
    light,
    h(
      "select",
      { "aria-label": `Who plays ${table.seats[seat]}`, value: "now", onChange },
      h("option", { value: "now", disabled: true }, name),
      player.kind !== "free" && h("option", { value: "" }, "Free the seat"),
      game.opponents.map(({ label, bot }) => h("option", { value: bot }, `Seat the ${label} bot`)),
    ),
  ];
}

/** @param {RoomProps & { seat: number }} props */
function Clock({ stay, session, seat }) {
  const { clocks, seats } = session.table;
  const isRunning = clocks?.running === seat;
  useTicks(isRunning ? 200 : 60_000);
  // Out of touch with the server, it cannot be known whether time is passing there.
  const spent = isRunning ? (stay.loss?.since ?? performance.now()) - session.heard : 0;
  const left = Math.max(0, (clocks?.milliseconds[seat] ?? 0) - spent);
  const style = `clock ${isRunning ? "running" : ""} ${left < LOW_MILLISECONDS ? "low" : ""}`;
  return h("span", { class: style, role: "timer", "aria-label": `${seats[seat]}'s clock` }, clockFace(left));
}
