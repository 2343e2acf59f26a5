// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type Attempt = { text: string,
/**
 * Moves and `@` chance outcomes, as a Record has them.
 */
entries: Array<string>,
/**
 * For any chance that the entries do not settle.
 */
seed: number, };

/**
 * What some random games showed.
 */
export type FirstLook = { seats: Array<string>, trial: Trial, };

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

export type Mistake = {
/**
 * The line from 1, and the columns at which it starts and ends, in UTF-16 units. A missing part has no place.
 */
place: [number, number, number] | null, message: string, help: string | null, };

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

export type Outcome = { title: string, names: Array<OwnName>, mistakes: Array<Mistake>,
/**
 * There is none if the file has mistakes.
 */
game: Replay | null, };

/**
 * A name that the file itself gives.
 */
export type OwnName = { name: string,
/**
 * Such as "a kind of piece".
 */
what: string, line: number, };

export type Refused = {
/**
 * Among the entries that were sent.
 */
index: number, why: string, line: number | null, };

export type Replay = { seats: Array<Name>,
/**
 * The entries that were made. A chance outcome has no seat.
 */
log: Array<[number | null, string]>, frame: Frame,
/**
 * The first move that is not legal, if one is not.
 */
refused: Refused | null,
/**
 * The rules for players, in paragraphs.
 */
rules: Array<string>, };

export type Role = "part" | "step" | "joining" | "value" | "shape" | "colour";

/**
 * What some random games showed.
 */
export type Trial = {
/**
 * How many were played.
 */
games: number,
/**
 * How many each seat won.
 */
wins: Array<number>,
/**
 * How many were drawn.
 */
draws: number,
/**
 * How many were given up unfinished.
 */
unfinished: number,
/**
 * The players' moves in all of them.
 */
moves: number,
/**
 * What looks like a mistake in the rules.
 */
warnings: Array<Warning>, };

/**
 * Something that is allowed, but is unlikely to be meant.
 */
export type Warning = {
/**
 * What sort it is.
 */
kind: WarningKind,
/**
 * What happened, and what to do about it.
 */
message: string,
/**
 * The line of the rule that it concerns, if it concerns one.
 */
line: number | null,
/**
 * A game that shows it, as a Record has its moves. It is empty if that would take over 50 kB.
 */
moves: Array<string>, };

/**
 * The sorts of [`Warning`].
 */
export type WarningKind = "never_ends" | "no_move_and_no_result" | "never_legal" | "never_happens" | "several_cells" | "over_at_once" | "too_slow";

export type Word = { word: string, role: Role,
/**
 * An example, or a definition as the prelude has it.
 */
usage: string, help: string, };
