//! The dense engine computes every cell of a rectangle in every generation. It is the fastest on soups, where most of
//! the area is changing.
//!
//! A cell is one bit in each plane, and the kernel steps a whole SIMD vector of cells with a few logic gates.
//! [`layout`] arranges each row so that the kernel needs no shifts.
//!
//! The rectangle is cut into horizontal [`Slab`]s, one for each thread. A slab also holds a *halo*: copies of the rows
//! just above and below it. A change spreads by one row per generation at most, so with a halo of n rows a slab can run
//! a *batch* of n generations alone. The halos are copied afresh before each batch.
//!
//! On a bounded grid the rectangle is the grid. In an endless direction it is the pattern's bounding box plus a margin,
//! with dead cells outside. Before the pattern can reach such an edge, it is copied into a larger rectangle. If the edges
//! are joined with a twist or a shift, the rectangle takes in the ghosts, which are set before each generation.

mod ghosts;
mod layout;
mod slab;

use std::ops::Range;

use num_bigint::BigUint;
use quadrille_core::Result;
use quadrille_core::grid::low_bits;
use quadrille_core::search::vectorised;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Backend, Engine, FlatCosts, Progress, SLICE_NANOS, Setup, saturating_u64, tiling};
use crate::cells::{CellsBuilder, TILE};
use crate::rule::Surface;
use crate::{Cells, Memory, Rect};
use ghosts::Ghosts;
use layout::Layout;
use slab::{HALO, Slab};

/// The estimated speed under Conway's rule, in cells per nanosecond for each word of a SIMD vector.
const CELLS_PER_NANO: f64 = 40.0;
/// A thread is worth using only if it gets this many cells.
const MIN_CELLS_PER_THREAD: u128 = 1 << 20;
/// The rectangle is enlarged once the pattern is nearer than this to an edge.
const MIN_MARGIN: u64 = 16;
/// To estimate the pattern's activity, the engine samples up to this many bands of rows, each as high as a window.
const MAX_SAMPLES: usize = 8;
const SAMPLE_ROWS: usize = crate::kernel::Window::SIDE;

pub(super) struct Dense {
    setup: Setup,
    rect: Rect,
    layout: Layout,
    /// The bits of a row that are cells.
    masks: Vec<u64>,
    slabs: Vec<Slab>,
    pool: Option<ThreadPool>,
    /// How many generations can run before the pattern could cross an edge. It is unlimited on a bounded grid.
    margin: u64,
    /// The rows that are computed. The others have never held a cell.
    reached: Range<usize>,
    ghosts: Ghosts,
}

/// Chooses the rectangle for cells within `bounds`. Spare rows cost no time, but spare columns do.
fn rect_around(setup: &Setup, bounds: Option<Rect>) -> Rect {
    let bounds = bounds.unwrap_or(Rect::centred(1, 1));
    let min_padding = 4 * HALO as u64;
    let width = (bounds.width + (bounds.width / 32).max(min_padding))
        .next_multiple_of(64 * setup.stepper.instructions().words() as u64);
    let height = bounds.height + (bounds.height / 8).max(4 * min_padding);
    let open = Rect { width, height, ..bounds }
        .moved(-((width - bounds.width) as i64) / 2, -((height - bounds.height) as i64) / 2);
    match setup.rule.surface {
        Surface::Joined(rect, _) => rect.grown(1),
        surface => where_endless(surface, open),
    }
}

/// The surface's rectangle, with the columns or the rows of `other` where it has no end.
fn where_endless(surface: Surface, other: Rect) -> Rect {
    let [across, down] = surface.endless().map(|is_endless| surface.rect().filter(|_| !is_endless).unwrap_or(other));
    Rect { x: across.x, width: across.width, ..down }
}

/// Whether the rectangle wraps round, across and down.
fn wraps(surface: Surface) -> [bool; 2] {
    surface.endless().map(|is_endless| surface.wraps() && !is_endless)
}

