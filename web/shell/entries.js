// Describes tables and rooms for a list.

import { deleteRoom, deleteTable } from "../api.js";
import { describeOptions } from "../parts/option-words.js";
import { hostToken } from "../parts/person.js";
import { addressOf, saveSeatToken } from "../room/seat-tokens.js";
import { clockTerms, listed, playerName, resignation, standing, verdict } from "../room/words.js";
import { forgetTable, noteTable } from "../table/my-tables.js";

/** @import { Entry } from "../apps/page" */
/** @import { Game } from "../games/page" */
/** @import { RoomSummary, SeatToken, TableSummary } from "../messages.generated" */

const OFFERS = { draw: "A draw is offered", takeback: "A take-back is asked", rematch: "A rematch is offered" };

/** The name of a well-known variant, or else the options. @type {(options: Record<string, string>, game?: Game) => string[]} */
function variantOf(options, game) {
  const given = Object.entries(options);
  const isThis = (/** @type {Record<string, string>} */ known) =>
    Object.keys(known).length === given.length && given.every(([name, value]) => known[name] === value);
  const [name] = Object.entries(game?.variants ?? {}).find(([, known]) => isThis(known)) ?? [];
  return name ? [name] : describeOptions(options, game?.options);
}

/** A room as somebody who has no seat in it sees it. @type {(room: RoomSummary, game?: Game, me?: number) => Entry} */
export function roomEntry(room, game, me) {
  const { id, players, options, name, clock } = room;
  const others = players.filter(({ kind }, seat) => kind !== "free" && seat !== me);
  const free = room.seats.filter((_, seat) => players[seat]?.kind === "free");
  return {
    href: `/room/${id}`,
    title: room.title ?? game?.title ?? room.game,
    company: others.length > 0 ? `with ${listed(others.map((player) => playerName(player, game)))}` : "",
    state: `${listed(free)} ${free.length > 1 ? "are" : "is"} free`,
    terms: [name ? `“${name}”` : "", ...variantOf(options, game), clock ? clockTerms(clock) : ""],
    time: room.changed,
    delete: hostToken() ? () => deleteRoom(id, hostToken()) : undefined,
  };
}

/** @type {(room: RoomSummary, seatToken: SeatToken, game?: Game) => Entry} */
export function seatEntry(room, seatToken, game) {
  const { offer, outcome, seats, to_move } = room;
  const { seat } = seatToken;
  const entry = roomEntry(room, game, seat);
  const isAsked = offer?.waiting.includes(seat) ?? false;
  const state = outcome ? verdict(outcome, seats, seat, game, "past") : standing(room, to_move, seat, game);
  return {
    ...entry,
    href: addressOf(seatToken),
    state: offer && isAsked ? (outcome ? `${state}. ${OFFERS[offer.kind]}` : OFFERS[offer.kind]) : state,
    terms: [`Online, as ${seats[seat]}`, ...entry.terms],
    isWaiting: isAsked || (to_move === seat && !room.retired.includes(seat)),
    isOver: outcome !== null,
    setRemoved: (isRemoved) => saveSeatToken(seatToken, isRemoved),
  };
}

/** @type {(table: TableSummary, key: string | undefined, game?: Game) => Entry} */
export function tableEntry(table, key, game) {
  const { id, seats, players, winners, resigned, to_move } = table;
  const isMine = key !== undefined || !table.has_owner;
  const people = seats.flatMap((_, seat) => (players[seat] ? [] : [seat]));
  const me = isMine && people.length === 1 ? (people[0] ?? null) : null;
  const bots = [...new Set(players.flatMap((bot) => (bot ? [playerName({ kind: "bot", bot }, game)] : [])))];
  const turn = to_move === me ? "Your move" : `${seats[to_move ?? 0]} to move`;
  const state = me !== null && table.knocked_out.includes(me) ? "You are out" : turn;
  const result = winners && verdict({ winners, reason: "rules" }, seats, me, game, "past");
  const where = me !== null && seats.length > 1 ? `As ${seats[me]}` : people.length > 1 ? "At one screen" : "";
  const scores = seats.map((seat, index) => `${seat} ${table.scores[index]}`);
  const score = seats.length > 1 && table.scores.some(Boolean) ? scores.join(", ") : "";
  const deleteIt = () => deleteTable(id, key ?? hostToken()).then(() => forgetTable(id));
  return {
    href: `/play/${id}`,
    title: table.title ?? game?.title ?? table.game,
    company: bots.length > 0 ? `with ${listed(bots)}` : "",
    state: resigned === null ? (result ?? state) : resignation(resigned, seats, me, "past"),
    terms: [
      table.is_what_if ? "What-if" : "",
      isMine ? where : "Somebody else's",
      ...variantOf(table.options, game),
      score,
    ],
    time: table.changed,
    isOver: winners !== null,
    setRemoved: (isRemoved) => noteTable(id, { isRemoved }),
    delete: isMine || hostToken() ? deleteIt : undefined,
  };
}
