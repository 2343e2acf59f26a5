// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type Appraisal = {
/**
 * Each trait's.
 */
prices: Array<[string, number]>, price: number,
/**
 * Why it may not fight, if it may not.
 */
fault: string | null, forms: Forms | null, };

export type Championship = {
/**
 * Of the fight's rules.
 */
version: number, dish: Dish, seed: number, entrants: Array<Entrant>, qualifiers: Array<Pool>, groups: Array<Pool>, knockout: Array<Meeting>, champion: number, };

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
 * Where a fight takes place, and for how long.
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

export type Entrant = { design: Design,
/**
 * Of its fights.
 */
record: FightRecord, };

export type Entries = { viruses: Array<Design>,
/**
 * Mutants of them make the field up to this many.
 */
at_least: number, dish?: Dish, seed?: number, };

export type Fight = {
/**
 * By seat.
 */
viruses: Array<number>, outcome: Outcome, };

export type FightRecord = { won: number, drawn: number, lost: number, };

export type Forms = {
/**
 * As a move.
 */
word: string, file: string,
/**
 * From its `#`.
 */
link: string, };

export type Held = { id: string,
/**
 * Milliseconds since 1970.
 */
time: number, entrants: number, champion: string, };

export type Kit = { budget: number,
/**
 * By the number of neighbours.
 */
birth_prices: [number, number, number, number, number, number, number, number, number], survival_prices: [number, number, number, number, number, number, number, number, number], dish: Dish, };

export type Meeting = { stage: string,
/**
 * In the knockout, the first goes on if they stay level.
 */
viruses: Array<number>,
/**
 * The fights that each won.
 */
wins: Array<number>, fights: Array<Fight>, };

/**
 * How a fight ended.
 */
export type Outcome = { seed: number,
/**
 * How long it lasted.
 */
generations: number,
/**
 * The cells that each colony was left with.
 */
areas: Array<number>,
/**
 * The last generation in which each had any.
 */
lasted: Array<number>, };

export type Pool = { name: string,
/**
 * The best first.
 */
table: Array<Standing>, meetings: Array<Meeting>, };

/**
 * Its frames follow, with two places in a byte, the first in the low half. A place is 0 if it is empty, and otherwise
 * three times its seat plus 1 if it is too young to breed, 2 if it breeds, and 3 if it is too old.
 */
export type Reel = {
/**
 * How many frames a full reel has.
 */
length: number, outcome: Outcome,
/**
 * Each seat's area in every generation of the fight. Only the first reel has them.
 */
areas: Array<Array<number>>, };

export type Specimen = { design: Design,
/**
 * As a move.
 */
word: string,
/**
 * How a ready-made one fights. An owner's has none.
 */
about: string | null, record: FightRecord, titles: number, };

export type Standing = { virus: number,
/**
 * Of its fights in a qualifier, and of its matches in a group.
 */
record: FightRecord, points: number,
/**
 * All the cells that its fights left it with.
 */
area: number, goes_on: boolean, };

export type Wanted = {
/**
 * By seat. One alone is a test.
 */
viruses: Array<Design>, dish: Dish, seed: number,
/**
 * Which reel, from 0.
 */
reel: number, };
