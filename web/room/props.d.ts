import type { Game } from "../games/page";
import type { Membership } from "./membership.js";
import type { RoomSession } from "./session.js";

/** What each part of a room's screen is given. */
export type RoomProps = { game: Game; membership: Membership; session: RoomSession };
