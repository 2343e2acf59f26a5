// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

/**
 * How a game is drawn, apart from what is on its cells.
 */
export type Look = { width: number, height: number, surface: Surface,
/**
 * Whether row 1 is the bottom one.
 */
upwards: boolean, holes: Array<string>, style: Style, wrapped: boolean,
/**
 * The colours of regions, by cell.
 */
tints: { [key in string]: string },
/**
 * The coloured sides of cells, each by the degrees clockwise from the top.
 */
edges: { [key in string]: Array<[number, string]> },
/**
 * Each seat's colour.
 */
seats: Array<string>,
/**
 * The seats that start at the top, and so like the board turned round.
 */
far_seats: Array<number>,
/**
 * Without a `score` line there is none to show.
 */
has_scores: boolean,
/**
 * The counters to show, and whether each is a die.
 */
counters: Array<[string, boolean]>,
/**
 * Pictures for the pieces in hand, and for the words that a move may choose, by their names in lower case.
 */
icons: { [key in string]: Sprite },
/**
 * The directions among those words, each so many columns right and rows down.
 */
ways: { [key in string]: [number, number] }, shapes: { [key in string]: Array<[Paint, string]> }, colours: { [key in string]: Shades }, };

export type MoveKind = { name: string,
/**
 * Its rule, if that is short enough for a prompt.
 */
text: string | null,
/**
 * How many of the legal moves are of this kind.
 */
count: number, };

export type Paint = "body" | "line" | "groove" | "shine";

/**
 * What is on the board and beside it, by the names in the rule file.
 *
 * A game in Rust may give one too, and say so with [`About::with_common_page`](quadrille_core::registry::About).
 *
 * ```
 * let mut scene = quadrille_rules::Scene::squares(3, 3, &["red", "blue"])?;
 * scene.put("b2", "star", 0)?;
 * assert!(scene.picture("A star").contains("<path"));
 * # Ok::<(), quadrille_core::Error>(())
 * ```
 */
export type Scene = {
/**
 * Each cell that has something on it, by name.
 */
cells: { [key in string]: SceneCell },
/**
 * One value for a counter that is shared, and otherwise one for each seat.
 */
counters: { [key in string]: Array<number> }, hands: { [key in string]: Array<number> },
/**
 * The seats that have lost.
 */
out: Array<number>,
/**
 * Why the game is over, and the cells that show it.
 */
ending: string | null, decisive: Array<string>,
/**
 * What the rules warn the player to move of, and the cells that it concerns.
 */
warnings: Array<string>, warned: Array<string>,
/**
 * The turn, and the move in it, each counted from 1.
 */
step: [number, number],
/**
 * The rules of the moves that can be made now, if there are few.
 */
prompt: string | null,
/**
 * The kinds of the legal moves, in their order.
 */
kinds: Array<MoveKind>,
/**
 * The pieces that a move of one cell would add, each so many columns right of that cell and rows down.
 */
placing: Array<[number, number, Sprite]>, look: Look, };

export type SceneCell = { piece?: string | null, owner?: number | null, marks: Array<string>,
/**
 * Those that are not 0.
 */
numbers: { [key in string]: number },
/**
 * How the piece is drawn, and the marks that have shapes, and the colour of any that has none.
 */
sprite?: Sprite | null, signs: Array<Sprite>, tint?: string | null, };

/**
 * A colour for a piece, for a cell, and for what is written on such a piece.
 */
export type Shades = { piece: string, tint: string, ink: string, };

/**
 * A shape and a colour by name, turned clockwise by some degrees.
 */
export type Sprite = { shape: string, colour: string, angle: number, };

/**
 * How a board is drawn.
 */
export type Style = "tiles" | "points" | "standing";

export type Surface = "flat" | "wrap" | "hex" | "hexagon" | "rhombus";
