// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

/**
 * A change to a table.
 */
export type Action = { "action": "play", moves: string, } | { "action": "bot" } | { "action": "undo" } | { "action": "redo" } | { "action": "rewind", to: number, } | { "action": "players", players: Array<string | null>, };

/**
 * A hint.
 */
export type Advice = {
/**
 * What to do and why, in a sentence or two.
 */
text: string,
/**
 * Whatever the game's page needs to show it on the board.
 */
detail: unknown, };

/**
 * Something said, or, with no nickname, a note of something done.
 */
export type ChatLine = { number: number,
/**
 * Milliseconds since 1970.
 */
time: number, seat: number | null, nickname: string | null, text: string, };

export type Clocks = {
/**
 * What each seat had left when this was sent.
 */
milliseconds: Array<number>, running: number | null, };

/**
 * A position in some other program's format.
 */
export type Export = {
/**
 * What to call the format in a menu.
 */
title: string,
/**
 * The position, as people paste it.
 */
text: string,
/**
 * How its files' names end, without the dot.
 */
extension: string,
/**
 * What its files hold, if that is not the text.
 */
bytes: Array<number> | null, };

/**
 * Why a request was refused.
 */
export type Failure = {
/**
 * The place and the cause.
 */
error: string,
/**
 * The cause alone.
 */
cause: string, };

/**
 * All that one viewer is told about a position.
 */
export type Frame = {
/**
 * Whether the game has ended.
 */
over: boolean,
/**
 * The seat to move.
 */
to_move: number | null,
/**
 * That seat's moves, if the viewer may know them.
 */
legal: Array<string>,
/**
 * Each seat's score.
 */
scores: Array<number>,
/**
 * Who won. Several share a draw.
 */
winners: Array<number>,
/**
 * The game's own [`Scene`](crate::game::Game::Scene).
 */
scene: unknown, };

/**
 * A game that can be played here.
 */
export type GameInfo = { options: Array<OptionSpec>,
/**
 * How many play, under the default options.
 */
seats: number,
/**
 * Its name in commands, addresses and Records: one lower-case word.
 */
name: string,
/**
 * Its name for people.
 */
title: string,
/**
 * Why to play it, in a sentence or two.
 */
summary: string,
/**
 * Who invented it.
 */
authors: string,
/**
 * The bots that the app offers, weakest first.
 */
opponents: Array<Opponent>,
/**
 * The bot to use when nobody names one. It has no time budget, so its results repeat.
 */
usual_bot: string,
/**
 * Its strongest bot, for a study that names none. A `sims` budget is the top one of the study's efforts.
 */
study_bot: string,
/**
 * The bot behind hints and reviews, without options. It takes a budget, and tells each seat's chances.
 */
analyst: string | null, };

/**
 * The first message on a socket.
 */
export type Hello = {
/**
 * A spectator has none.
 */
token?: string,
/**
 * The last event that the client has heard of.
 */
after?: number,
/**
 * A spectator's, for the list of who is here.
 */
nickname?: string, };

/**
 * What the game's analyst would play.
 */
export type Hint = { moves: Array<string>,
/**
 * Each seat's chance of winning after them, from 0 to 1.
 */
chances: Array<number>, };

/**
 * A move, or a chance outcome if it has no seat. A secret one has no text.
 */
export type LogEntry = { seat: number | null, text: string | null, };

/**
 * A room to open, with a seat in it for whoever asks.
 */
export type NewRoom = { game: string, options: { [key in string]: OptionValue },
/**
 * For each seat a bot, or `null` for a person. The last one fills any seats that are left.
 */
players: Array<string | null>,
/**
 * Without it, the first that is for a person.
 */
seat?: number, nickname?: string,
/**
 * A name by which others can find the room.
 */
name?: string,
/**
 * Whether to show it among the open rooms.
 */
listed?: boolean, clock?: TimeControl, };

/**
 * A game to start.
 */
export type NewTable = { game: string, options: { [key in string]: OptionValue },
/**
 * For each seat a bot, or `null` for a person. The last one fills any seats that are left.
 */
players: Array<string | null>, };

/**
 * A message from the server on a socket.
 */
