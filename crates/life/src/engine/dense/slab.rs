//! One thread's rows of the dense engine.

use std::ops::Range;

use super::layout::Layout;
use crate::kernel::{Stepper, WIDEST};

/// The rows kept from each neighbour, and so the most generations between exchanges.
pub(super) const HALO: usize = 32;
/// A core's innermost cache, less room for everything else.
const CACHE: usize = 24 << 10;
const SHORTEST_BAND: usize = 16;

pub(super) struct Slab {
    /// Which rows of the whole grid are its own.
    pub(super) rows: Range<usize>,
    /// Whether there is a wall above it, and below.
    walls: [bool; 2],
    layout: Layout,
    stepper: Stepper,
    /// This generation and the last, each with all its planes.
    now: Buffer,
    before: Buffer,
}

/// Words whose second is at the start of a cache line, as each row's first cells then are at the start of a vector.
struct Buffer {
    words: Vec<u64>,
    used: Range<usize>,
}

impl Buffer {
    fn new(length: usize) -> Self {
        let words = vec![0; length + WIDEST];
        let start = words[1..].as_ptr().align_offset(WIDEST * size_of::<u64>()).min(WIDEST);
        Self { words, used: start..start + length }
    }

    fn get(&self) -> &[u64] {
        &self.words[self.used.clone()]
    }

    fn get_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.used.clone()]
    }
}

/// As many rows as fit in the innermost cache.
fn band(layout: Layout, stepper: &Stepper) -> usize {
    let row = layout.grid.stride * size_of::<u64>() * (2 * stepper.planes() + stepper.scratch_planes());
    (CACHE / row).max(SHORTEST_BAND) & !1
}

impl Slab {
    pub(super) fn bytes(rows: usize, layout: Layout, stepper: &Stepper) -> u128 {
        let rows = (rows + 2 * HALO) * 2 * stepper.planes() + (band(layout, stepper) + 2) * stepper.scratch_planes();
        rows as u128 * (layout.grid.stride * size_of::<u64>()) as u128
    }

    pub(super) fn new(rows: Range<usize>, walls: [bool; 2], layout: Layout, stepper: &Stepper) -> Self {
        let now = Buffer::new((rows.len() + 2 * HALO) * layout.grid.stride * stepper.planes());
        Self { now, before: Buffer::new(0), rows, walls, layout, stepper: stepper.clone() }
    }

    /// What it takes on the heap now.
    pub(super) fn held(&self) -> usize {
        size_of_val(self.now.get()) + size_of_val(self.before.get())
    }

    /// Readies it to run. This is left until then, so that it can have the memory that its first cells came in.
    pub(super) fn prepare(&mut self) {
        if self.before.used.is_empty() {
            self.before = Buffer::new(self.now.used.len());
        }
    }

    /// Frees all that it needs only to run.
    pub(super) fn retire(&mut self) {
        self.before = Buffer::new(0);
    }

    /// Where a row is that counts from the top of the halo.
    fn span(&self, plane: usize, row: usize) -> Range<usize> {
        let start = (plane * (self.rows.len() + 2 * HALO) + row) * self.layout.grid.stride;
        start..start + self.layout.grid.stride
    }

    /// A row of the whole grid that is its own.
    pub(super) fn row(&self, plane: usize, y: usize) -> &[u64] {
        &self.now.get()[self.span(plane, y + HALO - self.rows.start)]
    }

    /// A row of the whole grid that is its own or in its halo, which may be off the grid's ends.
    pub(super) fn row_mut(&mut self, plane: usize, y: isize) -> &mut [u64] {
        let span = self.span(plane, (y + HALO as isize) as usize - self.rows.start);
        &mut self.now.get_mut()[span]
    }

    /// The rows of its halo that so many generations read.
    pub(super) fn halo(&self, generations: usize) -> impl Iterator<Item = isize> + use<> {
        let [above, below] = self.walls.map(|is_wall| if is_wall { 0 } else { generations as isize });
        let (start, end) = (self.rows.start as isize, self.rows.end as isize);
        (start - above..start).chain(end..end + below)
    }

    /// Runs at most [`HALO`] generations, in all its rows or only those of the whole grid that cells have `reached`.
    ///
    /// A band of rows goes through several generations before the next band starts. It slides up a row in each, so it
    /// reads only what is ready, and overwrites only what the next band does not need.
    pub(super) fn run(&mut self, generations: usize, is_odd: bool, reached: Option<Range<usize>>) {
        let band = band(self.layout, &self.stepper);
        let (stride, height) = (self.layout.grid.stride, self.rows.len() + 2 * HALO);
        let own = |y: usize| (y + HALO).saturating_sub(self.rows.start);
        let reached = reached.map_or(0..height, |rows| own(rows.start)..own(rows.end));
        let needed = |step: usize| {
            let beyond = generations - 1 - step;
            (HALO - beyond).max(reached.start)..(height - HALO + beyond).min(reached.end)
        };
        for start in (needed(0).start..needed(0).end + generations).step_by(band) {
            let (mut from, mut to) = (self.now.get_mut(), self.before.get_mut());
            for step in 0..generations {
                let first = start.saturating_sub(step).max(needed(step).start);
                let rows = first..(start + band).saturating_sub(step).min(needed(step).end);
                if !rows.is_empty() {
                    self.stepper.rows(is_odd ^ (step % 2 == 1), self.layout.grid, rows.clone(), from, to);
                    for plane in (0..self.stepper.planes()).filter(|_| self.layout.grid.ends.is_none()) {
                        self.layout.join_ends(&mut to[(plane * height + first) * stride..][..rows.len() * stride]);
                    }
                }
                (from, to) = (to, from);
            }
        }
        if generations % 2 == 1 {
            std::mem::swap(&mut self.now, &mut self.before);
        }
    }
}