/// Whether a cell can come into any row at once.
fn is_all_reached(surface: Surface) -> bool {
    wraps(surface)[1] || matches!(surface, Surface::Joined(..))
}

fn threads(setup: &Setup, rect: Rect) -> usize {
    let useful = (rect.area() / MIN_CELLS_PER_THREAD).min(u128::from(rect.height) / (4 * HALO as u128));
    useful.clamp(1, setup.threads as u128) as usize
}

fn cost_of(setup: &Setup, rect: Rect, rows: u64) -> f64 {
    let vector = setup.stepper.instructions().words() as u64;
    let width = rect.width.next_multiple_of(64 * vector) as f64 + 128.0;
    width * rows as f64 * setup.stepper.relative_cost() / (CELLS_PER_NANO * vector as f64 * threads(setup, rect) as f64)
}

/// Estimates the nanoseconds per generation, for cells within `bounds`.
pub(super) fn cost(setup: &Setup, bounds: Option<Rect>) -> f64 {
    let (rect, rows) = (rect_around(setup, bounds), bounds.map_or(0, |bounds| bounds.height) + 2 * HALO as u64);
    cost_of(setup, rect, if is_all_reached(setup.rule.surface) { rect.height } else { rows.min(rect.height) })
}

/// Returns the rectangle, layout and number of slabs for cells within `bounds`, or fails if they would exceed the
/// memory cap.
fn plan(setup: &Setup, bounds: Option<Rect>) -> Result<(Rect, Layout, usize)> {
    let rect = rect_around(setup, bounds);
    let what = format!("a dense grid of {}x{}", rect.width, rect.height);
    setup.memory.check_fits(rect.area() / 8, &what)?;
    let (layout, slabs) =
        (Layout::new(rect.width as usize, wraps(setup.rule.surface)[0], &setup.stepper), threads(setup, rect));
    setup.memory.check_fits(
        Slab::bytes((rect.height as usize).div_ceil(slabs), layout, &setup.stepper) * slabs as u128
            + Ghosts::bytes(setup.rule.surface),
        &what,
    )?;
    Ok((rect, layout, slabs))
}

impl Dense {
    pub(super) fn new(setup: &Setup, cells: &Cells) -> Result<Self> {
        let mut dense = Self::empty(setup, cells.bounds()?)?;
        let Self { rect, layout, .. } = dense;
        dense.in_each_slab(|slab| fill(slab, cells, rect, layout, setup.stepper.planes()));
        Ok(dense)
    }

