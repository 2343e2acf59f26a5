// A player who has gone to a room's review still hears of a rematch.

import { myNickname } from "../room/seat-tokens.js";
import { RoomSocket } from "../room/socket.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {{ played: import("../api.js").Played, token?: string }} props */
export function RematchNotice({ played: { id, seat, seats }, token }) {
  const [room, setRoom] = useState(/** @type {import("../messages.generated").RoomView | null} */ (null));
  useEffect(() => {
    if (typeof seat !== "number") return;
    const socket = new RoomSocket(id, {
      hello: () => ({ token, nickname: myNickname() }),
      onMessage: (message) => message.type === "room" && setRoom(message),
      onLoss: () => {},
    });
    return () => socket.close();
  }, [id, seat, token]);

  const { offer, rematch } = room ?? {};
  const isAsked = offer?.kind === "rematch" && offer.waiting.includes(seat ?? -1);
  const [news, label] = isAsked
    ? [`${seats[offer.by]} offers a rematch.`, "Answer"]
    : ["The rematch is on.", "Go to it"];
  const link = h("a", { class: "button primary", href: location.pathname.replace(/\/review.*/, "") }, label);
  return (isAsked || rematch) && h("div", { class: "notice buttons", role: "status" }, h("p", null, news), link);
}
