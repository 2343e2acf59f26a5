//! The sparse engine stores tiles only where there are cells, and computes them only while they change. It is the
//! fastest on ash and scattered objects.
//!
//! A tile owns a *core* of 24 by 24 cells. With a *halo* of 4 cells on every side, copied from its neighbours, it fills
//! one of the kernel's 32 by 32 windows. A change spreads by one cell per generation at most, so the window determines
//! the core 4 generations later. Those 4 generations are one *step*.
//!
//! If a step leaves a tile's whole window as it was, the next step will leave its core as it is, so the tile *sleeps*.
//! A tile whose core changes *wakes* every tile that has the change in its window, and creates any that is missing.
//! Only tiles that are awake are computed, so still lifes and oscillators of period 2 or 4 cost nothing. Empty tiles
//! are pruned from time to time.

mod axis;
mod step;
mod tiles;

use num_bigint::BigUint;
use quadrille_core::Result;
use quadrille_core::grid::low_bits;
use quadrille_core::search::vectorised;

use super::tiling::{HALO, STEP_GENERATIONS, sparse_cost};
use super::{Backend, Engine, FlatCosts, Progress, SLICE_NANOS, Setup, dense, saturating_u64};
use crate::cells::CellsBuilder;
use crate::kernel::Window;
use crate::rule::Surface;
use crate::{Cells, Memory, Rect};
use step::{Step, WakeAll};
use tiles::{Id, Tiles};

const WHAT: &str = "the sparse engine";

pub(super) struct Sparse {
    setup: Setup,
    tiles: Tiles,
    /// Whether a full step is known to leave the sleeping tiles unchanged. After a shorter step it is not known.
    are_sleepers_stable: bool,
    /// Empty tiles are pruned when there are more tiles than this.
    prune_threshold: usize,
    busy: Vec<Id>,
    scratch: Vec<Window>,
}

/// Whether this engine can run on `surface`. It cannot if a halo would wrap round a torus more than once, or be turned.
pub(super) fn supports(surface: Surface) -> bool {
    match surface {
        Surface::Torus(rect) => rect.width.min(rect.height) >= HALO as u64,
        Surface::Joined(..) => false,
        Surface::Open | Surface::Walled(_) => true,
    }
}

impl Sparse {
    pub(super) fn new(setup: &Setup, cells: &Cells) -> Result<Self> {
        let planes = setup.stepper.planes();
        let max_tiles = setup.memory.bytes() / Tiles::bytes_each(planes) as u64;
        let mut tiles = Tiles::new(setup.rule.surface, planes, max_tiles.try_into().unwrap_or(usize::MAX));
        tiles.overflowed = cells.tile_counts().0 > max_tiles;
        if let Some(bounds) = cells.bounds()?.filter(|_| !tiles.overflowed) {
            cells.tiles_in(bounds, &mut |square, bitmaps| {
                copy_into_tiles(&mut tiles, square.overlap(bounds), square, bitmaps)
            });
        }
        if tiles.overflowed {
            return Err(setup.memory.cap_error(WHAT));
        }
        let prune_threshold = prune_threshold(&tiles);
        Ok(Self {
            setup: setup.clone(),
            tiles,
            are_sleepers_stable: false,
            prune_threshold,
            busy: Vec::new(),
            scratch: Vec::new(),
        })
    }

    /// Prunes and wakes tiles as a step of `generations` needs. Returns false if the memory cap was reached.
    fn prepare(&mut self, generations: u64) -> bool {
        if self.tiles.overflowed || self.tiles.list.len() > self.prune_threshold {
            self.scratch = Vec::new();
            self.tiles.prune_empty(self.setup.rule.surface);
            (self.prune_threshold, self.are_sleepers_stable) = (prune_threshold(&self.tiles), false);
        }
        if !self.are_sleepers_stable || generations < STEP_GENERATIONS {
            self.setup.stepper.instructions().run(WakeAll(&mut self.tiles));
        }
        !self.tiles.overflowed
    }
}

fn prune_threshold(tiles: &Tiles) -> usize {
    3 * tiles.list.len() + 1024
}

