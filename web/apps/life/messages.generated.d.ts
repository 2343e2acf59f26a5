// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

/**
 * A rectangle of cells.
 */
export type Area = { x: number, y: number, width: number, height: number, };

export type Brood = { children: number,
/**
 * From 1.
 */
gender: number,
/**
 * Each child's chance to survive, in a hundred.
 */
chance: number, };

/**
 * A binary message is a piece of the file for the next `open` or `paste`. Each command but `look` and `seen` is answered, in order.
 */
export type Command = { "do": "look", area: Area, zoom: number, } | { "do": "seen" } | { "do": "speed", power: number, steps_a_second: number, } | { "do": "run" } | { "do": "pause" } | { "do": "step" } | { "do": "back" } | { "do": "go", generation: string, } | { "do": "restart" } | { "do": "undo" } | { "do": "redo" } | { "do": "draw", cells: Array<[number, number]>, pen: number, continues: boolean, } | { "do": "rule", text: string, } | { "do": "parts", parts: RuleParts, } | { "do": "select", area: Area | null, } | { "do": "select_all" } | { "do": "shift", by: [number, number], continues: boolean, } | { "do": "turn", way: Way, } | { "do": "erase" } | { "do": "soup", size: number, density: number, } | { "do": "shelf", name: string, } | { "do": "open" } | { "do": "paste", at: [number, number], } | { "do": "export", extension: string, } | { "do": "link", is_of_now: boolean, };

/**
 * Who survives when several children land on one cell.
 */
export type Crowding = "one" | "none";

export type Exhibit = { group: string, name: string, about: string, rule: string, };

export type Founders = "scattered" | "three" | "one";

/**
 * Its cells follow, two bits each.
 */
export type GeneticsRun = {
/**
 * The table as a file.
 */
text: string, populations: Array<[number, number, number]>, };

export type GeneticsWanted = { table: Heredity, columns: number, rows: number, seed: number, };

export type Heredity = {
/**
 * For A+A, B+B, C+C, A+B, A+C and B+C, and then for each of A, B and C beside an empty cell.
 */
broods: [Brood, Brood, Brood, Brood, Brood, Brood, Brood, Brood, Brood], crowding: Crowding, start: Founders, };

export type Kin = "plain" | "ages" | "lifespan" | "generations" | "history" | "layers";

export type Kit = { shelf: Array<Exhibit>,
/**
 * Each one's name and string.
 */
rules: Array<[string, string]>,
/**
 * Genetics' presets: each one's name, what it does, and its table.
 */
tables: Array<[string, string, Heredity]>, };

/**
 * Its cells follow, a bit each.
 */
export type LineRun = { number: number, wolfram: number | null, is_ring: boolean, populations: Array<number>, };

export type LineWanted = {
/**
 * A number, or one such as `W30`.
 */
rule: string, columns: number, rows: number,
/**
 * Whether the columns are a ring, as they must be under an odd rule. Otherwise they are the middle of an endless line.
 */
is_ring: boolean,
/**
 * With one, it starts as a ring of random cells.
 */
seed: number | null, };

/**
 * Which of the eight cells around a cell are its neighbours.
 */
export type Neighbourhood = "all" | "adjacent" | "diagonal" | "hexagonal";

/**
 * A text message, or for the last two the heading of a packet.
 */
export type News = { "is": "done", text: string, } | { "is": "refused", error: string, } | { "is": "halted", error: string, } | { "is": "piece" } | { "is": "shot" } & Shot;

export type RuleParts = {
/**
 * For each number of neighbours, whether a cell survives and whether one is born. It is null if more than their number matters.
 */
counts: Array<[boolean, boolean]> | null, neighbourhood: Neighbourhood, kin: Kin,
/**
 * The highest state.
 */
last: number,
/**
 * What follows the colon, or nothing.
 */
surface: string, };

/**
 * Its pixels follow in reading order, `bits` each, from the lowest of each byte. At zoom 0 a pixel is a state, and
 * beyond that it is from 0 for empty to 3 for dense.
 */
export type Shot = { area: Area, zoom: number, bits: number, generation: string, population: string,
/**
 * Generations and their populations.
 */
chart: Array<[number, number]>, bounds: Area | null, surface: Area | null, selection: Area | null, rule: string, parts: RuleParts,
/**
 * Whether the cells that are shown are the dead ones, on a live background.
 */
is_inverted: boolean, comments: Array<string>,
/**
 * The generation that it is on its way to, if that is taking a while.
 */
goal: string | null, is_running: boolean,
/**
 * Whether the visitor has used up its time, and is being made to wait.
 */
is_slowed: boolean, can_go_back: boolean, can_undo: boolean, can_redo: boolean,
/**
 * These go up with each edit, and with each new pattern.
 */
edits: number, openings: number, };

export type Way = "clockwise" | "anticlockwise" | "left_right" | "top_bottom";
