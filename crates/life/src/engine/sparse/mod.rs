//! The sparse engine keeps tiles only where there are cells, and works on them only while they change.
//!
//! A tile is a core of 24 by 24 cells. With a rim of 4 from its neighbours it fills a window, and that is enough for a
//! leap of 4 generations. If nothing in the window changed in the last leap, nothing in the core will in the next, so
//! the tile sleeps. Still lifes and blinkers cost nothing.

mod axis;
mod leap;
mod tiles;

use num_bigint::BigUint;
use quadrille_core::Result;
use quadrille_core::grid::low_bits;
use quadrille_core::search::vectorised;

use super::{Engine, Outlook, Running, STRETCH, Setup, Stretch, capped, dense};
use crate::cells::Sketch;
use crate::kernel::Window;
use crate::rule::Surface;
use crate::{Cells, Memory, Rect};
use leap::Leap;
use tiles::{Id, Tiles};

const RIM: usize = 4;
pub(super) const CORE: usize = Window::SIDE - 2 * RIM;
pub(super) const LEAP: u64 = RIM as u64;
const WHAT: &str = "the sparse engine";

pub(super) struct Sparse {
    setup: Setup,
    tiles: Tiles,
    /// Whether the tiles that sleep are known to repeat in a leap. After a shorter step they are not.
    knows_sleepers: bool,
    /// With this many tiles, it is time to forget the empty ones.
    crowded: usize,
    busy: Vec<Id>,
    fresh: Vec<Window>,
}

/// A rim cannot go more than once round a torus.
pub(super) fn suits(surface: Surface) -> bool {
    !matches!(surface, Surface::Torus(rect) if rect.width.min(rect.height) < RIM as u64)
}

/// The nanoseconds that a generation takes, with so many tiles awake.
pub(super) fn cost(setup: &Setup, awake: f64) -> f64 {
    let each = 20.0 * setup.stepper.planes() as f64 + 24.0 * setup.stepper.effort();
    (awake + 1.0) * each / LEAP as f64
}

impl Sparse {
    pub(super) fn new(setup: &Setup, cells: &Cells) -> Result<Self> {
        let planes = setup.stepper.planes();
        let most = setup.memory.bytes() / Tiles::bytes_each(planes) as u64;
        let mut tiles = Tiles::new(setup.rule.surface, planes, most.try_into().unwrap_or(usize::MAX));
        tiles.overflowed = cells.tile_counts().0 > most;
        if let Some(bounds) = cells.bounds()?.filter(|_| !tiles.overflowed) {
            cells.tiles_in(bounds, &mut |square, bitmaps| deal(&mut tiles, square.overlap(bounds), square, bitmaps));
        }
        if tiles.overflowed {
            return Err(setup.memory.reached(WHAT));
        }
        let crowded = crowded(&tiles);
        Ok(Self { setup: setup.clone(), tiles, knows_sleepers: false, crowded, busy: Vec::new(), fresh: Vec::new() })
    }

    /// Wakes every tile that has anything in its window.
    fn wake_all(&mut self) {
        for id in self.tiles.ids() {
            let mut lanes = [0; 4];
            for vector in self.tiles.planes_of(id).iter().flat_map(|plane| plane.0.as_chunks::<4>().0) {
                lanes.iter_mut().zip(vector).for_each(|(any, word)| *any |= word);
            }
            self.tiles.wake(id, leap::touched(&self.tiles.list[id as usize], bytemuck::cast(lanes)));
        }
    }

    /// Readies the tiles for a step, and says whether there was room.
    fn prepare(&mut self, generations: u64) -> bool {
        if self.tiles.overflowed || self.tiles.list.len() > self.crowded {
            self.fresh = Vec::new();
            self.tiles.forget_empty(self.setup.rule.surface);
            (self.crowded, self.knows_sleepers) = (crowded(&self.tiles), false);
        }
        if !self.knows_sleepers || generations < LEAP {
            self.wake_all();
        }
        !self.tiles.overflowed
    }
}

fn crowded(tiles: &Tiles) -> usize {
    3 * tiles.list.len() + 1024
}

