//! A random playout on a large board, without looking for a line after every move.
//!
//! The free cells are shuffled into the order in which they would be played, which gives the time at which a side marks
//! each cell. A line is complete at the latest of its cells' times, and the earliest complete line wins. That takes
//! only maxima and minima of bytes, which vector instructions compute 32 at a time.

use quadrille_core::game::{Random, Rng};
use quadrille_core::grid::{Bits, Board};
use quadrille_core::search::vectorised;

use super::state::State;

/// Enough cells for the largest board, with padding so that a line can be read past its end.
const BUFFER_CELLS: usize = 1024;
const NEVER: u8 = u8::MAX;

/// A byte for each cell.
type Bytes<const N: usize> = [[u8; 64]; N];
/// For each free cell in reading order, how many moves come before it.
type Order = [u16; BUFFER_CELLS / 2];

#[derive(Debug)]
pub(super) struct FastPlayout<const N: usize> {
    length: usize,
    /// For each direction: the stride between a line's cells, and a mask that is [`NEVER`] where no line starts.
    directions: [(usize, Bytes<N>); 4],
}

impl<const N: usize> FastPlayout<N> {
    pub(super) fn new(board: &Board, length: u16) -> Self {
        let direction = |(right, down): (i16, i16)| {
            let (span, mut starts) = (length as i16 - 1, [[NEVER; 64]; N]);
            for cell in board.cells().filter(|&cell| board.step(cell, (right * span, down * span)).is_some()) {
                starts.as_flattened_mut()[usize::from(cell)] = 0;
            }
            ((down * board.width() as i16 + right) as usize, starts)
        };
        Self { length: length.into(), directions: [(1, 0), (0, 1), (1, 1), (-1, 1)].map(direction) }
    }

    /// Plays to the end of the game, and says how many moves that took.
    #[inline(never)]
    pub(super) fn run(&self, state: &mut State<N>, rng: &mut Rng) -> usize {
        vectorised(
            #[inline(always)]
            || {
                let mut order = [0; BUFFER_CELLS / 2];
                shuffle(&mut order, state.free.len() as usize, rng);
                self.follow(state, &order)
            },
        )
    }

    /// Marks the cells in this order until the game ends.
    #[inline(always)]
    fn follow(&self, state: &mut State<N>, order: &Order) -> usize {
        // The marks already made count as each side's move 0. A cell off the board is never played.
        let (mut moves, mut count) = ([[u16::MAX; 64]; N], 0);
        let by_cell = moves.as_flattened_mut();
        state.ours.for_each(|cell| by_cell[usize::from(cell)] = 0);
        state.theirs.for_each(|cell| by_cell[usize::from(cell)] = 1);
        state.free.for_each(|cell| {
            by_cell[usize::from(cell)] = order[count % order.len()] + 2;
            count += 1;
        });
        // A side's times count only its own moves, so that they fit in a byte.
        let mut times = [[NEVER; BUFFER_CELLS]; 2];
        for (side, times) in (0..).zip(&mut times) {
            for (time, &number) in times.iter_mut().zip(moves.as_flattened()) {
                *time = if number % 2 == side { (number / 2) as u8 } else { NEVER };
            }
        }
        let first_line = (2 * self.earliest(&times[0])).saturating_sub(1).min(2 * self.earliest(&times[1]));
        let made = first_line.min(count);
        let (first, second) = (marked_by(&times[0], made.div_ceil(2)), marked_by(&times[1], made / 2));
        let (ours, theirs) = if made % 2 == 0 { (first, second) } else { (second, first) };
        *state = State {
            ours,
            theirs,
            free: state.free - ours - theirs,
            mover: state.mover ^ (made % 2),
            won: made == first_line,
        };
        made
    }

    /// The time at which one side completes its first line.
    #[inline(always)]
    fn earliest(&self, times: &[u8; BUFFER_CELLS]) -> usize {
        let mut earliest = [NEVER; 64];
        for &(stride, mut latest) in &self.directions {
            for mark in 0..self.length {
                for (latest, &time) in latest.as_flattened_mut().iter_mut().zip(&times[mark * stride..][..64 * N]) {
                    *latest = time.max(*latest);
                }
            }
            for latest in latest {
                earliest = std::array::from_fn(|lane| earliest[lane].min(latest[lane]));
            }
        }
        earliest.into_iter().fold(NEVER, u8::min).into()
    }
}

/// Puts the numbers below `count` in a random order.
#[inline(always)]
fn shuffle(order: &mut Order, count: usize, rng: &mut Rng) {
    let mut local_rng = rng.clone();
    // One random word serves several draws. Each uses the high half of a product, and passes the low half on.
    let mut draw = |number: usize, roll: u64| {
        let product = u128::from(roll) * u128::from(number as u64 + 1);
        let index = (product >> 64) as usize % order.len();
        order[number % order.len()] = order[index];
        order[index] = number as u16;
        product as u64
    };
    for first in (0..count / 4).map(|four| 4 * four) {
        [0, 1, 2, 3].into_iter().fold(local_rng.bits(), |roll, next| draw(first + next, roll));
    }
    (count / 4 * 4..count).fold(local_rng.bits(), |roll, number| draw(number, roll));
    *rng = local_rng;
}

#[inline(always)]
fn marked_by<const N: usize>(times: &[u8; BUFFER_CELLS], time: usize) -> Bits<N> {
    Bits::from_bytes(times, |other| other <= time as u8)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use quadrille_core::game::Rng;
    use quadrille_core::search::random_moves;

    use super::super::engine::Engine;
    use super::*;

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(512))]

        #[test]
        fn a_fast_playout_ends_as_its_moves_would(width in 1..=19u16, height in 1..=19u16, length in 1..=19u16, begun in 0..60usize, seed: u64) {
            let length = if seed % 4 == 0 { length } else { length % 6 + 1 }.min(width.max(height));
            let (engine, mut rng) = (Engine::<6>::new(Board::new(width, height), length), Rng::new(seed));
            let (mut fast, mut order) = (engine.empty(), [0; BUFFER_CELLS / 2]);
            random_moves(&engine, &mut fast, &mut rng, begun);
            if !fast.won {
                shuffle(&mut order, fast.free.len() as usize, &mut rng);
                let (mut played, mut cells) = (fast, order.into_iter().zip(fast.free).collect::<Vec<_>>());
                cells.sort_unstable();
                let made = cells.into_iter().take_while(|&(_, cell)| !played.won && { engine.mark(&mut played, cell); true }).count();
                prop_assert_eq!(engine.playout.follow(&mut fast, &order), made);
                prop_assert_eq!(fast, played);
            }
        }
    }

    #[test]
    fn every_order_is_as_likely() {
        const ORDERS: usize = 720;
        const EACH: usize = 200;
        let (mut rng, mut order) = (Rng::new(1), [0; BUFFER_CELLS / 2]);
        let mut counts = std::collections::BTreeMap::new();
        for _ in 0..ORDERS * EACH {
            shuffle(&mut order, 6, &mut rng);
            *counts.entry(order[..6].to_vec()).or_insert(0.0) += 1.0;
        }
        let chi_squared: f64 = counts.values().map(|count| (count - EACH as f64).powi(2) / EACH as f64).sum();
        // With 719 degrees of freedom, a fair shuffle is above 842 once in a thousand times.
        assert!(counts.len() == ORDERS && chi_squared < 842.0, "{chi_squared}");
    }
}
