// The game's status, and anything that needs this viewer's attention: a free seat or an invitation.

import { Problem } from "../parts/requests.js";
import { ReviewLink } from "../table/game-screen.js";
import { h } from "../vendor/preact.js";
import { Invitation } from "./links.js";
import { standing } from "./words.js";

/** @import { RoomProps } from "./props" */

/** @type {(label: string, onClick: () => void, style?: string) => import("../vendor/preact").ComponentChild} */
const button = (label, onClick, style = "") => h("button", { type: "button", class: style, onClick }, label);

/** @param {RoomProps} props */
export function Status({ game, membership, session }) {
  const { table, animation, isLatest } = session;
  const free = table.outcome ? [] : table.players.flatMap(({ kind }, seat) => (kind === "free" ? [seat] : []));
  const next = () => {
    if (animation) return animation !== "replay" && button("Skip", () => session.skip());
    if (!isLatest) return button("Back to the game", () => session.skip(), session.isMyMove ? "primary" : "");
    if (table.rematch) return button("Go to the rematch", () => membership.goToRematch(), "primary");
    const canOffer = !table.offer && table.can_offer.includes("rematch");
    return canOffer && button("Rematch", () => membership.act({ action: "offer", kind: "rematch" }), "primary");
  };
  const seating = free.map((seat) => button(`Play as ${table.seats[seat]}`, () => membership.sit(seat), "primary"));
  const remark = table.chat.findLast(({ seat, nickname }) => seat !== null && nickname !== null);
  return h(
    "div",
    { class: "status" },
    h(
      "div",
      { class: "line" },
      h("p", { role: "status" }, game.suspense?.(session.shown.frame) ?? summary(game, session)),
      h("div", { class: "buttons" }, table.outcome && isLatest && h(ReviewLink, { game }), next()),
    ),
    membership.loss && h(Problem, { error: `${membership.loss.why ?? "the connection is lost"}; trying again` }),
    h(Problem, { error: session.problem?.message }),
    free.length > 0 &&
      !membership.isSitting &&
      (table.seat === null ? h("div", { class: "buttons seating" }, seating) : h(Invitation, { room: table })),
    // On a small screen the chat is out of sight, so its latest line is repeated here.
    remark &&
      h(
        "p",
        { class: "remark latest-remark", "aria-hidden": true },
        h("bdi", null, remark.nickname),
        ": ",
        remark.text,
      ),
  );
}

/** @param {RoomProps["game"]} game @param {RoomProps["session"]} session */
function summary(game, { table, shown, animation, isLatest, toMove }) {
  if (animation === "replay") return "Replaying";
  if (animation) return `${table.seats[table.log[shown.ply]?.seat ?? shown.frame.to_move ?? 0]} is playing`;
  return isLatest ? standing(table, toMove, table.seat, game) : "An earlier position";
}
