// The address of the new-game form. Its query has the options, and its fragment has who plays and the clock.

/** @import { RoomPlayer, TimeControl } from "../messages.generated" */

/**
 * The form, filled in like a table or a room.
 * @param {{ game: string, options?: Record<string, string>, players?: (string | null | RoomPlayer)[],
 *   clock?: TimeControl | null }} like
 */
export function newGameAddress({ game, options, players = [], clock }, { isOnline = false } = {}) {
  const bots = players.map((player) =>
    typeof player === "string" ? player : player?.kind === "bot" ? player.bot : "",
  );
  const fragment = new URLSearchParams(bots.map((bot) => ["player", bot]));
  if (isOnline) fragment.set("clock", JSON.stringify(clock ?? null));
  return `/new/${game}${isOnline ? "/online" : ""}?${new URLSearchParams(options)}#${fragment}`;
}

const fragment = () => new URLSearchParams(location.hash.slice(1));

/** The players that the address names, with null for a person. */
export const playersInAddress = () =>
  fragment()
    .getAll("player")
    .map((bot) => bot || null);

/**
 * The clock that the address names, if it names one or says that there is none.
 * @returns {TimeControl | null | undefined}
 */
export function clockInAddress() {
  try {
    const clock = JSON.parse(fragment().get("clock") ?? "");
    const isClock = Number.isInteger(clock?.seconds) && Number.isInteger(clock?.increment);
    return isClock ? { seconds: clock.seconds, increment: clock.increment, per_turn: Boolean(clock.per_turn) } : null;
  } catch {
    return undefined;
  }
}

/** For when the form's own choice takes over. @param {"player" | "clock"} key */
export function dropFromAddress(key) {
  const rest = fragment();
  rest.delete(key);
  history.replaceState(null, "", Object.assign(new URL(location.href), { hash: rest.toString() }));
}