export type News = { "type": "room" } & RoomView | { "type": "presence", seats: Array<number>, spectators: number, nicknames: Array<string>, } | { "type": "done", key: string | null, } | { "type": "refused", key: string | null,
/**
 * The one that HTTP would give.
 */
status: number,
/**
 * The place and the cause.
 */
error: string,
/**
 * The cause alone.
 */
cause: string, } | { "type": "pulse" };

export type Offer = { number: number, kind: OfferKind, by: number,
/**
 * The seats that have yet to accept.
 */
waiting: Array<number>,
/**
 * The place in the log that a takeback would go back to.
 */
to: number | null, };

export type OfferKind = "draw" | "takeback" | "rematch";

/**
 * A bot under a name that means something to a player.
 */
export type Opponent = {
/**
 * Such as `Easy`.
 */
label: string,
/**
 * Such as `mcts:sims=100`.
 */
bot: string, };

/**
 * One option: its name, values, default and a line of help.
 *
 * ```
 * use quadrille::game::{OptionSpec, Settings};
 *
 * let specs = [OptionSpec::integer("size", 3..=26, "Cells along each side").default(9)];
 * assert_eq!(Settings::read(&specs, [("Size", "5")])?.get::<u16>("size")?, 5);
 * assert!(Settings::read(&specs, [("size", "27")]).is_err());
 * # Ok::<(), quadrille::Error>(())
 * ```
 */
export type OptionSpec = {
/**
 * The key, in lower case.
 */
name: string,
/**
 * Its value when none is given. Records omit defaults, so a released one never changes.
 */
default: string | null,
/**
 * One line for the user.
 */
help: string,
/**
 * Whether a form should tuck it away.
 */
advanced: boolean, } & ({ "type": "integer", min: number, max: number, } | { "type": "number", min: number, max: number, } | { "type": "choice", choices: Array<string>, } | { "type": "text" });

/**
 * Scripts write numbers as numbers, and forms write them as text.
 */
export type OptionValue = string | number;

export type Outcome = {
/**
 * Several share a draw.
 */
winners: Array<number>, reason: Reason, };

/**
 * Where a trial leads.
 */
export type Preview = { seats: Array<string>, frame: Frame,
/**
 * The moves as a Record has them, with shortcuts spelled out.
 */
moves: Array<string>, };

/**
 * How far a run has got.
 */
export type Progress = { done: number,
/**
 * It is a forecast, if the study stops once it is precise enough.
 */
planned: number, seconds_left: number | null, };

export type Reason = "rules" | "resignation" | "time" | "agreement" | "cancelled" | "length";

/**
 * A stretch of a review.
 */
export type Review = { turns: Array<Verdict>,
/**
 * How many turns the whole game has.
 */
total: number,
/**
 * The place to ask for next, unless this was the end.
 */
next: number | null,
/**
 * Whether the server was too busy to finish the first turn's searches, so that asking again may give other figures.
 */
hurried: boolean, };

export type RoomAction = { "action": "play", version: number, moves: string, } | { "action": "say", text: string, nickname: string | null, } | { "action": "offer", kind: OfferKind, } | { "action": "accept", offer: number, } | { "action": "decline", offer: number, } | { "action": "resign" } | { "action": "rename", nickname: string, } | { "action": "leave" } | { "action": "assign", seat: number, bot: string | null, };

export type RoomPlayer = { "kind": "free" } | { "kind": "person", nickname: string, } | { "kind": "bot", bot: string, };

export type RoomSetup = { id: string, name: string | null, game: string,
/**
 * Those that were given.
 */
options: { [key in string]: string }, seats: Array<string>, clock: TimeControl | null, };

/**
 * A room in a list. It is stored as it is, so a new field needs a default.
 */
export type RoomSummary = { players: Array<RoomPlayer>, retired: Array<number>, to_move: number | null, scores: Array<number>, outcome: Outcome | null, rematch: string | null,
/**
 * When anything last happened, in milliseconds since 1970.
 */
changed: number, id: string, name: string | null, game: string,
/**
 * Those that were given.
 */
options: { [key in string]: string }, seats: Array<string>, clock: TimeControl | null, };

/**
 * A room as one viewer may see it, with what the events from `after` up to `number` added.
 */
