//! Judging a position by the sum of its patterns' weights.
//!
//! An entry has eight weights. With two seats they are mixed by whose turn it is and by how far the game has come, and
//! give the first seat's log odds of a win. With more seats, each has one of them.

use std::sync::Arc;

use quadrille_core::game::{MAX_SEATS, Seat};
use quadrille_core::grid::{Cell, set_bits};

use super::mobility::Mobility;
use super::patterns::{BUCKETS, Patterns};
use super::survey::Survey;
use crate::play::{RuleGame, State};
use crate::rules::Progress;

pub(super) const LANES: usize = 8;
/// A weight is stored as its log odds times this.
pub(super) const WEIGHT_UNIT: f32 = 512.0;

/// Each seat's chance of winning.
pub(super) type Chances = [f32; MAX_SEATS];

#[derive(Clone)]
pub(super) struct Evaluation {
    pub(super) patterns: Arc<Patterns>,
    pub(super) weights: Vec<[i16; LANES]>,
    pub(super) seats: usize,
    progress: Progress,
}

impl Evaluation {
    pub(super) fn untrained(game: &RuleGame, survey: &Arc<Survey>, has_mobility: bool) -> Self {
        let (seats, progress) = (game.rules.seats.len(), game.rules.equipment.progress);
        let patterns = Arc::new(Patterns::new(&game.rules.layout, survey, has_mobility));
        Self { weights: vec![[0; LANES]; patterns.entries], patterns, seats, progress }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.weights) + 128 * self.patterns.starts.len()
    }

    /// How much each lane counts, in a game of two.
    #[inline(always)]
    pub(super) fn mix(&self, state: &State) -> [f32; LANES] {
        let mover = if state.seat == 0 { 1.0 } else { -1.0 };
        let time = (2.0 * state.number(self.progress.turn) as f32 / self.patterns.survey.turns - 1.0).min(1.0);
        let (is_midway, middle) = (f32::from(state.number(self.progress.followups) != 0), 0.5 - time.abs());
        [1.0, mover, time, mover * time, is_midway, mover * is_midway, middle, mover * middle]
    }

    #[inline(always)]
    pub(super) fn log_odds(&self, sums: [f32; LANES], state: &State) -> f32 {
        let mix = self.mix(state);
        let [a, b, c, d]: [f32; 4] =
            std::array::from_fn(|lane| sums[lane] * mix[lane] + sums[lane + 4] * mix[lane + 4]);
        (a + c) + (b + d)
    }

    #[inline]
    pub(super) fn chances(&self, sums: [f32; LANES], state: &State) -> Chances {
        let mut chances = [0.0; MAX_SEATS];
        if self.seats == 2 {
            chances[0] = quadrille_core::search::learning::chance(self.log_odds(sums, state));
            chances[1] = 1.0 - chances[0];
            return chances;
        }
        let still_in = || (0..self.seats).filter(|&seat| !state.outcome.is_out(seat));
        let top = still_in().map(|seat| sums[seat]).fold(f32::MIN, f32::max);
        still_in().for_each(|seat| chances[seat] = libm::expf(sums[seat] - top));
        let total: f32 = chances.iter().sum();
        chances.map(|chance| chance / total)
    }
}

/// The sum for the last position that it was shown. Another costs only as much as the cells that differ.
pub(super) struct Accumulator<'a> {
    pub(super) evaluation: &'a Evaluation,
    /// One for each of [`Contents::words`](super::contents::Contents::words).
    words: Vec<u64>,
    /// Each cell's signature and code.
    cells: Vec<(u16, u8)>,
    changed: Vec<Cell>,
    /// One for each pattern.
    pub(super) entries: Vec<u32>,
    /// The entries of the counters, and of mobility.
    pub(super) counted: Vec<u32>,
    sums: [i32; LANES],
    pub(super) mobility: Mobility<'a>,
}

impl<'a> Accumulator<'a> {
    pub(super) fn new(game: &'a RuleGame, evaluation: &'a Evaluation) -> Self {
        let patterns = &evaluation.patterns;
        let sum = |lane: usize| {
            patterns.starts.iter().map(|&start| i32::from(evaluation.weights[start as usize][lane])).sum()
        };
        let (words, cells) = (vec![0; patterns.survey.contents.words.len()], vec![(0, 0); patterns.of_cell.len()]);
        let (entries, sums) = (patterns.starts.clone(), std::array::from_fn(sum));
        Self {
            evaluation,
            words,
            cells,
            changed: Vec::new(),
            entries,
            counted: Vec::new(),
            sums,
            mobility: Mobility::new(game, &patterns.survey.start),
        }
    }

    /// The log odds that `seat` wins a game of two.
    #[inline]
    pub(super) fn log_odds(&mut self, state: &State, seat: Seat) -> f32 {
        let first = self.evaluation.log_odds(self.sums(state), state);
        if seat == 0 { first } else { -first }
    }

    #[inline]
    pub(super) fn chances(&mut self, state: &State) -> Chances {
        self.evaluation.chances(self.sums(state), state)
    }

    #[inline]
    fn sums(&mut self, state: &State) -> [f32; LANES] {
        self.move_to(state);
        let mut sums = self.sums;
        for &entry in &self.counted {
            add(&mut sums, &self.evaluation.weights[entry as usize]);
        }
        sums.map(|sum| sum as f32 * (1.0 / WEIGHT_UNIT))
    }

    pub(super) fn move_to(&mut self, state: &State) {
        let Evaluation { patterns, weights, .. } = self.evaluation;
        for (&(word, first, part), known) in patterns.survey.contents.words.iter().zip(&mut self.words) {
            for bit in set_bits(state.fields[word] ^ std::mem::replace(known, state.fields[word])) {
                self.cells[usize::from(first) + bit as usize].0 ^= part;
                self.changed.push(first + bit as Cell);
            }
        }
        self.counted.clear();
        let buckets = patterns.survey.counters.iter().map(|counter| counter.bucket(state));
        self.counted
            .extend((patterns.counters..).step_by(BUCKETS).zip(buckets).map(|(start, bucket)| (start + bucket) as u32));
        if let Some(start) = patterns.mobility {
            self.counted.extend(self.mobility.entries(state).map(|entry| (start + entry) as u32));
        }
        let (entries, weights) = (&mut self.entries[..], &weights[..]);
        for cell in self.changed.drain(..) {
            let (signature, known) = &mut self.cells[usize::from(cell)];
            let code = patterns.survey.contents.code(*signature);
            let rise = u32::from(code).wrapping_sub(std::mem::replace(known, code).into());
            if rise == 0 {
                continue;
            }
            // One cell's worth is far within 16 bits, so it does not matter if the sum wraps on the way.
            let mut gain = [0i16; LANES];
            for &(pattern, digit) in &patterns.of_cell[usize::from(cell)] {
                let entry = &mut entries[pattern as usize];
                let before = &weights[*entry as usize];
                *entry = entry.wrapping_add(rise.wrapping_mul(digit));
                let after = &weights[*entry as usize];
                for lane in 0..LANES {
                    gain[lane] = gain[lane].wrapping_add(after[lane]).wrapping_sub(before[lane]);
                }
            }
            add(&mut self.sums, &gain);
        }
    }
}

#[inline(always)]
fn add(sums: &mut [i32; LANES], weights: &[i16; LANES]) {
    for lane in 0..LANES {
        sums[lane] = sums[lane].wrapping_add(weights[lane].into());
    }
}
