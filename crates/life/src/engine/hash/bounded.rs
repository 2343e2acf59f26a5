//! HashLife on a bounded grid. Each step runs on the open plane, and the result is clipped to the grid. A torus is
//! first surrounded with copies of its opposite edges. On other surfaces a step ends before the edges could affect it,
//! or is one generation long, with the ghosts in place.
//!
//! A pattern on a bounded grid must eventually repeat. Brent's cycle detection notices when it does, and all the
//! remaining whole cycles are skipped.

use num_bigint::BigUint;
use quadrille_core::Result;

use super::HashLife;
use crate::cells::CellsBuilder;
use crate::engine::{Backend, Engine, Progress, saturating_u64};
use crate::rule::Surface;
use crate::{Cells, Memory, Rect};

/// The nanoseconds to export a tile and import it again, and the fixed cost of a step, counted in tiles.
const TILE_COST: f64 = 2000.0;
const OVERHEAD_TILES: u64 = 4;

pub(super) struct Bounded {
    open: HashLife,
    rect: Rect,
    cells: Cells,
    /// If a step is under way, it is 2 to this power generations long.
    power: Option<u32>,
    /// For cycle detection: earlier cells, the phase of a flashing background at that time, and the generations since.
    checkpoint: (Cells, Option<bool>, BigUint),
    steps: u64,
}

impl Bounded {
    pub(super) fn new(open: HashLife, rect: Rect, cells: &Cells) -> Self {
        Self {
            open,
            rect,
            cells: cells.clone(),
            power: None,
            checkpoint: (Cells::default(), None, BigUint::ZERO),
            steps: 0,
        }
    }

    /// Loads the cells for the longest step that the edges allow. The step is 2 to the returned power generations long.
    fn begin_step(&mut self, limit: u64, is_odd: bool) -> Result<u32> {
        let setup = &self.open.setup;
        let margin = self.cells.bounds()?.map_or(0, |bounds| self.rect.margin_around(bounds) as u64);
        let reach = if setup.rule.surface.wraps() { self.rect.width.min(self.rect.height).min(1024) } else { 1 };
        let generations = if is_odd && setup.stepper.flashes() { 1 } else { limit.min(margin.max(reach)) };
        let (power, mut copies) = (generations.ilog2(), CellsBuilder::new(setup.memory));
        if setup.rule.surface.wraps() {
            let (width, height) = (self.rect.width as i64, self.rect.height as i64);
            for (dx, dy) in (0..9).filter(|&at| at != 4).map(|at| ((at % 3 - 1) * width, (at / 3 - 1) * height)) {
                self.cells.copy_to(&mut copies, self.rect.grown(1 << power).moved(-dx, -dy), dx, dy)?;
            }
        } else if matches!(setup.rule.surface, Surface::Joined(..)) && margin == 0 {
            let (on_edges, mut drawn) = (self.cells.without(self.rect.grown(-1)), Ok(()));
            on_edges.for_each_in(self.rect, |x, y, state| {
                let mut ghosts = setup.rule.surface.ghosts_of([x, y]);
                drawn = drawn.clone().and_then(|()| ghosts.try_for_each(|[x, y]| copies.run(x, y, 1, state)));
            });
            drawn?;
        }
        self.open.load(&self.cells.union(&copies.finish()?))?;
        Ok(power)
    }
}

impl Backend for Bounded {
    fn engine(&self) -> Engine {
        Engine::Hash
    }

    fn run(&mut self, limit: &BigUint, is_odd: bool) -> Result<Progress> {
        let power = match self.power.filter(|&power| limit.bits() > power.into()) {
            Some(power) => power,
            None => self.begin_step(saturating_u64(limit), is_odd)?,
        };
        self.power = Some(power);
        let (is_done, work) = self.open.attempt(power, is_odd)?;
        if !is_done {
            return Ok(Progress { generations: BigUint::ZERO, work, costs: None });
        }
        self.power = None;
        self.cells = self.open.cells(self.open.setup.memory)?.clipped(self.rect);
        let mut generations = BigUint::from(1u8) << power;
        let phase = Some((is_odd ^ (power == 0)) && self.open.setup.stepper.flashes());
        self.checkpoint.2 += &generations;
        self.steps += 1;
        if self.checkpoint.1 == phase && self.checkpoint.0 == self.cells {
            generations = limit - (limit - generations) % &self.checkpoint.2;
        } else if self.steps.is_power_of_two() {
            self.checkpoint = (self.cells.clone(), phase, BigUint::ZERO);
        }
        let work = work + (self.cells.tile_counts().1 + OVERHEAD_TILES) as f64 * TILE_COST;
        Ok(Progress { generations, work, costs: None })
    }

    fn population(&self) -> BigUint {
        self.cells.population().0
    }

    fn bytes(&self) -> usize {
        self.open.bytes() + self.cells.bytes() + self.checkpoint.0.bytes()
    }

    /// There is no need to free anything, since cloning `cells` takes no memory.
    fn shrink(&mut self) {}

    fn cells(&self, _: Memory) -> Result<Cells> {
        Ok(self.cells.clone())
    }
}
