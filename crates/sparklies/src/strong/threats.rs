//! Capture threats for all cells at once: which cells could help to capture which, and how far a rotation would reach.

use quadrille_core::grid::{Bits, Cell, Directions, Lattice, once_and_twice};

use super::super::colour::Colour;
use super::super::field::Field;

pub(super) struct Threats<'a, const N: usize> {
    pub(super) lattice: &'a Lattice<N>,
    /// For each direction, the cells whose neighbour in that direction has the colour that beats theirs.
    beaten: Directions<N>,
}

impl<'a, const N: usize> Threats<'a, N> {
    #[inline(always)]
    pub(super) fn new(lattice: &'a Lattice<N>, field: &Field<N>) -> Self {
        let mut beaten = [Bits::EMPTY; 6];
        for colour in Colour::ALL {
            for (beaten, facing) in beaten.iter_mut().zip(lattice.facing_all(field.coloured(colour))) {
                *beaten |= facing & field.coloured(colour.prey());
            }
        }
        Self { lattice, beaten }
    }

    /// For each direction, the cells whose neighbour in that direction is one of `allies` and beats their colour. Such
    /// an ally can be the second cell of a capture.
    #[inline(always)]
    pub(super) fn helped(&self, allies: Bits<N>) -> Directions<N> {
        let mut helped = self.lattice.facing_all(allies);
        for (helped, beaten) in helped.iter_mut().zip(self.beaten) {
            *helped &= beaten;
        }
        helped
    }

    /// The cells that `rotating` cells, which can take any colour, could capture with each other or with an ally.
    #[inline(always)]
    pub(super) fn prey(&self, rotating: Bits<N>, helped: &Directions<N>) -> Bits<N> {
        let (mut ways, mut touched) = (self.lattice.facing_all(rotating), Bits::EMPTY);
        for (way, helped) in ways.iter_mut().zip(helped) {
            touched |= *way;
            *way |= *helped;
        }
        touched & once_and_twice(&ways).1
    }

    /// The cells that would start a quadrille with one deactivation, by capturing both adjacent corners of a block.
    #[inline(always)]
    pub(super) fn starters(&self, helped: &Directions<N>) -> Bits<N> {
        let corner = |one, other| self.lattice.facing(one, helped[other]) & self.lattice.facing(other, helped[one]);
        let square = corner(0, 1) | corner(1, 2) | corner(2, 3) | corner(3, 0);
        if self.lattice.is_hex { square | corner(1, 4) | corner(4, 2) | corner(3, 5) | corner(5, 0) } else { square }
    }

    /// All the cells that a rotation starting from `rotating` would come to hold, without capturing `spared`.
    ///
    /// A rotating cell passes through every colour, and so does each cell that it captures.
    pub(super) fn reach(&self, rotating: Bits<N>, helped: &Directions<N>, spared: Bits<N>) -> Bits<N> {
        self.reach_and_last(rotating, helped, spared, Bits::EMPTY).0
    }

    /// Like [`Self::reach`], but also returns the last of the `watched` cells to be reached.
    #[inline(never)]
    pub(super) fn reach_and_last(
        &self,
        mut rotating: Bits<N>,
        helped: &Directions<N>,
        spared: Bits<N>,
        watched: Bits<N>,
    ) -> (Bits<N>, Option<Cell>) {
        let mut last = Bits::EMPTY;
        loop {
            let fresh = self.prey(rotating, helped) - rotating - spared;
            if fresh.is_empty() {
                return (rotating, last.first());
            }
            if fresh.meets(watched) {
                last = fresh & watched;
            }
            rotating |= fresh;
        }
    }
}
