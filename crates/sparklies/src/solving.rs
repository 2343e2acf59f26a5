//! What the solver needs: keys that leave out whatever cannot matter, and a guide to the order of moves.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Symmetry};
use quadrille_core::search::solver::Key;

use super::engine::{Engine, State};
use super::field::Field;
use super::order::{Order, RoundLength, Step};
use super::strong;

/// In log odds, since a chain that is still going may gain more.
const ACTIVE_CELL_BONUS: f32 = 0.25;

impl<const N: usize> Engine<N> {
    #[inline]
    pub(super) fn solver_key(&self, state: &State<N>, field: &Field<N>) -> Key {
        let first = match (&self.order, state.extra) {
            (Order::Classic, None) => Key::default(),
            _ => Key::of(&(self.order.essentials(&state.clock, self.players), state.extra)),
        };
        field
            .sets_of_two()
            .into_iter()
            .flat_map(|cells| cells.0)
            .fold(first.with(8 * state.mover as u64 + state.step as u64), Key::with)
    }

    /// A goal, or a round's memory of its positions, is not turned with the board.
    pub(super) fn solver_symmetries(&self) -> &[Symmetry] {
        let remembers = self.order.open_end() == Some(&RoundLength::Repetition);
        if self.goal.is_some() || remembers { &[] } else { &self.symmetries }
    }

    /// Part of the way through a classic turn, it judges what ending the turn there would leave.
    pub(super) fn solver_guess(&self, state: &State<N>, seat: Seat) -> f32 {
        if !self.is_classic() || state.step == Step::Control {
            return strong::log_odds(self, state, seat);
        }
        let mut ended = State { mover: 1 - state.mover, step: Step::Control, ..state.clone() };
        ended.field.active = Bits::EMPTY;
        let bonus = ACTIVE_CELL_BONUS * state.field.active.len() as f32;
        strong::log_odds(self, &ended, seat) + if seat == state.mover { bonus } else { -bonus }
    }
}
