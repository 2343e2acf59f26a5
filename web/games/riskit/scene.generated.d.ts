// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type BattleReport = { turn: number, from: string, to: string, defender: number | null, won: boolean,
/**
 * The attacker's roll and the defender's. A surrender has none.
 */
rolls: [Roll, Roll] | null, };

export type PlayerSummary = { units: number,
/**
 * For each square that borders the player's, the best expected roll that they can bring on it.
 */
reach: { [key in string]: number },
/**
 * What they did on their last turn, unless they passed.
 */
battle: BattleReport | null, knocked_out_by: number | null, surrendered: boolean, };

export type PossibleAttack = { from: string, to: string,
/**
 * The chance that it wins.
 */
odds: number,
/**
 * Whether the defender would surrender, with no roll.
 */
surrenders: boolean, };

export type Roll = {
/**
 * A digit for each die, highest first.
 */
dice: string, total: string, };

export type Scene = { turn: number, cells: { [key in string]: Square },
/**
 * The attacks open to the mover.
 */
attacks: Array<PossibleAttack>, players: Array<PlayerSummary>, };

export type Square = { owner: number | null, units: number,
/**
 * The stack's expected roll.
 */
expected: number, };
