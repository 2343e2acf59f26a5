//! The first cell and the swap rule, by rule of thumb: the nearer the centre, the better.
//!
//! In rounds a first cell's worth shows too late for a search to see. Left to itself, a search opens wherever its
//! last depth happens to point, in every game alike, and the results then swing from one budget to the next.

use quadrille_core::game::{Random, Rng};
use quadrille_core::grid::{Bits, Surface};

use super::engine::{Engine, State};
use super::notation::Move;
use super::order::{Extra, Step};

/// The first cells that are worth more than a free choice of the rest.
fn worth_a_swap<const N: usize>(engine: &Engine<N>) -> Bits<N> {
    engine.inland[if engine.is_classic() { 0 } else { 2 }]
}

/// Whether White may swap, and should.
pub(super) fn swaps<const N: usize>(engine: &Engine<N>, state: &State<N>, rng: &mut Rng) -> bool {
    let holds_one = |seat| !(*state.field.owned_by(seat) & worth_a_swap(engine)).is_empty();
    // Where the edges wrap, every cell is like every other.
    state.may_swap()
        && if engine.shape.surface == Surface::Wrap { rng.below(2) == 0 } else { holds_one(0) && !holds_one(1) }
}

/// One of the most central cells, if the mover has none yet and no colony has formed.
///
/// Under the swap rule Black keeps out of those that White would swap for.
pub(super) fn first_cell<const N: usize>(engine: &Engine<N>, state: &State<N>, rng: &mut Rng) -> Option<Move> {
    let is_scattered = |seat| {
        let owned = *state.field.owned_by(seat);
        (engine.lattice.touching(owned).0 & owned).is_empty()
    };
    let is_first =
        state.step == Step::Control && state.clock.round == 0 && state.field.owned_by(state.mover).is_empty();
    if !(is_first && (0..engine.players).all(is_scattered)) {
        return None;
    }
    let mut moves = Vec::new();
    engine.list_moves(state, &mut moves);
    let fears_a_swap = state.extra == Some(Extra::Swap) && state.mover == 0;
    // With more than two, the very centre is everybody's neighbour, so any cell that is halfway in will do.
    let deep_enough = if engine.players > 2 { (engine.shape.board.width() - 1) / 4 } else { u16::MAX };
    let merit = |mv: &Move| match *mv {
        Move::Control(cell) => {
            Some((!(fears_a_swap && worth_a_swap(engine).contains(cell)), engine.shape.depth(cell).min(deep_enough)))
        }
        _ => None,
    };
    let best = moves.iter().filter_map(merit).max()?;
    moves.retain(|mv| merit(mv) == Some(best));
    Some(moves[rng.below(moves.len())])
}
