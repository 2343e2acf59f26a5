// What a player can do besides moving.

import { Dialog } from "../parts/dialog.js";
import { WhatIfLink } from "../table/game-screen.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {import("./props").RoomProps} props */
export function Actions({ membership, session }) {
  const { seat, host, players, started, retired, outcome, offer, can_offer } = session.table;
  const [isAsking, setAsking] = useState(false);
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
  const quit = () => {
    setAsking(false);
    membership.act({ action: mayLeave ? "leave" : "resign" });
  };
  return h(
    "div",
    { class: "actions buttons" },
    isPlaying && [
      offering("Take back", "takeback", "Ask to take back your last move"),
      offering("Draw", "draw", "Offer a draw"),
      h("button", { type: "button", onClick: () => setAsking(true) }, label),
    ],
    h(WhatIfLink, { ply: session.shown.ply }),
    isPlaying &&
      isAsking &&
      h(
        Dialog,
        { title: question, onClose: () => setAsking(false) },
        h(
          "div",
          { class: "buttons" },
          h("button", { type: "button", class: "primary", onClick: quit }, `Yes, ${label.toLowerCase()}`),
          h("button", { type: "button", onClick: () => setAsking(false) }, "Play on"),
        ),
      ),
  );
}
