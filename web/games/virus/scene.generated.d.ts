// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type Design = { name: string, birth: Array<number>, survival: Array<number>, aggressiveness: number, reproduction: number, ageing: number, lifespan: number,
/**
 * The first age at which a cell breeds, and the last.
 */
breeding: [number, number],
/**
 * Rows of `O` and `.`.
 */
shape: Array<string>, };

/**
 * The field's size and the fight's time limit.
 */
export type Dish = {
/**
 * The cells along a side.
 */
size: number,
/**
 * The time limit.
 */
generations: number, };

/**
 * How a fight ended.
 */
export type Outcome = { seed: number,
/**
 * How long the fight lasted.
 */
generations: number,
/**
 * The cells that each colony was left with.
 */
areas: Array<number>,
/**
 * The last generation in which each colony had any cells.
 */
lasted: Array<number>, };

export type Scene = { dish: Dish,
/**
 * One for each seat that has picked. A secret pick is null.
 */
picks: Array<Design | null>, fights: Array<Outcome>, };