    /// Makes an empty engine with room for cells within `bounds`.
    fn empty(setup: &Setup, bounds: Option<Rect>) -> Result<Self> {
        let (rect, layout, count) = plan(setup, bounds)?;
        let (wraps, height) = (wraps(setup.rule.surface)[1], rect.height as usize);
        let slab = |index: usize| {
            let walls = [index == 0, index == count - 1].map(|is_end| is_end && !wraps);
            Slab::new(height * index / count..height * (index + 1) / count, walls, layout, &setup.stepper)
        };
        // If no threads can be started, the current thread runs the slabs in turn.
        let pool = (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count).build().ok()).flatten();
        let cells_rows =
            bounds.map_or(0..0, |bounds| (bounds.y - rect.y) as usize..(bounds.bottom() - rect.y) as usize);
        let reached = if is_all_reached(setup.rule.surface) { 0..height } else { cells_rows };
        let mut dense = Self {
            setup: setup.clone(),
            rect,
            layout,
            masks: layout.cell_masks(),
            slabs: (0..count).map(slab).collect(),
            pool,
            margin: 0,
            reached,
            ghosts: Ghosts::new(setup.rule.surface, layout),
        };
        dense.margin = dense.margin_around(bounds);
        Ok(dense)
    }

    fn margin_around(&self, bounds: Option<Rect>) -> u64 {
        let (surface, rect) = (self.setup.rule.surface, self.rect);
        let margins = |bounds: Rect| {
            [
                (bounds.x - rect.x).min(rect.right() - bounds.right()),
                (bounds.y - rect.y).min(rect.bottom() - bounds.bottom()),
            ]
        };
        let margins = bounds.into_iter().flat_map(margins).zip(surface.endless()).filter(|&(_, is_endless)| is_endless);
        margins.map(|(margin, _)| margin as u64).min().unwrap_or(u64::MAX)
    }

    fn in_each_slab(&mut self, work: impl Fn(&mut Slab) + Send + Sync) {
        match &self.pool {
            Some(pool) => pool.install(|| self.slabs.par_iter_mut().for_each(work)),
            None => self.slabs.iter_mut().for_each(work),
        }
    }

    fn row(&self, plane: usize, y: usize) -> &[u64] {
        self.slabs[self.slabs.partition_point(|slab| slab.rows.end <= y)].row(plane, y)
    }

    /// The range from the first row that has a cell to the last.
    fn occupied_rows(&self) -> Option<Range<usize>> {
        let has_cells = |plane, y| self.row(plane, y).iter().zip(&self.masks).any(|(word, mask)| word & mask != 0);
        let mut rows =
            self.reached.clone().filter(|&y| (0..self.setup.stepper.planes()).any(|plane| has_cells(plane, y)));
        let first = rows.next()?;
        Some(first..rows.next_back().unwrap_or(first) + 1)
    }

    fn occupied_rect(&self) -> Option<Rect> {
        let (rows, mut across) = (self.occupied_rows()?, vec![0; self.layout.grid.stride]);
        for plane in 0..self.setup.stepper.planes() {
            rows.clone().for_each(|y| across.iter_mut().zip(self.row(plane, y)).for_each(|(any, word)| *any |= word));
        }
        let mut plain = vec![0; self.layout.plain_words()];
        self.layout.unpack(&across, &mut plain);
        let (first, last) = (plain.iter().position(|&word| word != 0)?, plain.iter().rposition(|&word| word != 0)?);
        let left = first as i64 * 64 + i64::from(plain[first].trailing_zeros());
        let right = (last as i64 + 1) * 64 - i64::from(plain[last].leading_zeros());
        Some(Rect::between((left, rows.start as i64), (right, rows.end as i64)).moved(self.rect.x, self.rect.y))
    }

    /// Enlarges the rectangle if the pattern could cross an edge within `generations`.
    fn ensure_margin(&mut self, generations: u64) -> Result<()> {
        if self.margin >= generations {
            return Ok(());
        }
        let bounds = self.occupied_rect();
        self.margin = self.margin_around(bounds);
        if self.margin < generations {
            plan(&self.setup, bounds)?;
            self.slabs.iter_mut().for_each(Slab::free_scratch);
            let mut wider = Self::empty(&self.setup, bounds)?;
            let (rect, layout, rows) = (wider.rect, wider.layout, wider.reached.clone());
            wider.in_each_slab(|slab| self.copy_to(slab, rows.clone(), rect, layout));
            *self = wider;
        }
        Ok(())
    }

    /// Copies into `slab` those of `rows` that it owns. The slab and `rows` belong to the new `rect` and `layout`.
    fn copy_to(&self, slab: &mut Slab, rows: Range<usize>, rect: Rect, layout: Layout) {
        let (mut plain, mut moved) = (vec![0; self.layout.plain_words()], vec![0; layout.plain_words()]);
        let (words, bits) = ((rect.x - self.rect.x).div_euclid(64), (rect.x - self.rect.x).rem_euclid(64));
        for y in rows.start.max(slab.rows.start)..rows.end.min(slab.rows.end) {
            for plane in 0..self.setup.stepper.planes() {
                let row = self.row(plane, (rect.y - self.rect.y + y as i64) as usize);
                if row.iter().all(|&word| word == 0) {
                    continue;
                }
                self.layout.unpack(row, &mut plain);
                let word = |at: i64| usize::try_from(at).ok().and_then(|at| plain.get(at)).copied().unwrap_or(0);
                for (at, moved) in (words..).zip(&mut moved) {
                    *moved = word(at) >> bits | word(at + 1) << 1 << (63 - bits);
                }
                let row = slab.row_mut(plane, y as isize);
                layout.pack(&moved, row);
                layout.fill_padding(row);
            }
        }
    }

    fn run_batch(&mut self, generations: usize, is_odd: bool) {
        if self.ghosts.is_empty() {
            return self.run_slabs(generations, is_odd);
        }
        for generation in 0..generations {
            self.ghosts.set(&mut self.slabs, self.setup.stepper.planes(), true);
            self.run_slabs(1, is_odd ^ (generation % 2 == 1));
        }
        self.ghosts.set(&mut self.slabs, self.setup.stepper.planes(), false);
    }

    fn run_slabs(&mut self, generations: usize, is_odd: bool) {
        self.slabs.iter_mut().for_each(Slab::prepare);
        let mut copy = vec![0; self.layout.grid.stride];
        for index in 0..self.slabs.len() {
            for y in self.slabs[index].halo(generations) {
                for plane in 0..self.setup.stepper.planes() {
                    copy.copy_from_slice(self.row(plane, y.rem_euclid(self.rect.height as isize) as usize));
                    self.slabs[index].row_mut(plane, y).copy_from_slice(&copy);
                }
            }
        }
        if let Some(rows) = self.occupied_rows() {
            let end = (rows.end + generations).min(self.rect.height as usize);
            self.reached = self.reached.start.min(rows.start.saturating_sub(generations))..self.reached.end.max(end);
        }
        let reached = Some(self.reached.clone()).filter(|_| !wraps(self.setup.rule.surface)[1]);
        self.in_each_slab(|slab| slab.run(generations, is_odd, reached.clone()));
        self.margin -= generations as u64;
    }

    /// Runs as many generations as one step of the sparse engine, and estimates from a sample of the changes how many
    /// tiles that engine would have awake.
    fn run_sampled(&mut self, is_odd: bool) -> f64 {
        let (rows, height) = (self.reached.clone(), self.reached.len());
        let bands = (height / SAMPLE_ROWS).clamp(1, MAX_SAMPLES);
        let band = |index: usize| {
            rows.start + (height * (2 * index + 1) / (2 * bands)).saturating_sub(SAMPLE_ROWS / 2)..rows.end
        };
        let sample =
            |dense: &Self, index| band(index).take(SAMPLE_ROWS).map(|y| dense.row(0, y)).collect::<Vec<_>>().concat();
        let before: Vec<Vec<u64>> = (0..bands).map(|index| sample(self, index)).collect();
        self.run_batch(tiling::STEP_GENERATIONS as usize, is_odd);
        let (stride, mut plain, mut busy) = (self.layout.grid.stride, vec![0; self.layout.plain_words()], 0);
        for (index, before) in before.iter().enumerate() {
            let mut changed = vec![0; stride];
            for (old, new) in before.chunks(stride).zip(sample(self, index).chunks(stride)) {
                changed.iter_mut().zip(old).zip(new).for_each(|((changed, old), new)| *changed |= old ^ new);
            }
            self.layout.unpack(&changed, &mut plain);
            busy += bytemuck::cast_slice::<_, u32>(&plain).iter().filter(|&&window| window != 0).count();
        }
        (busy * SAMPLE_ROWS * height) as f64 / (bands * tiling::CORE * tiling::CORE) as f64
    }
}

