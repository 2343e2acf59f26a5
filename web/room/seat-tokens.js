// This browser's seat tokens and nickname. There are no accounts, so this is the only copy.

import { createRoom } from "../api.js";
import { navigate } from "../parts/router.js";
import { readStored, writeStored } from "../parts/storage.js";

/** @import { NewRoom, SeatToken } from "../messages.generated" */

/** @type {SeatToken[]} A fallback for when local storage is unavailable. */
let unstored = [];

/** The most recently used comes first. */
export const storedSeatTokens = () => readStored("tickets", unstored);

/** @param {SeatToken[]} all */
function store(all) {
  unstored = all;
  writeStored("tickets", all);
}

/** @type {(one: Omit<SeatToken, "seat">, other: SeatToken) => boolean} */
const isSame = (one, other) => one.id === other.id && one.token === other.token;

/** @type {(seatToken: SeatToken) => void} */
export const saveSeatToken = (seatToken) =>
  store([seatToken, ...storedSeatTokens().filter((other) => !isSame(seatToken, other))]);

/** @type {(spent: Omit<SeatToken, "seat">[]) => void} */
export const forgetSeatTokens = (spent) =>
  store(storedSeatTokens().filter((seatToken) => !spent.some((one) => isSame(one, seatToken))));

/**
 * This browser's token for a room. If it holds several seats there, `?seat=` in the address chooses one.
 * @param {string} id
 */
export function tokenFor(id) {
  const held = storedSeatTokens().filter((seatToken) => seatToken.id === id);
  const wanted = new URLSearchParams(location.search).get("seat");
  return (held.find(({ seat }) => String(seat) === wanted) ?? held[0])?.token;
}

/** @param {SeatToken} seatToken */
export function addressOf({ id, seat }) {
  const holdsSeveral = storedSeatTokens().filter((seatToken) => seatToken.id === id).length > 1;
  return `/room/${id}${holdsSeveral ? `?seat=${seat}` : ""}`;
}

/**
 * The token is in the fragment, which a browser sends to no server or proxy.
 * @type {(id: string, token: string) => string}
 */
export const privateLink = (id, token) => `${location.origin}/room/${id}#token=${token}`;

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
export async function openRoom(room) {
  const seatToken = await createRoom({ nickname: myNickname(), ...room });
  saveSeatToken(seatToken);
  navigate(`/room/${seatToken.id}`);
}
