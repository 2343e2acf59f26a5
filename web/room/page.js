// The screen of an online game, for its players and its spectators.

import { useGame } from "../games/catalogue.js";
import { useRedraw } from "../parts/hooks.js";
import { newGameAddress } from "../parts/new-game-address.js";
import { hostToken } from "../parts/person.js";
import { CannotOpen } from "../parts/requests.js";
import { useTitle } from "../parts/router.js";
import { GameScreen } from "../table/game-screen.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { Actions } from "./actions.js";
import { Chat } from "./chat.js";
import { Links } from "./links.js";
import { Membership } from "./membership.js";
import { DeleteRoom } from "./moderation.js";
import { takeTokenFromAddress, tokensFor } from "./seat-tokens.js";
import { Seats } from "./seats.js";
import { Status } from "./status.js";
import { standing } from "./words.js";

/** @import { RoomProps } from "./props" */

/** @param {{ id: string, at?: number }} props */
export function RoomPage({ id, at }) {
  const redraw = useRedraw();
  const [membership] = useState(
    () => new Membership({ id, linked: takeTokenFromAddress(), stored: tokensFor(id), at }, redraw),
  );
  useLayoutEffect(() => () => membership.close(), [membership]);
  const { session, loss } = membership;
  const { game, error } = useGame(session?.table.game);
  if (loss?.isFinal) return h(CannotOpen, { error: loss.why ?? "" });
  if (session && game) return h(Room, { game, membership, session });
  if (session) return error ? h(CannotOpen, { error }) : null;
  if (!loss) return null;
  const why = loss.why ?? "the server does not answer, or a proxy lets no WebSocket through";
  return h(CannotOpen, { error: `${why}. This page will keep trying` });
}

/** @param {RoomProps} props */
function Room(props) {
  const { game, membership, session } = props;
  const { table } = session;
  useTitle(`${game.suspense?.(table.frame) ?? standing(table, session.toMove, table.seat, game)} · ${game.title}`);
  return h(
    GameScreen,
    {
      game,
      session,
      viewer: table.seat,
      kind: table.seat === null ? "room watched" : "room",
      seats: h(Seats, props),
      status: h(Status, props),
      actions: h(Actions, props),
      dialogs: {
        Share: [
          "Share this room",
          h(Links, { room: table, token: table.seat === null ? undefined : membership.token }),
        ],
        ...(hostToken() && { Delete: ["Delete this room?", h(DeleteRoom, { id: table.id })] }),
      },
      newGame: newGameAddress(table, { isOnline: true }),
    },
    h(Chat, props),
  );
}
