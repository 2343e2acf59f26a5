//! The hand-written evaluation of a position at the end of a turn.

use quadrille_core::game::Seat;
use quadrille_core::grid::Bits;

use super::super::colour::Colour;
use super::super::field::Field;
use super::super::shape::Shape;

const CELL: i32 = 100;
/// A 2×2 block is hard to capture, and is where a quadrille can be made.
const BLOCK: i32 = 25;
const QUADRILLE: i32 = 20;
const TOUCHING_PAIR: i32 = 4;
/// A bonus for each cell, given once at one step from the edge and again at two.
const INTERIOR: i32 = 5;
const WIN: i32 = 1_000_000;

pub(super) struct Evaluator<const N: usize> {
    pub(super) seat: Seat,
    players: usize,
    width: u32,
    /// The cells that have a neighbour to their right.
    not_last_column: Bits<N>,
    interior: [Bits<N>; 2],
}

impl<const N: usize> Evaluator<N> {
    pub(super) fn new(shape: &Shape, seat: Seat, players: usize) -> Self {
        let board = &shape.board;
        Self {
            seat,
            players,
            width: board.width().into(),
            not_last_column: board.cells().filter(|&cell| board.coordinates(cell).0 + 1 < board.width()).collect(),
            interior: [1, 2].map(|steps| board.cells().filter(|&cell| shape.depth(cell) >= steps).collect()),
        }
    }

    /// The value to `seat`. With `control_unused`, one more free cell counts as the mover's.
    pub(super) fn value(&self, field: &Field<N>, control_unused: bool) -> i32 {
        let rivals = (0..self.players).filter(|&seat| seat != self.seat).map(|seat| *field.owned_by(seat));
        let (mine, theirs) = (*field.owned_by(self.seat), rivals.max_by_key(Bits::len).unwrap_or(Bits::EMPTY));
        let free = field.free.len();
        let unused = free.min(control_unused.into());
        let margin = count(mine) + unused as i32 - count(theirs);
        if free == unused {
            return margin.signum() * WIN + margin * CELL;
        }
        let pairs = count(self.pairs_across(mine)) + count(mine & mine.shifted_back(self.width));
        margin * CELL
            + (count(self.blocks(mine)) - count(self.blocks(theirs))) * BLOCK
            + count(self.blocks(mine) & self.chequered(field)).min(2) * QUADRILLE
            + pairs * TOUCHING_PAIR
            + self.interior.iter().map(|&ring| count(mine & ring)).sum::<i32>() * INTERIOR
    }

    /// The left cells of pairs side by side.
    fn pairs_across(&self, cells: Bits<N>) -> Bits<N> {
        cells & cells.shifted_back(1) & self.not_last_column
    }

    /// The top left cells of 2×2 blocks.
    fn blocks(&self, cells: Bits<N>) -> Bits<N> {
        let pairs = self.pairs_across(cells);
        pairs & pairs.shifted_back(self.width)
    }

    /// The top left cells of 2×2 blocks that have one colour on each diagonal.
    fn chequered(&self, field: &Field<N>) -> Bits<N> {
        let (mut falling, mut rising, mut plain) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
        for cells in Colour::ALL.map(|colour| field.coloured(colour)) {
            falling |= cells & cells.shifted_back(self.width + 1);
            rising |= cells.shifted_back(1) & cells.shifted_back(self.width);
            plain |= cells & cells.shifted_back(1);
        }
        (falling & rising) - plain
    }
}

fn count<const N: usize>(cells: Bits<N>) -> i32 {
    cells.len() as i32
}
