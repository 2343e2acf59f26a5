//! A whole rule, ready to run.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::lanes::Instructions;
use super::plan::Plan;
use super::states::{self, Gather, Planes, States, Update};
use super::sweep::{Grid, GridSweep, Window, WindowSweep};
use crate::rule::{Family, Rule};

const WINDOW_WORDS: usize = size_of::<Window>() / size_of::<u64>();

#[derive(Clone)]
pub(crate) struct Stepper {
    instructions: Instructions,
    family: Family,
    planes: usize,
    flashes: bool,
    /// Each plan with the plane that it reads. A two-state rule has one for even generations and one for odd.
    surveys: Vec<(usize, Plan)>,
    /// The planes that neighbours see, what the surveys found, and the next states. Windows keep them aligned.
    scratch: [Vec<Window>; 3],
}

impl Stepper {
    pub(crate) fn new(rule: &Rule, instructions: Instructions) -> Self {
        let tables = match rule.family {
            Family::Plain => rule.table.against_background().map(|table| (0, table)).to_vec(),
            family => states::surveys(family, rule.table, rule.neighbourhood),
        };
        Self {
            instructions,
            family: rule.family,
            planes: rule.planes(),
            flashes: rule.flashes(),
            surveys: tables.iter().map(|(plane, table)| (*plane, Plan::new(table))).collect(),
            scratch: Default::default(),
        }
    }

    pub(crate) fn instructions(&self) -> Instructions {
        self.instructions
    }

    pub(crate) fn planes(&self) -> usize {
        self.planes
    }

    /// Whether a sweep's output is the next generation itself.
    pub(crate) fn is_one_sweep(&self) -> bool {
        self.family == Family::Plain
    }

    pub(crate) fn flashes(&self) -> bool {
        self.flashes
    }

    /// Roughly how long a generation takes, against one of Conway's.
    pub(crate) fn effort(&self) -> f64 {
        let sweeps: f64 = self.surveys.iter().map(|(_, plan)| plan.effort()).sum();
        if self.family == Family::Plain { sweeps / 2.0 } else { sweeps + 1.5 * self.planes as f64 }
    }

    /// How many planes of scratch it takes to step a stretch of grid.
    pub(crate) fn scratch_planes(&self) -> usize {
        if self.family == Family::Plain { 0 } else { 2 + self.surveys.len() }
    }

    /// One generation of some rows of a grid, which has a row before and after them. Its planes follow one another.
    ///
    /// The words outside `grid`'s are left with anything in them.
    pub(crate) fn rows(&mut self, is_odd: bool, grid: Grid, rows: Range<usize>, from: &[u64], to: &mut [u64]) {
        let read = (rows.start - 1) * grid.stride..(rows.end + 1) * grid.stride;
        if self.family == Family::Plain {
            let sweep = GridSweep { grid, from: &from[read.clone()], to: &mut to[read] };
            return self.instructions.run((&mut self.surveys[usize::from(is_odd)].1, sweep));
        }
        let (instructions, stride) = (self.instructions, from.len() / self.planes);
        let states = Planes { words: &from[read.start..], stride };
        let next = Planes { words: &mut to[read.start + grid.stride..], stride };
        self.in_three_passes(states, read.len(), grid.stride, next, |plan, from, to| {
            instructions.run((plan, GridSweep { grid, from, to }));
        });
    }

    /// Some generations of a batch of windows: all their first planes, then all their second, and so on.
    #[inline]
    pub(crate) fn windows(&mut self, is_odd: bool, generations: u32, windows: &mut [Window]) {
        if self.family == Family::Plain && !self.flashes {
            return self.instructions.run((&mut self.surveys[0].1, WindowSweep { windows, generations }));
        }
        for generation in 0..generations {
            self.windows_once(is_odd ^ (generation % 2 == 1), windows);
        }
    }

    fn windows_once(&mut self, is_odd: bool, windows: &mut [Window]) {
        let instructions = self.instructions;
        let sweep =
            |plan: &mut Plan, windows: &mut [Window]| instructions.run((plan, WindowSweep { windows, generations: 1 }));
        if self.family == Family::Plain {
            return sweep(&mut self.surveys[usize::from(is_odd)].1, windows);
        }
        let mut before = std::mem::take(&mut self.scratch[2]);
        windows.clone_into(&mut before);
        let stride = windows.len() / self.planes * WINDOW_WORDS;
        let (states, next) =
            (Planes { words: cast_slice(&before), stride }, Planes { words: cast_slice_mut(windows), stride });
        self.in_three_passes(states, stride, 0, next, |plan, from, to| {
            to.copy_from_slice(from);
            sweep(plan, cast_slice_mut(to));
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
        sweep: impl Fn(&mut Plan, &[u64], &mut [u64]),
    ) {
        let [seen, found, _] = &mut self.scratch;
        let (seen, found) = (words(seen, 2 * length), words(found, self.surveys.len() * length));
        let stretch = |skipped: usize| States {
            family: self.family,
            count: self.planes,
            length: length - 2 * skipped,
            planes: Planes { words: &states.words[skipped..], stride: states.stride },
        };
        self.instructions.run(Gather(stretch(0), Planes { words: seen, stride: length }));
        for ((plane, plan), found) in self.surveys.iter_mut().zip(found.chunks_mut(length)) {
            sweep(plan, &seen[*plane * length..][..length], found);
        }
        self.instructions.run(Update {
            states: stretch(margin),
            found: Planes { words: &found[margin..], stride: length },
            next,
        });
    }
}

fn words(scratch: &mut Vec<Window>, count: usize) -> &mut [u64] {
    scratch.resize(scratch.len().max(count.div_ceil(WINDOW_WORDS)), Window::default());
    &mut cast_slice_mut(scratch)[..count]
}