fn fill(slab: &mut Slab, cells: &Cells, rect: Rect, layout: Layout, planes: usize) {
    let words = layout.plain_words();
    let mut plain = vec![0; words * TILE as usize];
    for (top, plane) in
        slab.rows.clone().step_by(TILE as usize).flat_map(|top| (0..planes).map(move |plane| (top, plane)))
    {
        let band = Rect { y: rect.y + top as i64, height: (slab.rows.end - top).min(TILE as usize) as u64, ..rect };
        plain.fill(0);
        cells.tiles_in(band, &mut |square, bitmaps| {
            let (part, Some(bitmap)) = (square.overlap(band), bitmaps.get(plane)) else { return };
            let x = (part.x - band.x) as usize;
            for y in part.y..part.bottom() {
                let pair = u128::from(bitmap[(y - square.y) as usize] >> (part.x - square.x) & low_bits(part.width))
                    << (x % 64);
                let at = (y - band.y) as usize * words + x / 64;
                plain[at] |= pair as u64;
                plain[at + 1] |= (pair >> 64) as u64;
            }
        });
        let rows = (top..slab.rows.end).zip(plain.chunks(words));
        for (y, plain) in rows.filter(|(_, plain)| plain.iter().any(|&word| word != 0)) {
            let row = slab.row_mut(plane, y as isize);
            layout.pack(plain, row);
            layout.fill_padding(row);
        }
    }
}

