// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type Colour = "R" | "G" | "B";

/**
 * A step, and the seat that takes it.
 */
export type PlayerStep = { seat: number, step: Step, };

export type Puzzle = {
/**
 * The game's options, which hold the position and any goal.
 */
options: { [key in string]: string },
/**
 * The fewest deactivations that solve it. For `enlarge`, the most cells that Black can end with.
 */
best: number, answer: string,
/**
 * For `enlarge`: the moves that follow from claiming each free cell.
 */
outcomes: { [key in string]: string }, };

export type Round = {
/**
 * The round's number, from 1.
 */
number: number,
/**
 * The number of steps so far in this round.
 */
steps: number,
/**
 * The ticks left in this round, unless it is open (has no fixed length).
 */
ticks_left: number | null,
/**
 * What ends an open round.
 */
until: string | null,
/**
 * The position has occurred twice, and a third time will end the round.
 */
repeated: boolean, };

export type Scene = { width: number, height: number, surface: Surface, step: Step,
/**
 * The current round, in a game with ticks or a schedule. The classic game has none.
 */
round: Round | null,
/**
 * This step and those after it, as far as they can be foreseen. One with no legal move will be skipped.
 */
ahead: Array<PlayerStep>,
/**
 * By name, in reading order. Empty before the deal.
 */
cells: { [key in string]: SceneCell },
/**
 * For each cell that the mover could deactivate next, what each colour would capture, if anything.
 */
captures: { [key in string]: { [key in Colour]?: Array<string> } }, };

export type SceneCell = { owner: number | null, colour: Colour, active: boolean, };

/**
 * What happens next.
 */
export type Step = "control" | "activate" | "deactivate" | "deal" | "over";

export type Surface = "flat" | "wrap" | "hex" | "hexagon" | "rhombus";
