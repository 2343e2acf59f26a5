// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type Appraisal = {
/**
 * Each trait's name and price.
 */
prices: Array<[string, number]>, price: number,
/**
 * Why the design is invalid, or null if it is valid.
 */
fault: string | null, forms: Encodings | null, };

export type Championship = {
/**
 * The version of the fight's rules.
 */
version: number, dish: Dish, seed: number, entrants: Array<Entrant>, qualifiers: Array<Pool>, groups: Array<Pool>, knockout: Array<Meeting>, champion: number, };

export type ChampionshipRequest = { viruses: Array<Design>,
/**
 * Mutants of `viruses` are added until there are this many entrants.
 */
at_least: number, dish?: Dish, seed?: number, };

export type ChampionshipSummary = { id: string,
/**
 * Milliseconds since 1970.
 */
time: number, entrants: number, champion: string, };

export type Design = { name: string, birth: Array<number>, survival: Array<number>, aggressiveness: number, reproduction: number, ageing: number, lifespan: number,
/**
 * The first age at which a cell breeds, and the last.
 */
breeding: [number, number],
/**
 * Rows of `O` and `.`.
 */
shape: Array<string>, };

export type DesignerConfig = { budget: number,
/**
 * Indexed by the number of neighbours.
 */
birth_prices: [number, number, number, number, number, number, number, number, number], survival_prices: [number, number, number, number, number, number, number, number, number], dish: Dish, };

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

export type Encodings = {
/**
 * The virus as one word, which is also its move.
 */
word: string, file: string,
/**
 * The URL fragment, including the `#`.
 */
link: string, };

export type Entrant = { design: Design,
/**
 * The results of all its fights.
 */
record: FightRecord, };

export type Fight = {
/**
 * By seat.
 */
viruses: Array<number>, outcome: Outcome, };

export type FightRecord = { won: number, drawn: number, lost: number, };

/**
 * The header of one chunk of a film. The frames follow it, with two cells per byte, the first in the low four bits.
 * A cell is 0 if it is empty. Otherwise it is three times its owner's seat, plus 1 if it is too young to breed, 2 if
 * it can breed, or 3 if it is too old.
 */
export type FilmChunk = {
/**
 * The number of frames in a full chunk.
 */
length: number, outcome: Outcome,
/**
 * Each seat's area in every generation of the fight. Only the first chunk has them.
 */
areas: Array<Array<number>>, };

export type FilmRequest = {
/**
 * The viruses, by seat. A single virus grows alone, as a test.
 */
viruses: Array<Design>, dish: Dish, seed: number,
/**
 * Which chunk of the film, from 0.
 */
reel: number, };

export type ListedVirus = { design: Design,
/**
 * The virus as one word, which is also its move.
 */
word: string,
/**
 * The description of a ready-made virus. It is null for a saved one.
 */
about: string | null, record: FightRecord, titles: number, };

export type Meeting = { stage: string,
/**
 * In the knockout, the first virus advances if the match is tied.
 */
viruses: Array<number>,
/**
 * The number of fights that each virus won.
 */
wins: Array<number>, fights: Array<Fight>, };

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

export type Pool = { name: string,
/**
 * The best first.
 */
table: Array<Standing>, meetings: Array<Meeting>, };

export type Standing = { virus: number,
/**
 * Counts fights in a qualifier, and matches in a group.
 */
record: FightRecord, points: number,
/**
 * The sum of its final areas.
 */
area: number, goes_on: boolean, };
