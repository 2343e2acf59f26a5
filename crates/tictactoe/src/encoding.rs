//! Tic Tac Toe as numbers. An action is a cell.

use quadrille_core::game::{Encoding, Planes, Seat};
use quadrille_core::grid::Cell;

use super::engine::Engine;
use super::state::State;

impl<const N: usize> Encoding<Self> for Engine<N> {
    fn action_count(&self) -> usize {
        self.board.cell_count()
    }

    fn action(&self, cell: Cell) -> usize {
        cell.into()
    }

    fn plane_shape(&self) -> Vec<usize> {
        self.board.shape()
    }

    fn observe(&self, state: &State<N>, seat: Seat, planes: &mut Planes) {
        for (side, name) in Planes::sides(seat, 2) {
            planes.set(name, if side == state.mover { &state.ours.0 } else { &state.theirs.0 });
        }
        planes.seat(seat, 2);
    }
}
