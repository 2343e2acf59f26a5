// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type Hint = { safe: Array<string>, mines: Array<string>,
/**
 * The cell to try when none is certain.
 */
guess: string | null,
/**
 * The numbers that the reasoning rests on.
 */
because: Array<string>,
/**
 * Each cell's chance of a mine, in reading order. Only a certainty is 0 or 1.
 */
chances: Array<number>,
/**
 * False if the position was too complex to take every number into account.
 */
exact: boolean, };

export type Scene = { surface: Surface, start: Start,
/**
 * A digit is open, `.` is covered and `F` is flagged. After a loss `*` is a mine, `@` is one
 * that went off, and `X` is a wrong flag.
 */
rows: Array<string>, mines: number,
/**
 * The number of mines minus the number of flags.
 */
mines_left: number,
/**
 * The numbers that can be chorded.
 */
chords: Array<string>, };

/**
 * What is promised of the first cell that is opened.
 */
export type Start = "open" | "safe" | "no-guess" | "blind";

export type Surface = "flat" | "wrap" | "hex" | "hexagon" | "rhombus";
