// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type Colour = "R" | "G" | "B";

export type Puzzle = {
/**
 * The game's options, which hold the position and any goal.
 */
options: { [key in string]: string },
/**
 * The fewest deactivations; or, to enlarge, the most cells.
 */
best: number, answer: string,
/**
 * To enlarge: the moves that follow from claiming each free cell.
 */
outcomes: { [key in string]: string }, };

export type Round = {
/**
 * From 1.
 */
number: number,
/**
 * Its steps that have gone by.
 */
steps: number,
/**
 * Unless the round is open.
 */
ticks_left: number | null,
/**
 * What ends an open round.
 */
until: string | null,
/**
 * The position stands for the second time, and a third will end the round.
 */
repeated: boolean, };

export type Scene = { width: number, height: number, surface: Surface, step: Step,
/**
 * In rounds or by a schedule; a classic game has none.
 */
round: Round | null,
/**
 * This step and those after it, as far as they can be foreseen. One with no legal move will be skipped.
 */
ahead: Array<Slot>,
/**
 * By name, in reading order. Empty before the deal.
 */
cells: { [key in string]: SceneCell },
/**
 * For each cell that the mover could turn next, what each colour would capture, if anything.
 */
captures: { [key in string]: { [key in Colour]?: Array<string> } }, };

export type SceneCell = { owner: number | null, colour: Colour, active: boolean, };

/**
 * One player's step.
 */
export type Slot = { seat: number, step: Step, };

/**
 * What happens next.
 */
export type Step = "control" | "activate" | "deactivate" | "deal" | "over";

export type Surface = "flat" | "wrap" | "hex" | "hexagon";
