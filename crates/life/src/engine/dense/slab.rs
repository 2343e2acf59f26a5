//! One thread's rows of the dense engine.

use std::ops::Range;

use super::layout::Layout;
use crate::kernel::{MAX_VECTOR_WORDS, Stepper};

/// The rows copied from each neighbouring slab, and so the most generations in a batch.
pub(super) const HALO: usize = 32;
/// The bytes of a core's L1 cache that a band of rows may fill.
const L1_CACHE_BYTES: usize = 24 << 10;
const MIN_BAND_ROWS: usize = 16;

pub(super) struct Slab {
    /// The rows of the whole grid that this slab owns.
    pub(super) rows: Range<usize>,
    /// Whether there is a wall above it, and below.
    walls: [bool; 2],
    layout: Layout,
    stepper: Stepper,
    /// The current generation and the previous one, each with all its planes.
    now: Buffer,
    before: Buffer,
}

/// Words that are aligned so that the second starts a cache line. A row begins with one word of padding, so the cells
/// of every row then start on a vector boundary.
struct Buffer {
    words: Vec<u64>,
    used: Range<usize>,
}

impl Buffer {
    fn new(length: usize) -> Self {
        let words = vec![0; length + MAX_VECTOR_WORDS];
        let start = words[1..].as_ptr().align_offset(MAX_VECTOR_WORDS * size_of::<u64>()).min(MAX_VECTOR_WORDS);
        Self { words, used: start..start + length }
    }

    fn get(&self) -> &[u64] {
        &self.words[self.used.clone()]
    }

    fn get_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.used.clone()]
    }
}

/// Returns the height of a band: as many rows as fit in the L1 cache, in sixteens, which compiled rules are quickest on.
fn band(layout: Layout, stepper: &Stepper) -> usize {
    let row = layout.grid.stride * size_of::<u64>() * (2 * stepper.planes() + stepper.scratch_planes());
    (L1_CACHE_BYTES / row).max(MIN_BAND_ROWS) & !15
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

    /// The current heap size.
    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(self.now.get()) + size_of_val(self.before.get())
    }

    /// Allocates the second buffer. This waits until the slab runs, so that it can reuse the memory of the input cells.
    pub(super) fn prepare(&mut self) {
        if self.before.used.is_empty() {
            self.before = Buffer::new(self.now.used.len());
        }
    }

    /// Frees the second buffer, which is needed only while running.
    pub(super) fn free_scratch(&mut self) {
        self.before = Buffer::new(0);
    }

    /// The words of a row, where `row` counts from the top of the halo.
    fn span(&self, plane: usize, row: usize) -> Range<usize> {
        let start = (plane * (self.rows.len() + 2 * HALO) + row) * self.layout.grid.stride;
        start..start + self.layout.grid.stride
    }

    /// Row `y` of the whole grid, which this slab must own.
    pub(super) fn row(&self, plane: usize, y: usize) -> &[u64] {
        &self.now.get()[self.span(plane, y + HALO - self.rows.start)]
    }

    /// Row `y` of the whole grid, which must be in this slab or its halo. A halo row may lie outside the grid.
    pub(super) fn row_mut(&mut self, plane: usize, y: isize) -> &mut [u64] {
        let span = self.span(plane, (y + HALO as isize) as usize - self.rows.start);
        &mut self.now.get_mut()[span]
    }

    /// The halo rows that a batch of `generations` reads.
    pub(super) fn halo(&self, generations: usize) -> impl Iterator<Item = isize> + use<> {
        let [above, below] = self.walls.map(|is_wall| if is_wall { 0 } else { generations as isize });
        let (start, end) = (self.rows.start as isize, self.rows.end as isize);
        (start - above..start).chain(end..end + below)
    }

    /// Runs at most [`HALO`] generations. If `reached` is given, only those rows of the whole grid are computed.
    ///
    /// To stay in the cache, one band of rows runs through all the generations before the next band starts. The band
    /// moves up one row per generation (time skewing), so it reads only rows that are ready, and overwrites only rows
    /// that the next band does not need.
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
                    self.stepper.step_rows(is_odd ^ (step % 2 == 1), self.layout.grid, rows.clone(), from, to);
                    for plane in (0..self.stepper.planes()).filter(|_| self.layout.grid.ends.is_none()) {
                        self.layout.fill_padding(&mut to[(plane * height + first) * stride..][..rows.len() * stride]);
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
