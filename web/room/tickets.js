// The seats that this browser holds, and the name that it goes by. With no accounts, they are kept nowhere else.

import { createRoom } from "../api.js";
import { recall, remember } from "../parts/remembered.js";
import { navigate } from "../parts/router.js";

/** @import { NewRoom, Ticket } from "../messages.generated" */

/** @type {Ticket[]} For a browser that may store nothing. */
let unstored = [];

/** The one last used comes first. */
export const tickets = () => recall("tickets", unstored);

/** @param {Ticket[]} all */
function store(all) {
  unstored = all;
  remember("tickets", all);
}

/** @type {(one: Omit<Ticket, "seat">, other: Ticket) => boolean} */
const isSame = (one, other) => one.id === other.id && one.token === other.token;

/** @type {(ticket: Ticket) => void} */
export const keepTicket = (ticket) => store([ticket, ...tickets().filter((other) => !isSame(ticket, other))]);

/** @type {(spent: Omit<Ticket, "seat">[]) => void} */
export const forgetTickets = (spent) => store(tickets().filter((ticket) => !spent.some((one) => isSame(one, ticket))));

/** A browser can hold two seats of one room, and then the address says which is meant. @param {string} id */
export function tokenFor(id) {
  const held = tickets().filter((ticket) => ticket.id === id);
  const wanted = new URLSearchParams(location.search).get("seat");
  return (held.find(({ seat }) => String(seat) === wanted) ?? held[0])?.token;
}

/** @param {Ticket} ticket */
export function addressOf({ id, seat }) {
  const holdsSeveral = tickets().filter((ticket) => ticket.id === id).length > 1;
  return `/room/${id}${holdsSeveral ? `?seat=${seat}` : ""}`;
}

/** The token is in the fragment, which a browser sends to no server or proxy. @type {(id: string, token: string) => string} */
export const privateLink = (id, token) => `${location.origin}/room/${id}#token=${token}`;

/** Takes the token out of a private link, so that it is not shared along with the address. */
export function takeTokenFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) history.replaceState(null, "", location.pathname + location.search);
  return token;
}

/** In a rematch everybody moves one seat on. @type {(ticket: Ticket, id: string, seats: number) => Ticket} */
export const rematchTicket = ({ token, seat }, id, seats) => ({ id, token, seat: (seat + 1) % seats });

export const NICKNAME_LENGTH = 32;
export const myNickname = () => recall("nickname", "");
/** @param {string} nickname */
export const setMyNickname = (nickname) => remember("nickname", nickname);

/** @param {NewRoom} room */
export async function openRoom(room) {
  const ticket = await createRoom({ nickname: myNickname(), ...room });
  keepTicket(ticket);
  navigate(`/room/${ticket.id}`);
}
