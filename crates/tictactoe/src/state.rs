//! A position: the marks on the board, and who is to move.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Cell};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State<const N: usize> {
    /// The marks of the seat to move, and then the other's.
    pub(super) ours: Bits<N>,
    pub(super) theirs: Bits<N>,
    pub(super) free: Bits<N>,
    pub(super) mover: Seat,
    /// Whether the last move made a line.
    pub(super) won: bool,
}

impl<const N: usize> State<N> {
    pub(super) fn owner(&self, cell: Cell) -> Option<Seat> {
        (!self.free.contains(cell)).then(|| self.mover ^ usize::from(self.theirs.contains(cell)))
    }
}
