// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

/**
 * A rectangle of cells.
 */
export type Area = { x: number, y: number, width: number, height: number, };

export type Brood = { children: number,
/**
 * 1, 2 or 3, for A, B or C.
 */
gender: number,
/**
 * Each child's chance of survival, as a percentage.
 */
chance: number, };

export type BuiltinPattern = { group: string, name: string, about: string, rule: string, };

/**
 * The built-in patterns, rules and tables that the pages offer.
 */
export type Catalogue = { shelf: Array<BuiltinPattern>,
/**
 * The name and rule string of each named rule.
 */
rules: Array<[string, string]>,
/**
 * The name, description and table of each Genetics preset.
 */
tables: Array<[string, string, Heredity]>, };

/**
 * A text message from the page. Every command except `look` and `seen` is answered, in order.
 *
 * A binary message is not a command, but a piece of the file for the next `open` or `paste`.
 */
export type Command = { "do": "look", area: Area, zoom: number, } | { "do": "seen" } | { "do": "speed", power: number, steps_a_second: number, } | { "do": "run" } | { "do": "pause" } | { "do": "step" } | { "do": "back" } | { "do": "go", generation: string, } | { "do": "restart" } | { "do": "undo" } | { "do": "redo" } | { "do": "draw", cells: Array<[number, number]>, pen: number, continues: boolean, } | { "do": "rule", text: string, } | { "do": "parts", parts: RuleParts, } | { "do": "select", area: Area | null, } | { "do": "select_all" } | { "do": "shift", by: [number, number], continues: boolean, } | { "do": "turn", way: Transform, } | { "do": "erase" } | { "do": "soup", size: number, density: number, } | { "do": "shelf", name: string, } | { "do": "open" } | { "do": "paste", at: [number, number], } | { "do": "export", extension: string, is_whole?: boolean, } | { "do": "link", is_of_now: boolean, } | { "do": "draft" } | { "do": "count" };

/**
 * Who survives when several children land on one cell.
 */
export type Crowding = "one" | "none";

/**
 * The pattern as the last edit left it.
 */
export type Draft = {
/**
 * A link's fragment, which `open` takes. It is null if the pattern is too large.
 */
text: string | null,
/**
 * Whether the text is short enough for an address.
 */
is_link: boolean, generation: string, population: string, rule: string,
/**
 * As in a snapshot.
 */
source: number, is_edited: boolean, };

export type Drawing = { view_box: string, path: string, };

export type FamilyKind = "plain" | "ages" | "lifespan" | "generations" | "history" | "layers" | "super" | "table" | "larger";

export type Founders = "scattered" | "three" | "one";

export type GeneticsRequest = { table: Heredity, columns: number, rows: number, seed: number, };

/**
 * The heading of the response. The cells follow, two bits each.
 */
export type GeneticsRun = {
/**
 * The table as a file.
 */
text: string, populations: Array<[number, number, number]>, };

export type Heredity = {
/**
 * For A+A, B+B, C+C, A+B, A+C and B+C, and then for each of A, B and C beside an empty cell.
 */
broods: [Brood, Brood, Brood, Brood, Brood, Brood, Brood, Brood, Brood], crowding: Crowding, start: Founders, };

export type LineRequest = {
/**
 * A rule's number, or a Wolfram rule such as `W30`.
 */
rule: string, columns: number, rows: number,
/**
 * Whether the columns form a ring, as they must under an odd rule. Otherwise they are the middle of an endless
 * line.
 */
is_ring: boolean,
/**
 * If there is a seed, the line starts as a ring of random cells.
 */
seed: number | null, };

/**
 * The heading of the response. The cells follow, one bit each.
 */
export type LineRun = { number: number, wolfram: number | null, is_ring: boolean, populations: Array<number>, };

/**
 * Which of the eight cells around a cell are its neighbours.
 */
export type Neighbourhood = "all" | "adjacent" | "diagonal" | "hexagonal";

export type ObjectRow = { code: string, name: string, count: number, drawing: Drawing | null, };

export type Objects = { generation: string,
/**
 * The most common first.
 */
rows: Array<ObjectRow>, kinds: number, total: number,
/**
 * The cells that are in no object.
 */
other_cells: number, };

/**
 * What going back has done to the edits.
 */
export type Rewind = { "kind": "undone", edits: number, rule: string | null, } | { "kind": "kept_rule" };

export type RuleParts = {
/**
 * For each number of neighbours, whether a cell survives and whether one is born. It is null if the rule is
 * non-totalistic, a table, or Larger than Life.
 */
counts: Array<[boolean, boolean]> | null, neighbourhood: Neighbourhood, kin: FamilyKind,
/**
 * The highest state.
 */
last: number,
/**
 * What follows the colon, or nothing.
 */
surface: string, };

/**
 * A message from the server. `piece` and `shot` are the headings of binary packets, and the rest are sent as text.
 */
export type ServerMessage = { "is": "done", text: string, draft?: Draft, objects?: Objects, } | { "is": "refused", error: string, } | { "is": "halted", error: string, } | { "is": "piece" } | { "is": "shot" } & Snapshot;

/**
 * The heading of a snapshot. The pixels follow in reading order, `bits` bits each, starting from the lowest bit of
 * each byte. At zoom 0 a pixel is a state. At any other zoom it is a shade, from 0 for empty to 3 for dense.
 */
export type Snapshot = { area: Area, zoom: number, bits: number, generation: string, population: string,
/**
 * Generations and their populations.
 */
chart: Array<[number, number]>, bounds: Area | null, surface: Area | null, selection: Area | null, rule: string, parts: RuleParts,
/**
 * Each state's name and colour. It is sent only when the rule has changed.
 */
states?: Array<StateLook>,
/**
 * Whether the cells that are shown are the dead ones, on a live background.
 */
is_inverted: boolean, comments: Array<string>,
/**
 * The generation that the session is running towards, if it has not got there yet.
 */
goal: string | null, is_running: boolean,
/**
 * Whether the visitor has used up their processor time, and is being throttled.
 */
is_slowed: boolean, can_go_back: boolean, can_undo: boolean, can_redo: boolean,
/**
 * Counts of the edits and of the patterns opened, by which the page notices each.
 */
edits: number, openings: number,
/**
 * Which of those openings the pattern descends from, and whether it has been edited since.
 */
source: number, is_edited: boolean,
/**
 * It lasts until the next edit.
 */
rewind: Rewind | null, };

/**
 * A state of a rule table or a Super rule, for the studio.
 */
export type StateLook = { name: string | null,
/**
 * As `#rrggbb`. Without one, it has the page's colour for a dead or a live cell.
 */
colour: string | null, };

export type Transform = "clockwise" | "anticlockwise" | "left_right" | "top_bottom";
