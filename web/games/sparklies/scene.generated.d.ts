// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type Colour = "R" | "G" | "B";

export type Scene = { width: number, height: number, step: Step,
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
 * What happens next.
 */
export type Step = "control" | "activate" | "deactivate" | "deal" | "over";
