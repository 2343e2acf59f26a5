//! The neighbours of every cell at once, by shifting whole sets.

#![doc(hidden)]

use super::{Bits, Board, Surface};

/// The step in each direction, as columns right and rows down.
const SQUARE_STEPS: [(i16, i16); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const HEX_STEPS: [(i16, i16); 6] = [(1, 0), (0, 1), (-1, 0), (0, -1), (-1, 1), (1, -1)];

/// A set of cells for each direction. On squares the last two are empty.
pub type Directions<const N: usize> = [Bits<N>; 6];

/// A board of squares, wrapping or not, or a [`Surface::Hexagon`]. Cells are neighbours if they share a side.
#[derive(Debug)]
pub struct Lattice<const N: usize> {
    pub cells: Bits<N>,
    pub is_hex: bool,
    pub wraps: bool,
    width: u32,
    /// The cells whose neighbour in each direction is a plain shift away,
    plain: Directions<N>,
    /// and those for which it lies across the seam.
    across: Directions<N>,
}

impl<const N: usize> Lattice<N> {
    pub fn new(board: &Board, surface: Surface) -> Self {
        let (is_hex, mut plain, mut across) = (surface == Surface::Hexagon, [Bits::EMPTY; 6], [Bits::EMPTY; 6]);
        let cells: Bits<N> = board.cells().filter(|&cell| surface.has(board, cell)).collect();
        for (direction, &step) in if is_hex { &HEX_STEPS[..] } else { &SQUARE_STEPS }.iter().enumerate() {
            for cell in cells.into_iter().filter(|&cell| surface.step(board, cell, step).is_some()) {
                if board.step(cell, step).is_some() { &mut plain[direction] } else { &mut across[direction] }
                    .insert(cell);
            }
        }
        Self { cells, is_hex, wraps: surface == Surface::Wrap, width: board.width().into(), plain, across }
    }

    /// The cells whose neighbour in `direction` is one of `set`.
    #[inline(always)]
    pub fn facing(&self, direction: usize, set: Bits<N>) -> Bits<N> {
        let plain = self.facing_plainly(direction, set);
        if self.wraps { plain | self.facing_across(direction, set) } else { plain }
    }

    /// [`Lattice::facing`] in every direction.
    #[inline(always)]
    pub fn facing_all(&self, set: Bits<N>) -> Directions<N> {
        let mut directions = [Bits::EMPTY; 6];
        for (direction, facing) in directions.iter_mut().enumerate().take(4) {
            *facing = self.facing_plainly(direction, set);
        }
        if self.is_hex {
            (directions[4], directions[5]) = (self.facing_plainly(4, set), self.facing_plainly(5, set));
        } else if self.wraps {
            for (facing, across) in directions.iter_mut().zip(self.facing_all_across(set)) {
                *facing |= across;
            }
        }
        directions
    }

    #[inline(always)]
    fn facing_plainly(&self, direction: usize, set: Bits<N>) -> Bits<N> {
        self.plain[direction]
            & match direction {
                0 => set.shifted_back(1),
                1 => set.shifted_back(self.width),
                2 => set.shifted_on(1),
                3 => set.shifted_on(self.width),
                4 => set.shifted_back(self.width - 1),
                _ => set.shifted_on(self.width - 1),
            }
    }

    #[inline(never)]
    fn facing_across(&self, direction: usize, set: Bits<N>) -> Bits<N> {
        self.facing_all_across(set)[direction]
    }

    /// Out of line, to keep the other boards' loops small.
    #[inline(never)]
    fn facing_all_across(&self, set: Bits<N>) -> [Bits<N>; 4] {
        let (row, column) = (self.width - 1, (self.width * (self.width - 1)) as i32);
        let moved = [set.shifted_on(row), set.moved(column), set.shifted_back(row), set.moved(-column)];
        std::array::from_fn(|direction| moved[direction] & self.across[direction])
    }

    /// The cells that touch one of `set`, and those that touch two.
    #[inline(always)]
    pub fn touching(&self, set: Bits<N>) -> (Bits<N>, Bits<N>) {
        once_and_twice(&self.facing_all(set))
    }

    /// `set`, and all that is within so many steps of it.
    #[inline(always)]
    pub fn grown(&self, mut set: Bits<N>, steps: u32) -> Bits<N> {
        for _ in 0..steps {
            set |= self.touching(set).0;
        }
        set
    }

    /// The cells that have no neighbour in `direction`.
    #[inline(always)]
    pub fn edge(&self, direction: usize) -> Bits<N> {
        self.cells - self.plain[direction] - self.across[direction]
    }
}

/// The cells that are in at least one of these sets, and those in at least two.
#[inline(always)]
pub fn once_and_twice<const N: usize>(directions: &Directions<N>) -> (Bits<N>, Bits<N>) {
    let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
    for &direction in directions {
        twice |= once & direction;
        once |= direction;
    }
    (once, twice)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::game::{Random, Rng};

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(256))]

        #[test]
        fn shifting_agrees_with_stepping(surface in select(&[Surface::Flat, Surface::Wrap, Surface::Hexagon]), side in 3..=26u16, seed: u64) {
            let board = Board::square(if surface == Surface::Hexagon { (side - 1) | 1 } else { side });
            let (lattice, mut rng) = (Lattice::<11>::new(&board, surface), Rng::new(seed));
            let set: Bits<11> = lattice.cells.into_iter().filter(|_| rng.below(3) == 0).collect();
            let steps = if lattice.is_hex { &HEX_STEPS[..] } else { &SQUARE_STEPS };
            let faces = |cell, step| surface.step(&board, cell, step).is_some_and(|other| set.contains(other));
            for (direction, &step) in steps.iter().enumerate() {
                prop_assert_eq!(lattice.facing_all(set)[direction], lattice.cells.into_iter().filter(|&cell| faces(cell, step)).collect());
            }
            let with = |least| lattice.cells.into_iter().filter(|&cell| steps.iter().filter(|&&step| faces(cell, step)).count() >= least).collect();
            prop_assert_eq!(lattice.touching(set), (with(1), with(2)));
        }
    }
}
