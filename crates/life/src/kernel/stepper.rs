//! A rule of any family, compiled to circuits and ready to run.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::instructions::Instructions;
use super::plan::Sweeper;
use super::states::{self, Gather, Planes, States, Update};
use super::sweep::{Grid, Window};
use crate::rule::{Family, Rule};

const WINDOW_WORDS: usize = size_of::<Window>() / size_of::<u64>();

#[derive(Clone)]
pub(crate) struct Stepper {
    instructions: Instructions,
    family: Family,
    planes: usize,
    flashes: bool,
    /// Each sweep's input plane and rule. A two-state rule has one for even generations and one for odd.
    sweeps: Vec<(usize, Sweeper)>,
    /// The planes that neighbours see, the sweeps' output, and a copy of the old states. `Window` provides alignment.
    scratch: [Vec<Window>; 3],
}

impl Stepper {
    pub(crate) fn new(rule: &Rule, instructions: Instructions) -> Self {
        let tables = match &rule.family {
            Family::Super | Family::Table(_) | Family::Larger(_) => Vec::new(),
            Family::Plain => rule.table.against_background().map(|table| (0, table)).to_vec(),
            family => states::sweep_tables(family, rule.table, rule.neighbourhood),
        };
        Self {
            instructions,
            family: rule.family.clone(),
            planes: rule.planes(),
            flashes: rule.flashes(),
            sweeps: tables.iter().map(|(plane, table)| (*plane, Sweeper::new(table, instructions))).collect(),
            scratch: Default::default(),
        }
    }

    pub(crate) fn instructions(&self) -> Instructions {
        self.instructions
    }

    pub(crate) fn planes(&self) -> usize {
        self.planes
    }

    /// If it is not, the rule has a kernel of its own, and this cannot run it.
    pub(crate) fn is_bit_sliced(&self) -> bool {
        !self.sweeps.is_empty()
    }

    /// Whether a sweep's output is the next generation itself.
    pub(crate) fn is_single_sweep(&self) -> bool {
        self.family == Family::Plain
    }

    pub(crate) fn flashes(&self) -> bool {
        self.flashes
    }

    /// The rough time per generation, as a multiple of that of Conway's rule.
    pub(crate) fn relative_cost(&self) -> f64 {
        let sweeps: f64 = self.sweeps.iter().map(|(_, sweeper)| sweeper.relative_cost()).sum();
        if self.family == Family::Plain { sweeps / 2.0 } else { sweeps + 1.5 * self.planes as f64 }
    }

    /// How many planes of scratch space [`Stepper::step_rows`] needs.
    pub(crate) fn scratch_planes(&self) -> usize {
        if self.family == Family::Plain { 0 } else { 2 + self.sweeps.len() }
    }

    /// Computes one generation of `rows` of a grid, which must have a row before and after them. The planes are stored
    /// one after another.
    ///
    /// The padding words of those rows are left with arbitrary values.
    pub(crate) fn step_rows(&mut self, is_odd: bool, grid: Grid, rows: Range<usize>, from: &[u64], to: &mut [u64]) {
        let read = (rows.start - 1) * grid.stride..(rows.end + 1) * grid.stride;
        if self.family == Family::Plain {
            return self.sweeps[usize::from(is_odd)].1.sweep_grid(grid, &from[read.clone()], &mut to[read]);
        }
        let stride = from.len() / self.planes;
        let states = Planes { words: &from[read.start..], stride };
        let next = Planes { words: &mut to[read.start + grid.stride..], stride };
        self.in_three_passes(states, read.len(), grid.stride, next, |sweeper, from, to| {
            sweeper.sweep_grid(grid, from, to)
        });
    }

    /// Runs a batch of windows for `generations`. The slice holds all their first planes, then all their second, and so
    /// on.
    #[inline]
    pub(crate) fn step_windows(&mut self, is_odd: bool, generations: u32, windows: &mut [Window]) {
        if self.family == Family::Plain && !self.flashes {
            return self.sweeps[0].1.sweep_windows(windows, generations);
        }
        for generation in 0..generations {
            self.step_windows_once(is_odd ^ (generation % 2 == 1), windows);
        }
    }

    fn step_windows_once(&mut self, is_odd: bool, windows: &mut [Window]) {
        if self.family == Family::Plain {
            return self.sweeps[usize::from(is_odd)].1.sweep_windows(windows, 1);
        }
        let mut before = std::mem::take(&mut self.scratch[2]);
        windows.clone_into(&mut before);
        let stride = windows.len() / self.planes * WINDOW_WORDS;
        let (states, next) =
            (Planes { words: cast_slice(&before), stride }, Planes { words: cast_slice_mut(windows), stride });
        self.in_three_passes(states, stride, 0, next, |sweeper, from, to| {
            to.copy_from_slice(from);
            sweeper.sweep_windows(cast_slice_mut(to), 1);
        });
        self.scratch[2] = before;
    }

    /// Reads `length` words of each plane of `states`, and writes all but a `margin` at each end to `next`.
    fn in_three_passes(
        &mut self,
        states: Planes<&[u64]>,
        length: usize,
        margin: usize,
        next: Planes<&mut [u64]>,
        sweep: impl Fn(&mut Sweeper, &[u64], &mut [u64]),
    ) {
        let [seen, found, _] = &mut self.scratch;
        let (seen, found) = (words(seen, 2 * length), words(found, self.sweeps.len() * length));
        let states_within = |skipped: usize| States {
            family: &self.family,
            count: self.planes,
            length: length - 2 * skipped,
            planes: Planes { words: &states.words[skipped..], stride: states.stride },
        };
        self.instructions.run(Gather(states_within(0), Planes { words: seen, stride: length }));
        for ((plane, sweeper), found) in self.sweeps.iter_mut().zip(found.chunks_mut(length)) {
            sweep(sweeper, &seen[*plane * length..][..length], found);
        }
        self.instructions.run(Update {
            states: states_within(margin),
            found: Planes { words: &found[margin..], stride: length },
            next,
        });
    }
}

fn words(scratch: &mut Vec<Window>, count: usize) -> &mut [u64] {
    scratch.resize(scratch.len().max(count.div_ceil(WINDOW_WORDS)), Window::default());
    &mut cast_slice_mut(scratch)[..count]
}