/// Copies the `part` of a pattern's tile that lies on the surface into the tiles that it overlaps.
fn deal(tiles: &mut Tiles, part: Rect, square: Rect, bitmaps: &[crate::cells::Bitmap]) {
    let [across, down] = tiles.axes;
    let columns = across.tile_at(part.x)..=across.tile_at(part.right() - 1);
    let rows = down.tile_at(part.y)..=down.tile_at(part.bottom() - 1);
    for place in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
        let core = tiles.rect(place);
        let shared = core.overlap(part);
        for (plane, bitmap) in bitmaps.iter().enumerate() {
            let rows = &bitmap[(shared.y - square.y) as usize..][..shared.height as usize];
            let rows = rows.iter().map(|row| (row >> (shared.x - square.x) & low_bits(shared.width)) as u32);
            if rows.clone().any(|row| row != 0)
                && let Some(id) = tiles.at(place)
            {
                let window = &mut tiles.cells[id as usize * tiles.planes + plane];
                for (y, row) in (RIM + (shared.y - core.y) as usize..).zip(rows) {
                    *window.row_mut(y) |= row << (RIM as i64 + shared.x - core.x);
                }
            }
        }
    }
}

impl Running for Sparse {
    fn engine(&self) -> Engine {
        Engine::Sparse
    }

    fn run(&mut self, most: &BigUint, is_odd: bool) -> Result<Stretch> {
        let (limit, mut done, mut work) = (capped(most), 0, 0.0);
        while done < limit && (work < STRETCH || done < 2 * LEAP) {
            let generations = (limit - done).min(LEAP);
            match (self.prepare(generations) || self.prepare(generations), done) {
                (false, 0) => return Err(self.setup.memory.reached(WHAT)),
                (false, _) => break,
                (true, _) => {}
            }
            if self.tiles.awake() == 0 && generations == LEAP {
                let generations = most - (most - done) % LEAP;
                return Ok(Stretch {
                    generations,
                    work,
                    outlook: Some(Outlook { dense: Outlook::UNTHINKABLE, sparse: 0.0 }),
                });
            }
            self.tiles.take_awake(&mut self.busy);
            let Self { setup: Setup { stepper, .. }, tiles, busy, fresh, .. } = self;
            stepper.instructions().run(Leap { tiles, stepper, busy, fresh, generations: generations as u32, is_odd });
            self.knows_sleepers = generations == LEAP;
            work += cost(&self.setup, self.busy.len() as f64) * LEAP as f64;
            done += generations;
        }
        // Step by step, every tile is awake and each step costs a leap.
        let (awake, slowness) = if limit < LEAP { (self.busy.len(), LEAP as f64) } else { (self.tiles.awake(), 1.0) };
        let sparse = cost(&self.setup, awake as f64) * slowness;
        let outlook = Outlook { dense: dense::cost(&self.setup, self.tiles.bounds), sparse };
        Ok(Stretch { generations: done.into(), work, outlook: Some(outlook) })
    }

    fn population(&self) -> BigUint {
        let occupied =
            |planes: &[Window], word: usize| planes.iter().fold(0, |any, plane| any | plane.0[word]).count_ones();
        let count = |planes: &[Window]| u64::from((0..16).map(|word| occupied(planes, word)).sum::<u32>());
        vectorised(
            #[inline(always)]
            || self.tiles.cells.chunks(self.tiles.planes).map(count).sum::<u64>(),
        )
        .into()
    }

    fn bytes(&self) -> usize {
        let without_copy = Tiles::bytes_each(self.tiles.planes) - self.tiles.planes * size_of::<Window>();
        self.tiles.list.len() * without_copy + size_of_val(&*self.fresh)
    }

    fn shrink(&mut self) {
        self.fresh = Vec::new();
    }

    fn cells(&self, memory: Memory) -> Result<Cells> {
        let mut sketch = Sketch::new(memory);
        for id in self.tiles.ids() {
            let core = self.tiles.rect(self.tiles.places[id as usize]);
            for (plane, window) in
                self.tiles.planes_of(id).iter().enumerate().filter(|(_, window)| **window != Window::EMPTY)
            {
                for (row, y) in (RIM..).zip(core.y..core.bottom()) {
                    sketch.draw(core.x, y, plane, u64::from(window.row(row) >> RIM))?;
                }
            }
        }
        sketch.finish()
    }
}
