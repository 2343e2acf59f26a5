// This person's seat tokens and nickname. A token is never dropped: only the server knows whether it still holds a seat.

import { createRoom } from "../api.js";
import { navigateAfter } from "../parts/router.js";
import { addStored, listStored, readStored, writeStored } from "../parts/storage.js";

/** @import { NewRoom, SeatToken } from "../messages.generated" */

/** A removed seat is left out of My games. @typedef {SeatToken & { time: number, isRemoved?: boolean }} HeldSeat */

/** @param {SeatToken} seatToken */
const nameOf = ({ id, token }) => `seat.${id}.${token}`;

/** The most recently used comes first. @returns {HeldSeat[]} */
export function storedSeatTokens() {
  /** @type {[string, HeldSeat][]} */
  const held = listStored("seat.");
  return held.map(([, seat]) => seat).sort((one, other) => other.time - one.time);
}

/** @type {(seatToken: SeatToken, isRemoved?: boolean) => void} */
export const saveSeatToken = ({ id, token, seat }, isRemoved) =>
  writeStored(nameOf({ id, token, seat }), { id, token, seat, time: Date.now(), isRemoved });

/** Saves a token, unless it is known. @param {SeatToken} seatToken */
export const addSeatToken = (seatToken) => addStored(nameOf(seatToken), { ...seatToken, time: Date.now() });

/**
 * This person's tokens for a room, the likeliest first. If they hold several seats, `?seat=` in the address chooses.
 * @param {string} id
 */
export function tokensFor(id) {
  const wanted = new URLSearchParams(location.search).get("seat");
  const isWanted = (/** @type {SeatToken} */ { seat }) => Number(String(seat) === wanted);
  const held = storedSeatTokens().filter((seatToken) => seatToken.id === id);
  return held.sort((one, other) => isWanted(other) - isWanted(one)).map(({ token }) => token);
}

/** @param {SeatToken} seatToken */
export function addressOf({ id, seat }) {
  const holdsSeveral = listStored(`seat.${id}.`).length > 1;
  return `/room/${id}${holdsSeveral ? `?seat=${seat}` : ""}`;
}

/**
 * The token is in the fragment, which a browser sends to no server or proxy.
 * @type {(id: string, token: string) => string}
 */
export const privatePath = (id, token) => `/room/${id}#token=${token}`;

/** Removes a private link's token from the address and returns it, so that sharing the address does not leak it. */
export function takeTokenFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) history.replaceState(null, "", location.pathname + location.search);
  return token;
}

/**
 * In a rematch everybody keeps their token and moves to the next seat.
 * @type {(seatToken: SeatToken, id: string, seats: number) => SeatToken}
 */
export const rematchSeatToken = ({ token, seat }, id, seats) => ({ id, token, seat: (seat + 1) % seats });

export const MAX_NICKNAME_CHARS = 32;
export const myNickname = () => readStored("nickname", "");
/** @param {string} nickname */
export const setMyNickname = (nickname) => writeStored("nickname", nickname);

/** @param {NewRoom} room */
export const openRoom = (room) =>
  navigateAfter(async () => {
    const seatToken = await createRoom({ nickname: myNickname(), ...room });
    saveSeatToken(seatToken);
    return `/room/${seatToken.id}`;
  });
