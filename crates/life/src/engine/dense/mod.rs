//! The dense engine works out every cell of a rectangle, in every generation.
//!
//! Each thread has a [`Slab`] of rows, and copies of the rows around it, which let it run on for a while alone. On the
//! open plane the rectangle has walls, which are moved out before anything can reach them.

mod layout;
mod slab;

use std::ops::Range;

use num_bigint::BigUint;
use quadrille_core::Result;
use quadrille_core::grid::low_bits;
use quadrille_core::search::vectorised;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Engine, Outlook, Running, STRETCH, Setup, Stretch, capped, sparse};
use crate::cells::{Sketch, TILE};
use crate::{Cells, Memory, Rect};
use layout::Layout;
use slab::{HALO, Slab};

/// Cells a nanosecond, for each word of a vector, under Conway's rule.
const SPEED: f64 = 40.0;
/// A thread is worth waking for this many cells.
const CELLS_A_THREAD: u128 = 1 << 20;
/// The walls are moved out once they are this near. Batches grow shorter on the way there.
const LEAST_ROOM: u64 = 16;
/// To tell how busy the pattern is, it watches up to this many bands, each as high as the sparse engine's window.
const SAMPLES: usize = 8;
const SAMPLE: usize = crate::kernel::Window::SIDE;

pub(super) struct Dense {
    setup: Setup,
    rect: Rect,
    layout: Layout,
    /// The bits of a row that are cells.
    masks: Vec<u64>,
    slabs: Vec<Slab>,
    pool: Option<ThreadPool>,
    /// On the open plane, the generations in which nothing can pass the walls.
    room: u64,
    /// The rows that are worked on. The others have never had a cell.
    reached: Range<usize>,
}

/// The rectangle that it would hold, for cells within `bounds`. Spare rows cost no time, but spare columns do.
fn rect_around(setup: &Setup, bounds: Option<Rect>) -> Rect {
    setup.rule.surface.rect().unwrap_or_else(|| {
        let bounds = bounds.unwrap_or(Rect::centred(1, 1));
        let least = 4 * HALO as u64;
        let width = (bounds.width + (bounds.width / 32).max(least))
            .next_multiple_of(64 * setup.stepper.instructions().words() as u64);
        let height = bounds.height + (bounds.height / 8).max(4 * least);
        Rect { width, height, ..bounds }
            .moved(-((width - bounds.width) as i64) / 2, -((height - bounds.height) as i64) / 2)
    })
}

fn threads(setup: &Setup, rect: Rect) -> usize {
    let useful = (rect.area() / CELLS_A_THREAD).min(u128::from(rect.height) / (4 * HALO as u128));
    useful.clamp(1, setup.threads as u128) as usize
}

fn cost_of(setup: &Setup, rect: Rect, rows: u64) -> f64 {
    let vector = setup.stepper.instructions().words() as u64;
    let width = rect.width.next_multiple_of(64 * vector) as f64 + 128.0;
    width * rows as f64 * setup.stepper.effort() / (SPEED * vector as f64 * threads(setup, rect) as f64)
}

/// The nanoseconds that a generation takes, for cells within `bounds`.
pub(super) fn cost(setup: &Setup, bounds: Option<Rect>) -> f64 {
    let (rect, rows) = (rect_around(setup, bounds), bounds.map_or(0, |bounds| bounds.height) + 2 * HALO as u64);
    cost_of(setup, rect, if setup.rule.surface.wraps() { rect.height } else { rows.min(rect.height) })
}

/// How it would hold cells within `bounds`, unless that is over the cap: the rectangle, its layout and the slabs.
fn plan(setup: &Setup, bounds: Option<Rect>) -> Result<(Rect, Layout, usize)> {
    let rect = rect_around(setup, bounds);
    let what = format!("a dense grid of {}x{}", rect.width, rect.height);
    setup.memory.allow(rect.area() / 8, &what)?;
    let (layout, slabs) =
        (Layout::new(rect.width as usize, setup.rule.surface.wraps(), &setup.stepper), threads(setup, rect));
    setup
        .memory
        .allow(Slab::bytes((rect.height as usize).div_ceil(slabs), layout, &setup.stepper) * slabs as u128, &what)?;
    Ok((rect, layout, slabs))
}

impl Dense {
    pub(super) fn new(setup: &Setup, cells: &Cells) -> Result<Self> {
        let mut dense = Self::empty(setup, cells.bounds()?)?;
        let Self { rect, layout, .. } = dense;
        dense.in_each_slab(|slab| fill(slab, cells, rect, layout, setup.stepper.planes()));
        Ok(dense)
    }