/// Copies `part` of a tile of [`Cells`], which covers `square`, into the sparse tiles that it overlaps.
fn copy_into_tiles(tiles: &mut Tiles, part: Rect, square: Rect, bitmaps: &[crate::cells::Bitmap]) {
    let [across, down] = tiles.axes;
    let columns = across.tile_at(part.x)..=across.tile_at(part.right() - 1);
    let rows = down.tile_at(part.y)..=down.tile_at(part.bottom() - 1);
    for coords in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
        let core = tiles.rect(coords);
        let shared = core.overlap(part);
        for (plane, bitmap) in bitmaps.iter().enumerate() {
            let rows = &bitmap[(shared.y - square.y) as usize..][..shared.height as usize];
            let rows = rows.iter().map(|row| (row >> (shared.x - square.x) & low_bits(shared.width)) as u32);
            if rows.clone().any(|row| row != 0)
                && let Some(id) = tiles.at(coords)
            {
                let window = &mut tiles.cells[id as usize * tiles.planes + plane];
                for (y, row) in (HALO + (shared.y - core.y) as usize..).zip(rows) {
                    *window.row_mut(y) |= row << (HALO as i64 + shared.x - core.x);
                }
            }
        }
    }
}

impl Backend for Sparse {
    fn engine(&self) -> Engine {
        Engine::Sparse
    }

    fn run(&mut self, generation_limit: &BigUint, is_odd: bool) -> Result<Progress> {
        let (limit, mut done, mut work) = (saturating_u64(generation_limit), 0, 0.0);
        while done < limit && (work < SLICE_NANOS || done < 2 * STEP_GENERATIONS) {
            let generations = (limit - done).min(STEP_GENERATIONS);
            match (self.prepare(generations) || self.prepare(generations), done) {
                (false, 0) => return Err(self.setup.memory.cap_error(WHAT)),
                (false, _) => break,
                (true, _) => {}
            }
            if self.tiles.are_all_asleep() && generations == STEP_GENERATIONS {
                let generations = generation_limit - (generation_limit - done) % STEP_GENERATIONS;
                return Ok(Progress {
                    generations,
                    work,
                    costs: Some(FlatCosts { dense: FlatCosts::PROHIBITIVE, sparse: 0.0 }),
                });
            }
            self.tiles.take_awake(&mut self.busy);
            let Self { setup: Setup { stepper, .. }, tiles, busy, scratch, .. } = self;
            stepper.instructions().run(Step { tiles, stepper, busy, scratch, generations: generations as u32, is_odd });
            self.are_sleepers_stable = generations == STEP_GENERATIONS;
            work += sparse_cost(&self.setup, self.busy.len() as f64) * STEP_GENERATIONS as f64;
            done += generations;
        }
        // If the caller asks for less than a full step at a time, every tile is awake and each call costs a full step.
        let slowness = if limit < STEP_GENERATIONS { STEP_GENERATIONS as f64 } else { 1.0 };
        let sparse = sparse_cost(&self.setup, self.busy.len() as f64) * slowness;
        let costs = FlatCosts { dense: dense::cost(&self.setup, self.tiles.bounds), sparse };
        Ok(Progress { generations: done.into(), work, costs: Some(costs) })
    }

    fn population(&self) -> BigUint {
        let occupied =
            |planes: &[Window], word: usize| planes.iter().fold(0, |any, plane| any | plane.0[word]).count_ones();
        let count = |planes: &[Window]| u64::from((0..16).map(|word| occupied(planes, word)).sum::<u32>());
        vectorised(
            #[inline(always)]
            || match self.tiles.planes {
                1 => bytemuck::cast_slice::<_, u64>(&self.tiles.cells)
                    .iter()
                    .map(|word| u64::from(word.count_ones()))
                    .sum(),
                planes => self.tiles.cells.chunks(planes).map(count).sum::<u64>(),
            },
        )
        .into()
    }

    fn bytes(&self) -> usize {
        let without_copy = Tiles::bytes_each(self.tiles.planes) - self.tiles.planes * size_of::<Window>();
        self.tiles.list.len() * without_copy + size_of_val(&*self.scratch)
    }

    fn shrink(&mut self) {
        self.scratch = Vec::new();
    }

    fn cells(&self, memory: Memory) -> Result<Cells> {
        let mut builder = CellsBuilder::new(memory);
        for id in self.tiles.ids() {
            let core = self.tiles.rect(self.tiles.coordinates[id as usize]);
            for (plane, window) in
                self.tiles.planes_of(id).iter().enumerate().filter(|(_, window)| **window != Window::EMPTY)
            {
                for (row, y) in (HALO..).zip(core.y..core.bottom()) {
                    builder.draw(core.x, y, plane, u64::from(window.row(row) >> HALO))?;
                }
            }
        }
        builder.finish()
    }
}