export type RoomView = { after: number, number: number,
/**
 * What never changes. It is sent only when `after` is 0.
 */
setup: RoomSetup | null,
/**
 * The viewer's, unless a spectator.
 */
seat: number | null, host: number, players: Array<RoomPlayer>,
/**
 * The seats that have moved.
 */
started: Array<number>,
/**
 * The seats that have resigned or run out of time. If the game goes on, a bot plays them.
 */
retired: Array<number>,
/**
 * Goes up whenever the position changes.
 */
version: number,
/**
 * How many entries of the log stand from event `after`. `log` follows them.
 */
kept: number, log: Array<LogEntry>, frame: Frame, chat: Array<ChatLine>, clocks: Clocks | null, offer: Offer | null,
/**
 * What the viewer could offer now.
 */
can_offer: Array<OfferKind>,
/**
 * Once there is one the game is over, whatever the frame says.
 */
outcome: Outcome | null,
/**
 * The next room, in which the same tokens hold the seats.
 */
rematch: string | null, };

/**
 * One position in every form that it can leave in. There is no Record while it holds a secret, unless that is asked for.
 */
export type Saves = { record: string | null,
/**
 * A path on any Quadrille server.
 */
link: string | null, exports: Array<Export>, };

export type SeatWanted = {
/**
 * Without it, the first that is free.
 */
seat?: number, nickname?: string, };

export type Step = { why: string, command: string, };

export type StudyHeading = { id: string, title: string, game: string, state: StudyState,
/**
 * In milliseconds since 1970.
 */
began: number, };

/**
 * What a study would play.
 */
export type StudyOutline = { combinations: number, games: number, };

export type StudyRow = { label: string, options: { [key in string]: string }, games: number, verdict: string,
/**
 * Each seat, and its share of the wins.
 */
wins: Array<[string, number]>,
/**
 * One for each measure.
 */
figures: Array<string | null>,
/**
 * What sets it apart, if it is among those that differ most.
 */
pick: string | null, };

export type StudyState = "running" | "stopped" | "finished";

export type StudyView = { text: string, progress: Progress,
/**
 * Why it stopped, if it failed.
 */
error: string | null, findings: Array<string>, next: Array<Step>,
/**
 * Each measure's title and meaning.
 */
measures: Array<[string, string]>,
/**
 * The fairest first.
 */
rows: Array<StudyRow>, id: string, title: string, game: string, state: StudyState,
/**
 * In milliseconds since 1970.
 */
began: number, };

/**
 * A table, as the people at it may see it.
 */
export type TableView = { id: string,
/**
 * Goes up with every action.
 */
version: number, game: string,
/**
 * The options that were given.
 */
options: { [key in string]: string }, seats: Array<string>, players: Array<string | null>,
/**
 * How many entries of the log stand from the version before. `log` follows them.
 */
kept: number, log: Array<LogEntry>, frame: Frame, can_undo: boolean, can_redo: boolean,
/**
 * Whether it was loaded, or has had an undo, a hint, an export of its secrets, a what-if or a change of player.
 */
assisted: boolean,
/**
 * From the first move until now, or until the move that ended it.
 */
milliseconds: number | null,
/**
 * What a bot said of the turn that it has just played.
 */
remark: string | null, };

/**
 * The right to a seat. The server cannot give the token again.
 */
export type Ticket = { id: string, seat: number, token: string, };

/**
 * Each person's time.
 */
export type TimeControl = { seconds: number,
/**
 * Seconds added after each turn.
 */
increment: number,
/**
 * Whether `seconds` is for each turn, and not for the whole game.
 */
per_turn: boolean, };

/**
 * Moves to try out, with nothing stored. Any chance is always the same.
 */
export type Trial = { game: string, options: { [key in string]: OptionValue }, moves: string, };

/**
 * What the analyst makes of one turn: a move, or all of a seat's moves in a row where they are planned together.
 */
export type Verdict = { seat: number,
/**
 * The places before and after it.
 */
from: number, to: number,
/**
 * Each seat's chance of winning before it, from 0 to 1,
 */
before: Array<number>,
/**
 * and after it.
 */
after: Array<number>,
/**
 * How much more chance the seat would have had after `better`.
 */
loss: number,
/**
 * Empty unless there is a loss.
 */
better: Array<string>, };
