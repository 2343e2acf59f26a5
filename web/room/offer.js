// The offer that is waiting for an answer.

import { button } from "../parts/controls.js";
import { h } from "../vendor/preact.js";
import { listed } from "./words.js";

/** @import { RoomProps } from "./props" */

/** @param {RoomProps} props */
export function OpenOffer({ game, membership, session }) {
  const { offer, seat, seats, log } = session.table;
  if (!offer) return null;
  const undone = log.slice(offer.to ?? log.length).filter((entry) => entry.seat !== null);
  const moves =
    undone.length > 3
      ? `the last ${undone.length} moves`
      : listed(undone.map(({ text }) => (text === null ? "a move" : (game.describeMove?.(text) ?? text))));
  const [who, ending] = offer.by === seat ? ["You", ""] : [seats[offer.by], "s"];
  const what = offer.kind === "takeback" ? `ask${ending} to take back ${moves}` : `offer${ending} a ${offer.kind}`;
  /** @param {"accept" | "decline"} action */
  const answer = (action) => () => membership.act({ action, offer: offer.number });
  const awaited = offer.waiting.map((other) => (other === seat ? "you" : (seats[other] ?? "")));
  return h(
    "div",
    { class: "notice buttons" },
    h("p", null, `${who} ${what}.`, seats.length > 2 && ` Waiting for ${listed(awaited)}.`),
    offer.by === seat && button("Withdraw", answer("decline")),
    seat !== null &&
      offer.waiting.includes(seat) && [
        button("Accept", answer("accept"), { class: "primary" }),
        button("Decline", answer("decline")),
      ],
  );
}
