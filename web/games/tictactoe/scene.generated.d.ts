// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type Scene = {
/**
 * `X`, `O`, or `.` for an empty cell.
 */
rows: Array<string>, line: number,
/**
 * The cells of the line that won, if one has.
 */
winning: Array<string>, };
