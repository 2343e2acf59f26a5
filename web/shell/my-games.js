// The games that this browser plays: its rooms, with whose move it is, and its latest tables.

import { getSummaries } from "../api.js";
import { recentVisits } from "../parts/recent.js";
import { Problem, useAnswer } from "../parts/requests.js";
import { useTitle } from "../parts/router.js";
import { useTicks } from "../parts/ticks.js";
import { addressOf, forgetTickets, keepTicket, rematchTicket, tickets } from "../room/tickets.js";
import { clockTerms, listed, playerName, standing } from "../room/words.js";
import { h } from "../vendor/preact.js";

/** @import { Game } from "../games/page" */
/** @import { RoomSummary, Ticket } from "../messages.generated" */

/** @typedef {RoomSummary & { ticket?: Ticket, isMyMove?: boolean }} ListedRoom */
/** @typedef {{ rooms?: ListedRoom[], error?: string }} Mine */

const ASK_EVERY = 10_000;
const FINISHED_KEPT = 50;

/** Asks again now and then, and on each new screen. @type {(address: URL) => Mine} */
export function useMyRooms(address) {
  const { value: rooms, error } = useAnswer(myRooms, [address, useTicks(ASK_EVERY)]);
  return { rooms, error };
}

/** @returns {Promise<ListedRoom[]>} */
async function myRooms() {
  const held = tickets();
  const summaries = await getSummaries([...new Set(held.map(({ id }) => id))]);
  const rooms = summaries
    .flatMap((room) => held.filter(({ id }) => id === room.id).map((ticket) => ({ ...room, ticket })))
    .map((room) => ({ ...room, isMyMove: room.to_move === room.ticket.seat && !room.retired.includes(room.to_move) }))
    .sort((one, other) => Number(other.isMyMove) - Number(one.isMyMove) || other.changed - one.changed);
  const old = rooms.filter(({ outcome }) => outcome).slice(FINISHED_KEPT);
  if (old.length > 0) forgetTickets(old.map(({ ticket }) => ticket));
  // A rematch may have been agreed while this browser was away.
  for (const { ticket, rematch, seats } of rooms.filter((room) => !old.includes(room))) {
    const isKnown = held.some(({ id, token }) => id === rematch && token === ticket.token);
    if (rematch && !isKnown) keepTicket(rematchTicket(ticket, rematch, seats.length));
  }
  return rooms;
}

/** @param {{ games: Game[], mine: Mine }} props */
export function MyGames({ games, mine: { rooms, error } }) {
  useTitle("My games");
  const isEmpty = rooms?.length === 0 && recentVisits().length === 0;
  return h(
    "div",
    { class: "sheet" },
    h("h1", null, "My games"),
    h(Problem, { error }),
    isEmpty && h("p", null, "There are none yet. ", h("a", { href: "/" }, "Choose a game"), "."),
    h(RoomList, { title: "Online", games, rooms: rooms?.filter(({ outcome }) => !outcome) }),
    h(RecentTables, { title: "At this screen", games }),
    h(RoomList, { title: "Finished online", games, rooms: rooms?.filter(({ outcome }) => outcome) }),
    h(
      "small",
      null,
      "This browser keeps the list. To carry a seat to another, use the private link under Share in its room.",
    ),
  );
}

/** @param {{ title: string, games: Game[], rooms: ListedRoom[] | undefined }} props */
export function RoomList({ title, games, rooms = [] }) {
  const rows = rooms.map((room) => {
    const { id, ticket, players, options, name, clock } = room;
    const game = games.find(({ name }) => name === room.game);
    const others = players.filter(({ kind }, seat) => kind !== "free" && seat !== ticket?.seat);
    const free = room.seats.filter((_, seat) => players[seat]?.kind === "free");
    const state = ticket
      ? standing(room, room.to_move, ticket.seat)
      : `${listed(free)} ${free.length > 1 ? "are" : "is"} free`;
    const terms = [
      name && `“${name}”`,
      clockTerms(clock),
      ...Object.entries(options).map((option) => option.join(" ")),
    ];
    return h(
      "a",
      { href: ticket ? addressOf(ticket) : `/room/${id}` },
      h("strong", null, game?.title ?? room.game),
      others.length > 0 && h("bdi", null, `with ${listed(others.map((player) => playerName(player, game)))}`),
      h("span", { class: room.isMyMove ? "badge" : "state" }, state),
      when(room.changed),
      h("small", null, terms.filter(Boolean).join(" · ")),
    );
  });
  return list(title, rows);
}

/** @param {{ title: string, games: Game[], most?: number }} props */
export function RecentTables({ title, games, most }) {
  const rows = recentVisits()
    .slice(0, most)
    .map(({ id, game, standing, over, time }) =>
      h(
        "a",
        { href: `/play/${id}` },
        h("strong", null, games.find(({ name }) => name === game)?.title ?? game),
        h("span", null, over ? `Finished: ${standing}` : standing),
        when(time),
      ),
    );
  return list(title, rows);
}

/** @param {number} time */
const when = (time) =>
  h("time", null, new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }));

/** @type {(title: string, rows: import("../vendor/preact").ComponentChild[]) => import("../vendor/preact").ComponentChild} */
const list = (title, rows) =>
  rows.length > 0 &&
  h(
    "section",
    { class: "list" },
    h("h2", null, title),
    h(
      "ul",
      null,
      rows.map((row) => h("li", null, row)),
    ),
  );