impl Backend for Dense {
    fn engine(&self) -> Engine {
        Engine::Dense
    }

    fn run(&mut self, limit: &BigUint, is_odd: bool) -> Result<Progress> {
        let (limit, mut done, mut costs) = (saturating_u64(limit), 0, None);
        self.ensure_margin(limit.min(MIN_MARGIN))?;
        let generation_cost = cost_of(&self.setup, self.rect, self.reached.len() as u64 + 1);
        let unsampled = ((SLICE_NANOS / generation_cost) as u64).next_multiple_of(HALO as u64).max(4 * HALO as u64);
        let planned = limit.min(self.margin).min(unsampled + tiling::STEP_GENERATIONS);
        let sampled = if planned >= MIN_MARGIN && planned < limit { tiling::STEP_GENERATIONS } else { 0 };
        while done < planned - sampled {
            let generations = (planned - sampled - done).min(HALO as u64);
            self.run_batch(generations as usize, is_odd ^ (done % 2 == 1));
            done += generations;
        }
        if sampled > 0 {
            let busy = self.run_sampled(is_odd ^ (done % 2 == 1));
            costs = Some(FlatCosts { dense: generation_cost, sparse: tiling::sparse_cost(&self.setup, busy) });
        }
        Ok(Progress { generations: planned.into(), work: generation_cost * planned as f64, costs })
    }

    fn population(&self) -> BigUint {
        let (mut population, mut any) = (0, self.masks.clone());
        vectorised(
            #[inline(always)]
            || {
                for y in self.reached.clone() {
                    any.fill(0);
                    for plane in 0..self.setup.stepper.planes() {
                        any.iter_mut().zip(self.row(plane, y)).for_each(|(any, word)| *any |= word);
                    }
                    population += any
                        .iter()
                        .zip(&self.masks)
                        .map(|(word, mask)| u64::from((word & mask).count_ones()))
                        .sum::<u64>();
                }
            },
        );
        population.into()
    }

    fn bounds(&self, _: Memory) -> Option<Rect> {
        self.occupied_rect()
    }

    fn bytes(&self) -> usize {
        self.slabs.iter().map(Slab::heap_bytes).sum()
    }

    fn shrink(&mut self) {
        self.slabs.iter_mut().for_each(Slab::free_scratch);
    }

    fn cells(&self, memory: Memory) -> Result<Cells> {
        let (mut builder, mut plain) = (CellsBuilder::new(memory), vec![0; self.layout.plain_words()]);
        for plane in 0..self.setup.stepper.planes() {
            for y in self.reached.clone().filter(|&y| self.row(plane, y).iter().any(|&word| word != 0)) {
                self.layout.unpack(self.row(plane, y), &mut plain);
                for (x, &word) in (self.rect.x..).step_by(64).zip(&plain) {
                    builder.draw(x, self.rect.y + y as i64, plane, word)?;
                }
            }
        }
        builder.finish()
    }
}
