// What a player can do besides moving.

import { useConfirm } from "../parts/confirm.js";
import { WhatIfLink } from "../table/game-screen.js";
import { h } from "../vendor/preact.js";
import { OpenOffer } from "./offer.js";

/** @param {import("./props").RoomProps} props */
export function Actions(props) {
  const { membership, session } = props;
  const { seat, host, players, started, retired, knocked_out, outcome, offer, can_offer } = session.table;
  const { ask, dialog } = useConfirm();
  const isPlaying = seat !== null && !outcome && !retired.includes(seat);

  /**
   * @type {(label: string, kind: import("../messages.generated").OfferKind, title: string) =>
   *   import("../vendor/preact").ComponentChild}
   */
  const offering = (label, kind, title) => {
    const disabled = offer !== null || !can_offer.includes(kind);
    return h(
      "button",
      { type: "button", title, disabled, onClick: () => membership.act({ action: "offer", kind }) },
      label,
    );
  };
  const mayLeave = seat !== host && !started.includes(seat ?? host);
  const cancels = seat === host && players.some(({ kind }) => kind === "free");
  const [label, question] = mayLeave
    ? ["Leave", "Give up your seat?"]
    : cancels
      ? ["Cancel", "Cancel this game?"]
      : ["Resign", "Resign this game?"];
  const onYes = () => membership.act({ action: mayLeave ? "leave" : "resign" });
  const quit = () => ask({ title: question, yes: `Yes, ${label.toLowerCase()}`, no: "Play on", onYes });
  return h(
    "div",
    { class: "actions buttons" },
    h("div", { class: "open-offer", "aria-live": "polite" }, h(OpenOffer, props)),
    isPlaying && offering("Take back", "takeback", "Ask to take back your last move"),
    isPlaying &&
      !knocked_out.includes(seat) && [
        offering("Draw", "draw", "Offer a draw"),
        h("button", { type: "button", onClick: quit }, label),
      ],
    h(WhatIfLink, { ply: session.shown.ply }),
    isPlaying && dialog,
  );
}
