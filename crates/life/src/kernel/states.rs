//! The extra passes for rules with more than two states.
//!
//! A generation takes three passes. [`Gather`] reduces the states to the one or two planes that neighbours can see.
//! Two-state sweeps then run over those planes. Finally [`Update`] combines their output with the old states.

use super::lanes::{Job, Lanes, Rows};
use crate::rule::{Counts, Family, Neighbourhood, TransitionTable};

/// A sum of nine cells has this many bits.
const SUM_BITS: usize = 4;

/// Returns the table for each sweep that a family needs, with the index of the plane from [`Gather`] that it reads.
pub(super) fn sweep_tables(
    family: &Family,
    table: TransitionTable,
    neighbourhood: Neighbourhood,
) -> Vec<(usize, TransitionTable)> {
    match family {
        Family::History => vec![(0, table), (1, TransitionTable::new(|square| square & neighbourhood.mask() != 0))],
        Family::Layers(_) => {
            let sum_bit = |at: usize| {
                (at / SUM_BITS, TransitionTable::new(|square| square.count_ones() >> (at % SUM_BITS) & 1 == 1))
            };
            (0..2 * SUM_BITS).map(sum_bit).collect()
        }
        _ => vec![(0, table)],
    }
}

/// The same range of words in several planes, which start `stride` apart.
pub(super) struct Planes<T> {
    pub(super) words: T,
    pub(super) stride: usize,
}

impl Planes<&[u64]> {
    #[inline(always)]
    fn get<V: Lanes>(&self, plane: usize, at: usize) -> V {
        V::load(&self.words[plane * self.stride + at..])
    }
}

impl Planes<&mut [u64]> {
    #[inline(always)]
    fn set<V: Lanes>(&mut self, plane: usize, at: usize, value: V) {
        value.store(&mut self.words[plane * self.stride + at..]);
    }
}

/// The states of a range of cells, in `count` planes of `length` words. The length is a whole number of vectors.
pub(super) struct States<'a> {
    pub(super) family: &'a Family,
    pub(super) count: usize,
    pub(super) length: usize,
    pub(super) planes: Planes<&'a [u64]>,
}

impl States<'_> {
    /// The cells that have a bit in any plane from `first` on.
    #[inline(always)]
    fn any<V: Lanes>(&self, first: usize, at: usize) -> V {
        let mut any = V::splat(0);
        for plane in first..self.count {
            any = any | self.planes.get(plane, at);
        }
        any
    }

    /// The cells in state `oldest`. No state is higher, so it is enough to test the bits that are set in `oldest`.
    #[inline(always)]
    fn oldest<V: Lanes>(&self, oldest: u8, at: usize) -> V {
        let mut all = V::splat(u64::MAX);
        for plane in (0..self.count).filter(|plane| oldest >> plane & 1 == 1) {
            all = all & self.planes.get(plane, at);
        }
        all
    }
}

/// Computes the one or two planes that neighbours see.
pub(super) struct Gather<'a>(pub(super) States<'a>, pub(super) Planes<&'a mut [u64]>);

impl Job for Gather<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, R: Rows>(self) {
        let Self(states, mut seen) = self;
        for at in (0..states.length).step_by(V::WORDS) {
            let lowest: V = states.planes.get(0, at);
            match *states.family {
                Family::Ageing { .. } => seen.set(0, at, lowest | states.any(1, at)),
                Family::History => {
                    seen.set(0, at, lowest);
                    seen.set(1, at, states.planes.get::<V>(1, at) & states.planes.get(2, at));
                }
                Family::Layers(_) => {
                    seen.set(0, at, lowest);
                    seen.set(1, at, states.planes.get::<V>(1, at));
                }
                _ => seen.set(0, at, lowest.without(states.any(1, at))),
            }
        }
    }
}

/// Computes the next states from the current `states` and from what the sweeps `found`.
pub(super) struct Update<'a> {
    pub(super) states: States<'a>,
    pub(super) found: Planes<&'a [u64]>,
    pub(super) next: Planes<&'a mut [u64]>,
}

impl Job for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, R: Rows>(mut self) {
        let all = V::splat(u64::MAX);
        for at in (0..self.states.length).step_by(V::WORDS) {
            let (lowest, lives): (V, V) = (self.states.planes.get(0, at), self.found.get(0, at));
            match *self.states.family {
                Family::Generations { oldest } => {
                    let older = self.states.any::<V>(1, at) | (lowest ^ lives);
                    self.count_up(at, older, all.without(self.states.oldest(oldest, at)));
                }
                Family::Ageing { oldest, mortal } => {
                    let oldest = self.states.oldest(oldest, at);
                    self.count_up(at, lives.without(oldest), if mortal { lives.without(oldest) } else { lives });
                }
                Family::History => self.update_history(at, lowest, lives),
                Family::Layers(counts) => self.update_layers::<V>(at, counts),
                _ => self.next.set(0, at, lives),
            }
        }
    }
}

impl Update<'_> {
    /// Adds 1 to the states of the cells in `carry`, and then clears the cells that are not in `kept`.
    #[inline(always)]
    fn count_up<V: Lanes>(&mut self, at: usize, mut carry: V, kept: V) {
        for plane in 0..self.states.count {
            let bit: V = self.states.planes.get(plane, at);
            self.next.set(plane, at, (bit ^ carry) & kept);
            carry = carry & bit;
        }
    }

    #[inline(always)]
    fn update_history<V: Lanes>(&mut self, at: usize, alive: V, lives: V) {
        let (twos, fours): (V, V) = (self.states.planes.get(1, at), self.states.planes.get(2, at));
        let lives = lives.without((twos & fours) | (alive & self.found.get(1, at)));
        let (changes, marked) = (lives ^ alive, (alive & twos) | fours.without(twos));
        self.next.set(0, at, lives);
        self.next.set(1, at, changes.choose(marked ^ alive, twos));
        self.next.set(2, at, changes.choose(marked & alive, fours));
    }

    #[inline(always)]
    fn update_layers<V: Lanes>(&mut self, at: usize, counts: Counts) {
        let none = V::splat(0);
        let mut sum = [none; SUM_BITS + 1];
        for bit in 0..SUM_BITS {
            let (one, other, carry): (V, V, V) =
                (self.found.get(bit, at), self.found.get(SUM_BITS + bit, at), sum[bit]);
            (sum[bit], sum[bit + 1]) = (one ^ other ^ carry, (one ^ other).choose(carry, one));
        }
        // The sum includes the cell itself if it is alive, so the survival counts are shifted by one.
        let mut outcomes = [none; 2];
        for (outcome, set) in outcomes.iter_mut().zip([counts.birth, counts.survival << 1]) {
            for total in quadrille_core::grid::set_bits(set.into()) {
                let mut equal = V::splat(u64::MAX);
                for (bit, &digit) in sum.iter().enumerate() {
                    equal = if total >> bit & 1 == 1 { equal & digit } else { equal.without(digit) };
                }
                *outcome = *outcome | equal;
            }
        }
        for layer in 0..2 {
            self.next.set(layer, at, self.states.planes.get::<V>(layer, at).choose(outcomes[1], outcomes[0]));
        }
    }
}
