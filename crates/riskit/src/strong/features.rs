//! The net's inputs: each player's squares and stacks, in turn order from one seat.

use quadrille_core::game::Seat;
use quadrille_core::search::learning::{INPUTS, Inputs};
use quadrille_core::search::vectorised;

use super::super::engine::{Engine, SEATS, SIDE, Squares, State};

const PLAYER_INPUTS: usize = INPUTS / SEATS;
/// The chance of no zero, by the number of dice. Larger stacks use the last entry.
const NO_ZERO_CHANCES: [f32; 48] = {
    let (mut chances, mut dice) = ([1.0; 48], 1);
    while dice < chances.len() {
        chances[dice] = 0.9 * chances[dice - 1];
        dice += 1;
    }
    chances
};

pub(super) fn of(engine: &Engine, state: &State, seat: Seat) -> Inputs {
    vectorised(
        #[inline(always)]
        || {
            let mut inputs = [0.0; INPUTS];
            let playing =
                (0..SEATS).map(|offset| (seat + offset) % SEATS).filter(|&other| !state.owned[other].is_empty());
            for (side, other) in inputs.as_chunks_mut().0.iter_mut().zip(playing) {
                *side = player(engine, state, other, seat);
            }
            inputs
        },
    )
}

/// The inputs for one player who is still in the game, as `viewer` sees them.
#[inline(always)]
fn player(engine: &Engine, state: &State, seat: Seat, viewer: Seat) -> [f32; PLAYER_INPUTS] {
    let (own, held) = (state.owned[seat], state.owned.iter().fold(Squares::EMPTY, |all, &own| all | own));
    let (foes, neutral) = (held - own, Squares::FULL - held);
    let (front, frontier) = (own & beside(foes), own & beside(neutral));
    // A large stack is nearly sure to roll a zero, so its units are easily lost and of little use.
    let (mut at_risk, mut max_at_risk, mut front_strength, mut best_attack, mut best_expansion) =
        (0.0, 0.0_f32, 0.0, 0.0_f32, 0.0_f32);
    let mut exposed = 0.0;
    for cell in front | frontier {
        let (units, no_zero) =
            (state.stack(cell) as f32, NO_ZERO_CHANCES[(state.stack(cell) as usize).min(NO_ZERO_CHANCES.len() - 1)]);
        let roll = units * no_zero / 3.5;
        if front.contains(cell) {
            (exposed, at_risk, front_strength) =
                (exposed + units, at_risk + units * (1.0 - no_zero), front_strength + roll);
            (max_at_risk, best_attack) = (max_at_risk.max(units * (1.0 - no_zero)), best_attack.max(roll));
        } else {
            best_expansion = best_expansion.max(roll);
        }
    }
    // By their next turn, everybody but the mover will have grown.
    let total = |seat: Seat| {
        (state.totals[seat] + if seat == state.mover { 0 } else { engine.growth * state.owned[seat].len() }) as f32
    };
    let rivals = (0..SEATS).filter(|&other| other != seat && !state.owned[other].is_empty());
    let (mut threat, mut opportunity) = (0.0_f32, 0.0_f32);
    for other in rivals.filter(|&other| engine.surrender > 0.0 && front.meets(beside(state.owned[other]))) {
        let pressure = |strong, weak: Seat| total(strong) / (engine.surrender as f32 * state.totals[weak] as f32);
        (threat, opportunity) = (threat.max(pressure(other, seat)), opportunity.max(pressure(seat, other)));
    }
    let (units, all_units) = (state.totals[seat] as f32, state.totals.iter().sum::<u32>() as f32);
    let count = |squares: Squares| squares.len() as f32;
    [
        1.0,
        f32::from(seat == state.mover),
        count(own) / 12.0,
        3.0 * count(own) / count(held),
        3.0 * total(seat) / all_units,
        units.sqrt().sqrt() / 3.0,
        count(front) / 6.0,
        count(own - front) / 10.0,
        count(beside(own) & neutral) / 8.0,
        count(front & beside(state.owned[viewer] - own)) / 4.0,
        exposed / units,
        2.0 * at_risk / units,
        3.0 * max_at_risk / units,
        front_strength / (count(front) + 1.0),
        best_attack,
        best_expansion,
        threat.min(1.2),
        f32::from(threat > 1.0),
        opportunity.min(1.2),
        f32::from(opportunity > 1.0),
    ]
}

#[inline(always)]
fn beside(squares: Squares) -> Squares {
    const NOT_FIRST_COLUMN: u64 = 0xFEFE_FEFE_FEFE_FEFE;
    let word = squares.word();
    Squares::from_word(word << SIDE | word >> SIDE | word << 1 & NOT_FIRST_COLUMN | (word & NOT_FIRST_COLUMN) >> 1)
}
