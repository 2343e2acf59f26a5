// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

/**
 * A change to a table.
 */
export type Action = { "action": "play", moves: string, } | { "action": "bot" } | { "action": "undo" } | { "action": "redo" } | { "action": "rewind", to: number, } | { "action": "resign" } | { "action": "players", players: Array<string | null>, };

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
 * What a page knows of its person as it starts, besides the cookie.
 */
export type Arrival = {
/**
 * The key in local storage.
 */
key?: string,
/**
 * The host's token, if the page has it.
 */
host?: string,
/**
 * The page's path and query, if it is willing to leave and come back with its key.
 */
page?: string, };

/**
 * A chat message or, if it has no nickname, the server's notice of an event.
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
title: Name,
/**
 * The position, as people paste it.
 */
text: string,
/**
 * How its files' names end, without the dot.
 */
extension: Name,
/**
 * What its files hold, if that is not the text.
 */
bytes: Array<number> | null, };

/**
 * Why a request was refused.
 */
export type Failure = {
/**
 * The error's location and its cause.
 */
error: string,
/**
 * The cause alone.
 */
cause: string, };

/**
 * What a form knows of an option beyond its name, values and help. None of it changes a game.
 */
export type FormField = {
/**
 * Shown in place of the option's name.
 */
label: Name | null,
/**
 * Shown in place of its help.
 */
caption: Name | null,
/**
 * Its values' names for people.
 */
values: Array<NamedValue>,
/**
 * The options that are cleared when this one is chosen.
 */
replaces: Array<Name>,
/**
 * If there are any, it is offered only while one of these options has a value.
 */
only_with: Array<Name>,
/**
 * For text that is a list of whole numbers.
 */
list: NumberList | null, };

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
 * The number of seats under the default options.
 */
seats: number,
/**
 * Whether it is a rule file.
 */
has_rules: boolean,
/**
 * Its name in commands, addresses and Records: one lower-case word, which may have a `-` in it.
 */
name: Name,
/**
 * Its name for people.
 */
title: Name,
/**
 * Why to play it, in a sentence or two.
 */
summary: Name,
/**
 * Who invented it.
 */
authors: Name,
/**
 * The bots that the app offers, weakest first.
 */
opponents: Array<Opponent>,
/**
 * The bot to use when nobody names one. It has no time budget, so its results repeat.
 */
usual_bot: Name,
/**
 * Its strongest bot, for a study that names none. A `sims` budget is the top one of the study's efforts.
 */
study_bot: Name,
/**
 * The bot behind hints and reviews, without options. It takes a budget, and tells each seat's chances.
 */
analyst: Name | null,
/**
 * Whether several winners have all won. Otherwise they have drawn.
 */
shares_wins: boolean,
/**
 * Whether its scene is that of the rule files, so that their page shows it.
 */
has_common_page: boolean,
/**
 * Whether it has a board, pieces and rules to print.
 */
is_printable: boolean, };

/**
 * The first message on a socket.
 */
