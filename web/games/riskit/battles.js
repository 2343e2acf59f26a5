// Each player's latest attack with its dice, or how the player was eliminated.

import { Swatch } from "../../parts/player-choice.js";
import { h } from "../../vendor/preact.js";

/** @import { Roll, PlayerSummary } from "./scene.generated" */

const MAX_DICE_SHOWN = 7;

/**
 * Shows only the lowest dice of a large roll, since a single zero makes it score nothing.
 * @param {{ roll: Roll }} props
 */
function Dice({ roll: { dice, total } }) {
  const hidden = dice.length - MAX_DICE_SHOWN;
  const faces = [...dice.slice(-MAX_DICE_SHOWN)].map((face) => h("b", { class: face === "0" ? "zero" : "" }, face));
  return h(
    "span",
    { class: "dice", title: [...dice].join(" ") },
    hidden > 0 && `${hidden} more, `,
    faces,
    ` = ${total}`,
  );
}

/**
 * @param {PlayerSummary} player
 * @param {number} seat
 * @param {string[]} seats
 */
export function fateOf({ knocked_out_by: by, surrendered }, seat, seats) {
  if (by === null) return null;
  return `${seats[seat]} ${surrendered ? "surrenders to" : "is knocked out by"} ${seats[by]}`;
}

/** @param {{ players: PlayerSummary[], seats: string[] }} props */
export function Battles({ players, seats }) {
  /** @type {(player: PlayerSummary, seat: number) => import("../../vendor/preact").ComponentChildren} */
  const account = (player, seat) => {
    const { battle, units } = player;
    if (player.knocked_out_by !== null) return h("p", null, h("strong", null, fateOf(player, seat, seats)));
    const deed =
      battle &&
      (battle.rolls
        ? `${battle.won ? "took" : "failed at"} ${battle.to}`
        : `took all ${seats[battle.defender ?? 0]}'s squares`);
    return [
      h("p", null, `${seats[seat]} ${deed ?? ""}`, h("small", null, `${units} ${units === 1 ? "unit" : "units"}`)),
      h(
        "p",
        { class: "rolls" },
        battle?.rolls && [h(Dice, { roll: battle.rolls[0] }), " against ", h(Dice, { roll: battle.rolls[1] })],
      ),
    ];
  };
  const rows = players.map((player, seat) =>
    h("li", null, h(Swatch, { colour: `var(--army-${seat})` }), h("div", null, account(player, seat))),
  );
  return h("ul", { class: "battles", "aria-label": "Latest attacks" }, rows);
}
