//! Proximity as numbers. An action opens a cell.

use quadrille_core::game::{Encoding, Planes, Seat};

use super::field::Field;
use super::notation::Move;
use super::setup::Minefield;

impl Encoding<Self> for Minefield {
    fn action_count(&self) -> usize {
        self.board.cell_count()
    }

    fn action(&self, (Move::Open(cell) | Move::Flag(cell) | Move::Chord(cell)): Move) -> usize {
        cell.into()
    }

    fn plane_shape(&self) -> Vec<usize> {
        self.board.shape()
    }

    fn observe(&self, view: &Field, _: Seat, planes: &mut Planes) {
        planes.each("covered", 0..=1, |cell| view.tiles[cell].is_closed().into());
        for number in 0..=8 {
            planes.each(number, 0..=1, |cell| (view.tiles[cell].number() == Some(number)).into());
        }
    }
}