export type Hello = {
/**
 * A spectator has none.
 */
token?: string,
/**
 * The number of the last event that the client has received.
 */
after?: number,
/**
 * A spectator's nickname, for the list of who is present.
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
 * The name of a game, an option, a seat or a bot, or a line of help for one. It reads as a `str`.
 *
 * A literal costs no allocation, and text that is read at run time is freed with its game.
 *
 * ```
 * use quadrille_core::Name;
 *
 * assert_eq!(Name::from("Black"), "Black");
 * assert_eq!(Name::from(format!("Player {}", 2)).len(), 8);
 * ```
 */
export type Name = string;

/**
 * One of an option's values, in a player's words.
 */
export type NamedValue = {
/**
 * The value as a Record has it. An empty one stands for the option being unset.
 */
value: Name,
/**
 * Such as `Hexagons`.
 */
label: Name,
/**
 * A sentence to show while it is chosen, or nothing.
 */
caption: Name, };

/**
 * A room to open, with a seat in it for whoever asks.
 */
export type NewRoom = { game: string, options: { [key in string]: OptionValue },
/**
 * For each seat a bot, or `null` for a person. The last one fills any seats that are left.
 */
players: Array<string | null>,
/**
 * The default is the first seat for a person.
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
 * Whole numbers with commas between them, each of which has a box of its own in a form.
 */
export type NumberList = {
/**
 * The least that a number may be.
 */
min: number,
/**
 * The most that a number may be.
 */
max: number,
/**
 * What each number is for, such as `round`.
 */
item: Name, };

export type Offer = { number: number, kind: OfferKind, by: number,
/**
 * The seats that have yet to accept.
 */
waiting: Array<number>,
/**
 * The ply that a takeback would go back to.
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
label: Name,
/**
 * Such as `mcts:sims=100`.
 */
bot: Name, };

/**
 * One option: its name, values, default and a line of help.
 *
 * ```
 * use quadrille_core::game::{OptionSpec, Settings};
 *
 * let specs = [OptionSpec::integer("size", 3..=26, "Cells along each side").default(9)];
 * assert_eq!(Settings::read(&specs, [("Size", "5")])?.get::<u16>("size")?, 5);
 * assert!(Settings::read(&specs, [("size", "27")]).is_err());
 * # Ok::<(), quadrille_core::Error>(())
 * ```
 */
export type OptionSpec = {
/**
 * The key, in lower case.
 */
name: Name,
/**
 * Its value when none is given. Records omit defaults, so a released one never changes.
 */
default: string | null,
/**
 * One line for the user.
 */
help: Name,
/**
 * Whether a form should hide it until asked for more options.
 */
advanced: boolean,
/**
 * How else a form shows it.
 */
form: FormField, } & ({ "type": "integer", min: number, max: number, } | { "type": "number", min: number, max: number, } | { "type": "choice", choices: Array<Name>, } | { "type": "text" });

/**
 * Scripts write numbers as numbers, and forms write them as text.
 */
export type OptionValue = string | number;

export type Outcome = {
/**
 * A draw has several winners.
 */
winners: Array<number>, reason: Reason, };

/**
 * The position that a `PreviewRequest` leads to.
 */
export type Preview = { seats: Array<Name>, frame: Frame,
/**
 * The moves as a Record has them, with shortcuts spelled out.
 */
moves: Array<string>,
/**
 * The rules under these options, in paragraphs, if the game has no page of its own to tell them.
 */
rules: Array<string>, };

/**
 * Moves to try out without storing anything. Chance outcomes come from a fixed seed.
 */
export type PreviewRequest = { game: string, options: { [key in string]: OptionValue }, moves: string, };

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
 * One page of a review.
 */
export type Review = { turns: Array<Verdict>,
/**
 * How many turns the whole game has.
 */
total: number,
/**
 * The ply to ask for next, unless this page is the last.
 */
next: number | null,
/**
 * Whether the first turn's searches were cut short on a busy server. If so, a retry may give other figures.
 */
hurried: boolean, };

export type RoomAction = { "action": "play", version: number, moves: string, } | { "action": "say", text: string, nickname: string | null, } | { "action": "offer", kind: OfferKind, } | { "action": "accept", offer: number, } | { "action": "decline", offer: number, } | { "action": "resign" } | { "action": "rename", nickname: string, } | { "action": "leave" } | { "action": "assign", seat: number, bot: string | null, };

/**
 * A message from the server on a socket.
 */
export type RoomMessage = { "type": "room" } & RoomView | { "type": "presence", seats: Array<number>, spectators: number, nicknames: Array<string>, } | { "type": "done", key: string | null, } | { "type": "refused", key: string | null,
/**
 * The status that the same error would have over HTTP.
 */
status: number,
/**
 * The error's location and its cause.
 */
error: string,
/**
 * The cause alone.
 */
cause: string, } | { "type": "pulse" };

export type RoomPlayer = { "kind": "free" } | { "kind": "person", nickname: string, } | { "kind": "bot", bot: string, };

export type RoomSetup = { id: string, name: string | null, game: string,
/**
 * Only a rule file's is given.
 */
title?: string,
/**
 * The options that were given explicitly, without the defaults.
 */
options: { [key in string]: string }, seats: Array<string>, clock: TimeControl | null, };

/**
 * A room in a list. It is stored as it is, so a new field needs a default.
 */
export type RoomSummary = { players: Array<RoomPlayer>, retired: Array<number>, knocked_out: Array<number>, to_move: number | null, scores: Array<number>, offer: Offer | null, outcome: Outcome | null, rematch: string | null,
/**
 * When anything last happened, in milliseconds since 1970.
 */
changed: number,
/**
 * For each seat, the token that holds it, if the request had that token.
 */
tokens: Array<string | null>, id: string, name: string | null, game: string,
/**
 * Only a rule file's is given.
 */
title?: string,
/**
 * The options that were given explicitly, without the defaults.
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
 * The viewer's seat. A spectator has none.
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
 * The seats that the rules have put out of the game.
 */
knocked_out: Array<number>,
/**
 * Goes up whenever the position changes.
 */
version: number,
/**
 * How many entries of the log are unchanged since event `after`. `log` holds the entries after them.
 */
kept: number, log: Array<LogEntry>, frame: Frame, chat: Array<ChatLine>,
/**
 * The numbers of the remarks that the server's host has deleted.
 */
erased: Array<number>, clocks: Clocks | null, offer: Offer | null,
/**
 * What the viewer could offer now.
 */
can_offer: Array<OfferKind>,
/**
 * If this is set the game is over, whatever the frame says.
 */
outcome: Outcome | null,
/**
 * The next room, in which the same tokens hold the seats.
 */
rematch: string | null, };

/**
 * A position in every format that it can be saved in. A Record that would reveal a secret is left out, except by the
 * `export` route.
 */
export type Saves = { record: string | null,
/**
 * A path on any Quadrille server.
 */
link: string | null, exports: Array<Export>, };

export type SeatRequest = {
/**
 * The default is the first free seat.
 */
seat?: number, nickname?: string, };

/**
 * The token that holds a seat. The server stores only its digest, so it cannot be sent again.
 */
export type SeatToken = { id: string, seat: number, token: string, };

export type Step = { why: string, command: string, };

/**
 * A person's values, or those that have changed since an earlier cursor.
 */
export type Stored = { values: Record<string, unknown>, cursor: string, };

export type StudyHeading = { id: string, title: string, game: string, state: StudyState,
/**
 * In milliseconds since 1970.
 */
began: number, };

/**
 * The size of a study, before it is started.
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
 * Why this combination was picked, if it is among those that differ most.
 */
pick: string | null, };

export type StudyState = "running" | "stopped" | "finished";

export type StudyView = { text: string,
/**
 * What limits a visitor's small study. The host's have none.
 */
limits: string | null, progress: Progress,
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
 * A table in a list. It is stored as it is, so a new field needs a default.
 */
export type TableSummary = { id: string, game: string,
/**
 * Only a rule file's is given.
 */
title?: string,
/**
 * The options that were given. Long ones are cut short.
 */
options: { [key in string]: string }, seats: Array<string>, players: Array<string | null>, to_move: number | null, knocked_out: Array<number>, scores: Array<number>,
/**
 * It is set once the game is over.
 */
winners: Array<number> | null, resigned: number | null, is_what_if: boolean,
/**
 * Whether only its key deletes it. A table from the first release has no key.
 */
has_owner: boolean,
/**
 * When anything last happened, in milliseconds since 1970.
 */
changed: number, };

/**
 * A table, as the people at it may see it.
 */
export type TableView = { id: string,
/**
 * The key that lets its owner delete it. It is sent only once, when the table is made.
 */
key?: string,
/**
 * Goes up with every action.
 */
version: number, game: string,
/**
 * The options that were given.
 */
options: { [key in string]: string }, seats: Array<Name>, players: Array<string | null>,
/**
 * How many entries of the log are unchanged since the previous version. `log` holds the entries after them.
 */
kept: number, log: Array<LogEntry>, frame: Frame,
/**
 * The seats that the rules have put out of the game.
 */
knocked_out: Array<number>, is_what_if: boolean, can_undo: boolean, can_redo: boolean, can_resign: boolean,
/**
 * The seat whose resignation ended the game. The frame then still lists legal moves.
 */
resigned: number | null,
/**
 * Whether it was loaded, or has had an undo, a hint, an export of its secrets, a what-if or a change of player.
 */
assisted: boolean,
/**
 * The time from the first move until now, or until the move that ended the game.
 */
milliseconds: number | null,
/**
 * What a bot said of the turn that it has just played.
 */
remark: string | null, };

/**
 * The time that each person has on the clock.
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
 * The analyst's judgement of one turn: a move, or a seat's consecutive moves in a game that plans them together.
 */
export type Verdict = { seat: number,
/**
 * The plies before and after the turn.
 */
from: number, to: number,
/**
 * Each seat's chance of winning before the turn, from 0 to 1.
 */
before: Array<number>,
/**
 * The same after the turn.
 */
after: Array<number>,
/**
 * How much more chance the seat would have had after `better`.
 */
loss: number,
/**
 * Whether both chances are the proved results of perfect play.
 */
proved: boolean,
/**
 * Empty unless there is a loss.
 */
better: Array<string>, };

export type Welcome = { "type": "known", key: string,
/**
 * Whether the host's token was right.
 */
is_host: boolean,
/**
 * The server's addresses on its networks. Only its own computer is told them.
 */
network: Array<string>, stored: Stored, } | { "type": "elsewhere", address: string, };
