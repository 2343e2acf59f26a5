//! The first cell and the swap rule, by rule of thumb: the nearer the centre, the better.
//!
//! A first cell's value shows too late for `chain` to see.

use quadrille_core::game::{Random, Rng};
use quadrille_core::grid::{Bits, Surface};

use super::super::engine::{Engine, State};
use super::super::notation::Move;
use super::super::order::{Extra, Step};

/// The cells that are worth swapping for, if Black opens on one.
fn worth_a_swap<const N: usize>(engine: &Engine<N>) -> Bits<N> {
    engine.interior[if engine.is_classic() { 0 } else { 2 }]
}

/// Whether White may swap, and should.
pub(super) fn swaps<const N: usize>(engine: &Engine<N>, state: &State<N>, rng: &mut Rng) -> bool {
    let holds_one = |seat| !(*state.field.owned_by(seat) & worth_a_swap(engine)).is_empty();
    // Where the edges wrap, every cell is like every other.
    state.may_swap()
        && if engine.shape.surface == Surface::Wrap { rng.below(2) == 0 } else { holds_one(0) && !holds_one(1) }
}

/// Picks one of the most central cells, if this is the mover's first control move and nobody owns two adjacent cells.
///
/// Under the swap rule, Black avoids the cells that White would swap for.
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
    let may_be_swapped = state.extra == Some(Extra::Swap) && state.mover == 0;
    let merit = |mv: &Move| match *mv {
        Move::Control(cell) => {
            Some((!(may_be_swapped && worth_a_swap(engine).contains(cell)), engine.shape.depth(cell)))
        }
        _ => None,
    };
    let best = moves.iter().filter_map(merit).max()?;
    moves.retain(|mv| merit(mv) == Some(best));
    Some(moves[rng.below(moves.len())])
}
