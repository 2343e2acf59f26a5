// This browser's games: its rooms, with whose move it is, and its recent tables.

import { getSummaries } from "../api.js";
import { useIntervalCount } from "../parts/interval.js";
import { recentVisits } from "../parts/recent.js";
import { Problem, useRequest } from "../parts/requests.js";
import { useTitle } from "../parts/router.js";
import { addressOf, forgetSeatTokens, rematchSeatToken, saveSeatToken, storedSeatTokens } from "../room/seat-tokens.js";
import { clockTerms, listed, playerName, standing } from "../room/words.js";
import { h } from "../vendor/preact.js";

/** @import { Game } from "../games/page" */
/** @import { RoomSummary, SeatToken } from "../messages.generated" */

/** @typedef {RoomSummary & { seatToken?: SeatToken, isMyMove?: boolean }} ListedRoom */
/** @typedef {{ rooms?: ListedRoom[], error?: string }} Mine */

const POLL_MILLISECONDS = 10_000;
const MAX_FINISHED_ROOMS = 50;

/** Polls this browser's rooms, and refreshes them on every navigation. @type {(address: URL) => Mine} */
export function useMyRooms(address) {
  const { value: rooms, error } = useRequest(myRooms, [address, useIntervalCount(POLL_MILLISECONDS)]);
  return { rooms, error };
}

/** @returns {Promise<ListedRoom[]>} */
async function myRooms() {
  const held = storedSeatTokens();
  const summaries = await getSummaries([...new Set(held.map(({ id }) => id))]);
  const rooms = summaries
    .flatMap((room) => held.filter(({ id }) => id === room.id).map((seatToken) => ({ ...room, seatToken })))
    .map((room) => ({
      ...room,
      isMyMove: room.to_move === room.seatToken.seat && !room.retired.includes(room.to_move),
    }))
    .sort((one, other) => Number(other.isMyMove) - Number(one.isMyMove) || other.changed - one.changed);
  const old = rooms.filter(({ outcome }) => outcome).slice(MAX_FINISHED_ROOMS);
  if (old.length > 0) forgetSeatTokens(old.map(({ seatToken }) => seatToken));
  // A rematch may have been agreed while this browser was away.
  for (const { seatToken, rematch, seats } of rooms.filter((room) => !old.includes(room))) {
    const isKnown = held.some(({ id, token }) => id === rematch && token === seatToken.token);
    if (rematch && !isKnown) saveSeatToken(rematchSeatToken(seatToken, rematch, seats.length));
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
    const { id, seatToken, players, options, name, clock } = room;
    const game = games.find(({ name }) => name === room.game);
    const others = players.filter(({ kind }, seat) => kind !== "free" && seat !== seatToken?.seat);
    const free = room.seats.filter((_, seat) => players[seat]?.kind === "free");
    const state = seatToken
      ? standing(room, room.to_move, seatToken.seat)
      : `${listed(free)} ${free.length > 1 ? "are" : "is"} free`;
    const terms = [
      name && `“${name}”`,
      clockTerms(clock),
      ...Object.entries(options).map((option) => option.join(" ")),
    ];
    return h(
      "a",
      { href: seatToken ? addressOf(seatToken) : `/room/${id}` },
      h("strong", null, game?.title ?? room.game),
      others.length > 0 && h("bdi", null, `with ${listed(others.map((player) => playerName(player, game)))}`),
      h("span", { class: room.isMyMove ? "badge" : "state" }, state),
      when(room.changed),
      h("small", null, terms.filter(Boolean).join(" · ")),
    );
  });
  return list(title, rows);
}

/** @param {{ title: string, games: Game[], limit?: number }} props */
export function RecentTables({ title, games, limit }) {
  const rows = recentVisits()
    .slice(0, limit)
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

/**
 * @type {(title: string, rows: import("../vendor/preact").ComponentChild[]) =>
 *   import("../vendor/preact").ComponentChild}
 */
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
