// Keeps the list of this person's games up to date.

import { getRoomSummaries, getTableSummaries } from "../api.js";
import { apps, gameApps } from "../apps/index.js";
import { knownGame } from "../games/catalogue.js";
import { useIntervalCount } from "../parts/interval.js";
import { useRequest } from "../parts/requests.js";
import { syncStorage } from "../parts/storage.js";
import { addSeatToken, rematchSeatToken, storedSeatTokens } from "../room/seat-tokens.js";
import { myTables } from "../table/my-tables.js";
import { useState } from "../vendor/hooks.js";
import { seatEntry, tableEntry } from "./entries.js";

/** @import { Entry } from "../apps/page" */

/** @typedef {{ entries?: Entry[], error?: string, refresh: () => void }} Mine */

const POLL_MILLISECONDS = 10_000;
const SETTLED_MILLISECONDS = 7 * 86_400_000;
/** Other screens need only the rooms, for the count of those that are waiting. */
const SCREENS_WITH_TABLES = ["/", "/mine"];

/** Polls, and refreshes on every navigation. @type {(address: URL, areGamesKnown: boolean) => Mine} */
export function useMine(address, areGamesKnown) {
  const [asked, setAsked] = useState({});
  const polls = useIntervalCount(POLL_MILLISECONDS);
  const { value, error } = useRequest(async () => {
    await syncStorage();
    const hasTables = SCREENS_WITH_TABLES.includes(address.pathname);
    const lists = await Promise.all([rooms(), hasTables ? tables() : []]);
    const entries = [...lists, ...[...gameApps, ...apps].map((app) => app.entries?.() ?? [])].flat();
    return { hasTables, entries: entries.sort((one, other) => other.time - one.time) };
  }, [address, areGamesKnown, polls, asked]);
  const isWhole = value?.hasTables || !SCREENS_WITH_TABLES.includes(address.pathname);
  return { entries: isWhole ? value?.entries : undefined, error, refresh: () => setAsked({}) };
}

/**
 * Fetches summaries. A game that ended long ago, or is gone, is asked about once, until this person opens it again.
 * @template {{ id: string, time: number }} Item
 * @template {{ id: string, changed: number }} Summary
 * @param {(items: Item[]) => Promise<Summary[]>} fetchSummaries
 * @param {(summary: Summary) => unknown} isOver
 */
function remembering(fetchSummaries, isOver) {
  /** @type {Map<string, Summary | undefined>} */
  const settled = new Map();
  const nameOf = (/** @type {Item} */ { id, time }) => `${id} ${time}`;
  return async (/** @type {Item[]} */ items) => {
    const summaries = await fetchSummaries(items.filter((item) => !settled.has(nameOf(item))));
    const fetched = new Map(summaries.map((summary) => [summary.id, summary]));
    return items.flatMap((item) => {
      const summary = settled.get(nameOf(item)) ?? fetched.get(item.id);
      if (!summary || (isOver(summary) && Date.now() - summary.changed > SETTLED_MILLISECONDS))
        settled.set(nameOf(item), summary);
      return summary ? [{ item, summary }] : [];
    });
  };
}

const summariseRooms = remembering(
  (/** @type {import("../room/seat-tokens.js").HeldSeat[]} */ seats) => getRoomSummaries(seats),
  ({ outcome }) => outcome,
);
const summariseTables = remembering(
  (/** @type {{ id: string, time: number, key?: string }[]} */ visits) => getTableSummaries(visits),
  ({ winners }) => winners,
);

/** @returns {Promise<Entry[]>} */
async function rooms() {
  const held = storedSeatTokens();
  const seats = (await summariseRooms(held.filter(({ isRemoved }) => !isRemoved)))
    .map(({ item, summary }) => ({ seatToken: { ...item, seat: summary.tokens.indexOf(item.token) }, room: summary }))
    .filter(({ seatToken }) => seatToken.seat >= 0);
  // A rematch may have been agreed while this person was away.
  for (const { seatToken, room } of seats)
    if (room.rematch) addSeatToken(rematchSeatToken(seatToken, room.rematch, room.seats.length));
  if (storedSeatTokens().length > held.length) return rooms();
  return seats.map(({ seatToken, room }) => seatEntry(room, seatToken, knownGame(room.game)));
}

async function tables() {
  const visits = myTables().flatMap(([id, visit]) => (visit.isRemoved ? [] : [{ id, ...visit }]));
  const summaries = await summariseTables(visits);
  return summaries.map(({ item, summary }) => tableEntry(summary, item.key, knownGame(summary.game)));
}
