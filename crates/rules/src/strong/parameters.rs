//! The numbers that are learned, and how they make an evaluation's weights.
//!
//! An entry's weights are the sum of two parameters. One is shared by every pattern of that shape, wherever it lies and
//! whichever way it is turned, so it is learned quickly. The other belongs to that place and its mirror images, and
//! holds whatever is special about them. Both are fitted by AdaGrad.

use quadrille_core::grid::Cell;
use quadrille_core::search::vectorised;
use rustc_hash::FxHashMap;

use super::evaluation::{Accumulator, Chances, Evaluation, LANES, WEIGHT_UNIT};
use super::patterns::{BUCKETS, Patterns, shape_of};
use crate::layout::Layout;
use crate::play::State;

/// Neighbouring buckets of a counter share a parameter.
const BUCKETS_TOGETHER: usize = 4;
/// The learning rate, which is divided by the root of the number of patterns, and that for counters and mobility.
const RATE: f32 = 0.17;
const COUNTER_RATE: f32 = 0.05;
/// Counting moves leaves time for few games, from which patterns at the full rate would learn mostly noise.
const RATE_BESIDE_MOBILITY: f32 = 0.02;

#[derive(Clone, Copy, Default)]
struct Parameter {
    lanes: [f32; LANES],
    /// The sum of its squared gradients, and how often the position in hand uses it.
    squares: f32,
    uses: f32,
}

pub(super) struct Parameters {
    all: Vec<Parameter>,
    /// For each entry, its two parameters.
    of_entry: Vec<[u32; 2]>,
    used: Vec<u32>,
    rate: f32,
    /// The first that is not a pattern's.
    first_counted: u32,
}

impl Parameters {
    pub(super) fn new(layout: &Layout, patterns: &Patterns) -> Self {
        let (base, mut of_entry, mut count) = (patterns.survey.contents.count, Vec::with_capacity(patterns.entries), 0);
        let (mut by_shape, mut by_place) = (FxHashMap::default(), FxHashMap::default());
        for table in &patterns.tables {
            let entries = base.pow(table.cells.len() as u32);
            // Each image of the pattern, as its cells in order, each with the digit that it came from.
            let images: Vec<Vec<(Cell, usize)>> = [None]
                .into_iter()
                .chain(patterns.survey.symmetries.iter().map(Some))
                .map(|symmetry| {
                    let image = |&cell: &Cell| symmetry.map_or(cell, |symmetry| symmetry.image(cell));
                    let mut cells: Vec<_> = table.cells.iter().map(image).zip(0..).collect();
                    cells.sort_unstable();
                    cells
                })
                .collect();
            let cells_of = |image: &Vec<(Cell, usize)>| -> Vec<Cell> { image.iter().map(|&(cell, _)| cell).collect() };
            let shared = tied(&images, |image| shape_of(layout, &cells_of(image)), &mut by_shape, &mut count, base);
            let own = table.is_placed.then(|| tied(&images, cells_of, &mut by_place, &mut count, base));
            // The first parameter stands for none, and stays at zero.
            of_entry.extend((0..entries).map(|entry| [shared[entry], own.as_ref().map_or(0, |own| own[entry])]));
        }
        let first_counted = count as u32 + 1;
        while of_entry.len() < patterns.entries {
            let first = count as u32 + 1;
            let buckets = (0..BUCKETS).map(|bucket| [bucket, BUCKETS + bucket / BUCKETS_TOGETHER]);
            of_entry.extend(buckets.map(|pair| pair.map(|index| first + index as u32)));
            count += BUCKETS + BUCKETS / BUCKETS_TOGETHER;
        }
        let rate = patterns.mobility.map_or(RATE, |_| RATE_BESIDE_MOBILITY) / (patterns.starts.len() as f32).sqrt();
        Self { all: vec![Parameter::default(); count + 1], of_entry, used: Vec::new(), rate, first_counted }
    }