    /// With room for cells within `bounds`.
    fn empty(setup: &Setup, bounds: Option<Rect>) -> Result<Self> {
        let (rect, layout, count) = plan(setup, bounds)?;
        let (wraps, height) = (setup.rule.surface.wraps(), rect.height as usize);
        let slab = |index: usize| {
            let walls = [index == 0, index == count - 1].map(|is_end| is_end && !wraps);
            Slab::new(height * index / count..height * (index + 1) / count, walls, layout, &setup.stepper)
        };
        // If threads cannot be had, this one works through the slabs.
        let pool = (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count).build().ok()).flatten();
        let cells_rows =
            bounds.map_or(0..0, |bounds| (bounds.y - rect.y) as usize..(bounds.bottom() - rect.y) as usize);
        let reached = if wraps { 0..height } else { cells_rows };
        let mut dense = Self {
            setup: setup.clone(),
            rect,
            layout,
            masks: layout.cell_masks(),
            slabs: (0..count).map(slab).collect(),
            pool,
            room: 0,
            reached,
        };
        dense.room = dense.room_around(bounds);
        Ok(dense)
    }

    fn room_around(&self, bounds: Option<Rect>) -> u64 {
        let bounds = bounds.filter(|_| self.setup.rule.surface.rect().is_none());
        bounds.map_or(u64::MAX, |bounds| self.rect.margin_around(bounds) as u64)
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

    /// The first row that has a cell, and the one after the last.
    fn occupied_rows(&self) -> Option<Range<usize>> {
        let has_cells = |plane, y| self.row(plane, y).iter().zip(&self.masks).any(|(word, mask)| word & mask != 0);
        let mut rows =
            self.reached.clone().filter(|&y| (0..self.setup.stepper.planes()).any(|plane| has_cells(plane, y)));
        let first = rows.next()?;
        Some(first..rows.next_back().unwrap_or(first) + 1)
    }

    fn bounds(&self) -> Option<Rect> {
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

    /// Moves the walls out, if the next generations could reach them.
    fn make_room(&mut self, generations: u64) -> Result<()> {
        if self.room >= generations {
            return Ok(());
        }
        let bounds = self.bounds();
        self.room = self.room_around(bounds);
        if self.room < generations {
            plan(&self.setup, bounds)?;
            self.slabs.iter_mut().for_each(Slab::retire);
            let mut wider = Self::empty(&self.setup, bounds)?;
            let (rect, layout, rows) = (wider.rect, wider.layout, wider.reached.clone());
            wider.in_each_slab(|slab| self.copy_to(slab, rows.clone(), rect, layout));
            *self = wider;
        }
        Ok(())
    }

    /// Fills those of `rows` that are in the slab, which is part of another rectangle.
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
                layout.join_ends(row);
            }
        }
    }

    fn run_batch(&mut self, generations: usize, is_odd: bool) {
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
        let reached = Some(self.reached.clone()).filter(|_| !self.setup.rule.surface.wraps());
        self.in_each_slab(|slab| slab.run(generations, is_odd, reached.clone()));
        self.room -= generations as u64;
    }

    /// Runs a batch of the sparse engine's length, and estimates how many of its tiles that would have kept busy.
    fn run_watched(&mut self, is_odd: bool) -> f64 {
        let (rows, height) = (self.reached.clone(), self.reached.len());
        let bands = (height / SAMPLE).clamp(1, SAMPLES);
        let band =
            |index: usize| rows.start + (height * (2 * index + 1) / (2 * bands)).saturating_sub(SAMPLE / 2)..rows.end;
        let sample =
            |dense: &Self, index| band(index).take(SAMPLE).map(|y| dense.row(0, y)).collect::<Vec<_>>().concat();
        let before: Vec<Vec<u64>> = (0..bands).map(|index| sample(self, index)).collect();
        self.run_batch(sparse::LEAP as usize, is_odd);
        let (stride, mut plain, mut busy) = (self.layout.grid.stride, vec![0; self.layout.plain_words()], 0);
        for (index, before) in before.iter().enumerate() {
            let mut changed = vec![0; stride];
            for (old, new) in before.chunks(stride).zip(sample(self, index).chunks(stride)) {
                changed.iter_mut().zip(old).zip(new).for_each(|((changed, old), new)| *changed |= old ^ new);
            }
            self.layout.unpack(&changed, &mut plain);
            busy += bytemuck::cast_slice::<_, u32>(&plain).iter().filter(|&&window| window != 0).count();
        }
        (busy * SAMPLE * height) as f64 / (bands * sparse::CORE * sparse::CORE) as f64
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
            layout.join_ends(row);
        }
    }
}

impl Running for Dense {
    fn engine(&self) -> Engine {
        Engine::Dense
    }

    fn run(&mut self, most: &BigUint, is_odd: bool) -> Result<Stretch> {
        let (most, mut done, mut outlook) = (capped(most), 0, None);
        self.make_room(most.min(LEAST_ROOM))?;
        let each = cost_of(&self.setup, self.rect, self.reached.len() as u64 + 1);
        let unwatched = ((STRETCH / each) as u64).next_multiple_of(HALO as u64).max(4 * HALO as u64);
        let planned = most.min(self.room).min(unwatched + sparse::LEAP);
        let watched = if planned >= LEAST_ROOM && planned < most { sparse::LEAP } else { 0 };
        while done < planned - watched {
            let generations = (planned - watched - done).min(HALO as u64);
            self.run_batch(generations as usize, is_odd ^ (done % 2 == 1));
            done += generations;
        }
        if watched > 0 {
            let busy = self.run_watched(is_odd ^ (done % 2 == 1));
            outlook = Some(Outlook { dense: each, sparse: sparse::cost(&self.setup, busy) });
        }
        Ok(Stretch { generations: planned.into(), work: each * planned as f64, outlook })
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

    fn bytes(&self) -> usize {
        self.slabs.iter().map(Slab::held).sum()
    }

    fn shrink(&mut self) {
        self.slabs.iter_mut().for_each(Slab::retire);
    }

    fn cells(&self, memory: Memory) -> Result<Cells> {
        let (mut sketch, mut plain) = (Sketch::new(memory), vec![0; self.layout.plain_words()]);
        for plane in 0..self.setup.stepper.planes() {
            for y in self.reached.clone().filter(|&y| self.row(plane, y).iter().any(|&word| word != 0)) {
                self.layout.unpack(self.row(plane, y), &mut plain);
                for (x, &word) in (self.rect.x..).step_by(64).zip(&plain) {
                    sketch.draw(x, self.rect.y + y as i64, plane, word)?;
                }
            }
        }
        sketch.finish()
    }
}
