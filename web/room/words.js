// Text that describes rooms, their clocks and their results.

/** @import { Game } from "../games/page" */
/** @import { Outcome, RoomPlayer, TimeControl } from "../messages.generated" */

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** @type {(names: string[]) => string} */
export const listed = (names) => new Intl.ListFormat("en").format(names);

/** @param {number} seconds */
function span(seconds) {
  const units = { day: DAY, hour: HOUR, minute: MINUTE };
  const [unit, size] = Object.entries(units).find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return new Intl.NumberFormat("en", { style: "unit", unit, unitDisplay: "long" }).format(seconds / size);
}

/** @param {TimeControl | null} clock */
export function clockTerms(clock) {
  if (!clock) return "No clock";
  if (clock.per_turn) return `${span(clock.seconds)} a turn`;
  return `${span(clock.seconds)}${clock.increment > 0 ? ` + ${clock.increment} s a turn` : ""}`;
}

/** @param {number} milliseconds */
export function clockFace(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  /** @type {(size: number, within: number) => number} */
  const count = (size, within) => Math.floor((seconds % within) / size);
  if (seconds >= DAY) return `${Math.floor(seconds / DAY)} d ${count(HOUR, DAY)} h`;
  if (seconds >= HOUR) return `${count(HOUR, DAY)} h ${count(MINUTE, HOUR)} min`;
  return `${count(MINUTE, HOUR)}:${String(count(1, MINUTE)).padStart(2, "0")}`;
}

/** @type {(player: RoomPlayer, game: Game | undefined) => string} */
export function playerName(player, game) {
  if (player.kind !== "bot") return player.kind === "person" ? player.nickname : "Free seat";
  const level = game?.opponents.find(({ bot }) => bot === player.bot);
  return level ? `${level.label} bot` : "Bot";
}

const REASONS = { rules: "", resignation: " by resignation", time: " on time", agreement: " by agreement" };

/**
 * A result, as it is told to the viewer in seat `me`.
 * @param {Outcome} outcome
 * @param {string[]} seats
 * @param {number | null} me
 * @param {Game | undefined} game
 * @param {"present" | "past"} tense
 */
export function verdict({ winners, reason }, seats, me, game, tense = "present") {
  if (reason === "cancelled") return "The game was cancelled";
  if (reason === "length") return "The game grew too long, and is unfinished";
  const [names, how, isPast] = [listed(winners.map((seat) => seats[seat] ?? "")), REASONS[reason], tense === "past"];
  const hasWon = me !== null && winners.includes(me);
  if (isPast && me !== null && !hasWon) return `You lost${seats.length === 2 ? how : ""}`;
  if (winners.length === 0) return `The game ${isPast ? "was" : "is"} lost${how}`;
  if (winners.length === 1)
    return `${hasWon ? (isPast ? "You won" : "You win") : `${names} ${isPast ? "won" : "wins"}`}${how}`;
  if (game?.shares_wins && reason === "rules")
    return isPast ? `${hasWon ? "You" : names} shared the win` : `${names} share the win`;
  return `${isPast ? `${hasWon ? "You" : names} drew` : `${names} draw`}${reason === "agreement" ? how : ""}`;
}

/**
 * The result of a table at which a seat resigned.
 * @type {(seat: number, seats: string[], me: number | null, tense?: "present" | "past") => string}
 */
export const resignation = (seat, seats, me, tense) =>
  seats.length === 2
    ? verdict({ winners: [1 - seat], reason: "resignation" }, seats, me, undefined, tense)
    : `${seat === me ? "You" : seats[seat]} resigned`;

/**
 * Describes a game's status to the viewer in seat `me`.
 * @param {{ seats: string[], players: RoomPlayer[], retired: number[], knocked_out: number[],
 *   outcome: Outcome | null }} room
 * @param {number | null} toMove
 * @param {number | null} me
 * @param {Game | undefined} game
 */
export function standing({ seats, players, retired, knocked_out, outcome }, toMove, me, game) {
  if (outcome) return verdict(outcome, seats, me, game);
  if (toMove === null) return "";
  const out = me !== null && [...retired, ...knocked_out].includes(me) ? "You are out. " : "";
  const kind = retired.includes(toMove) ? "bot" : players[toMove]?.kind;
  if (kind === "free") return `${out}Waiting for someone to play ${seats[toMove]}`;
  if (kind === "bot") return `${out}${seats[toMove]} is thinking…`;
  return toMove === me ? "Your move" : `${out}${seats[toMove]} to move`;
}