    /// Takes one step towards giving a position these chances.
    pub(super) fn fit(&mut self, accumulator: &mut Accumulator, state: &State, target: &Chances) {
        accumulator.move_to(state);
        let evaluation = accumulator.evaluation;
        let counters = accumulator.counted.iter().copied();
        vectorised(
            #[inline(always)]
            || {
                let mut sums = [0.0; LANES];
                self.used.clear();
                self.used.extend(
                    accumulator.entries.iter().copied().chain(counters).flat_map(|entry| self.of_entry[entry as usize]),
                );
                let mut distinct = 0;
                for index in 0..self.used.len() {
                    let used = self.used[index];
                    let parameter = &mut self.all[used as usize];
                    add_scaled(&mut sums, &parameter.lanes, 1.0);
                    self.used[distinct] = used;
                    distinct += usize::from(parameter.uses == 0.0 && used != 0);
                    parameter.uses += 1.0;
                }
                let chances = evaluation.chances(sums, state);
                let (errors, square) = match evaluation.seats {
                    2 => (
                        evaluation.mix(state).map(|share| share * (target[0] - chances[0])),
                        (target[0] - chances[0]).powi(2),
                    ),
                    _ => {
                        let errors: [f32; LANES] = std::array::from_fn(|seat| target[seat] - chances[seat]);
                        (errors, errors.iter().map(|error| error * error).sum::<f32>() / 2.0)
                    }
                };
                for &used in &self.used[..distinct] {
                    let Parameter { lanes, squares, uses } = &mut self.all[used as usize];
                    *squares += square * *uses * *uses;
                    let step = (if used >= self.first_counted { COUNTER_RATE } else { self.rate }) * *uses
                        / (*squares + 1.0).sqrt();
                    add_scaled(lanes, &errors, step);
                    *uses = 0.0;
                }
            },
        );
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.all) + size_of_val(&*self.of_entry)
    }

    /// Lets old gradients count for less, since play has moved on.
    pub(super) fn forget(&mut self, kept: f32) {
        self.all.iter_mut().for_each(|parameter| parameter.squares *= kept);
    }

    pub(super) fn write_to(&self, evaluation: &mut Evaluation) {
        for (weights, &[shared, own]) in evaluation.weights.iter_mut().zip(&self.of_entry) {
            let [shared, own] = [shared, own].map(|index| &self.all[index as usize].lanes);
            // Adding this much rounds to a whole number, which is left in the low bits.
            const ROUNDER: f32 = (3 << 22) as f32;
            *weights =
                std::array::from_fn(|lane| ((shared[lane] + own[lane]) * WEIGHT_UNIT + ROUNDER).to_bits() as i16);
        }
    }
}

/// The parameter of each of a table's entries. Images that have the same key share parameters.
fn tied<K: Ord + std::hash::Hash>(
    images: &[Vec<(Cell, usize)>],
    key: impl Fn(&Vec<(Cell, usize)>) -> K,
    firsts: &mut FxHashMap<K, usize>,
    count: &mut usize,
    base: usize,
) -> Vec<u32> {
    let (length, Some(least)) = (images[0].len(), images.iter().map(&key).min()) else { return Vec::new() };
    let mut lowest = vec![usize::MAX; base.pow(length as u32)];
    for image in images.iter().filter(|image| key(image) == least) {
        let mut worths = vec![0; length];
        image.iter().enumerate().for_each(|(place, &(_, digit))| worths[digit] = base.pow(place as u32));
        let entries = worths.into_iter().fold(vec![0], |lower, worth| {
            (0..base).flat_map(|code| lower.iter().map(move |entry| entry + code * worth)).collect()
        });
        lowest.iter_mut().zip(entries).for_each(|(lowest, entry)| *lowest = entry.min(*lowest));
    }
    let first = *firsts.entry(least).or_insert_with(|| std::mem::replace(count, *count + lowest.len()) + 1);
    lowest.into_iter().map(|entry| (first + entry) as u32).collect()
}

#[inline(always)]
fn add_scaled(sums: &mut [f32; LANES], terms: &[f32; LANES], scale: f32) {
    let (mut new, terms) = (*sums, *terms);
    for lane in 0..LANES {
        new[lane] += scale * terms[lane];
    }
    *sums = new;
}
