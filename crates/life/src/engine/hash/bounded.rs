//! HashLife on a torus or between walls: steps on the open plane, with the edges put right between them.
//!
//! Such a world must repeat in the end. Brent's method notices when it does, and the whole cycles left are skipped.

use num_bigint::BigUint;
use quadrille_core::Result;

use super::HashLife;
use crate::cells::Sketch;
use crate::engine::{Engine, Running, Stretch, capped};
use crate::{Cells, Memory, Rect};

/// Nanoseconds to take a tile out of the store and put it back, and the tiles' worth that any step costs.
const TILE_COST: f64 = 2000.0;
const LEAST_TILES: u64 = 4;

pub(super) struct Bounded {
    open: HashLife,
    rect: Rect,
    cells: Cells,
    /// The power of two of the step that is under way.
    power: Option<u32>,
    /// Earlier cells, whether their generation was odd, and the generations since.
    landmark: (Cells, Option<bool>, BigUint),
    steps: u64,
}

impl Bounded {
    pub(super) fn new(open: HashLife, rect: Rect, cells: &Cells) -> Self {
        Self {
            open,
            rect,
            cells: cells.clone(),
            power: None,
            landmark: (Cells::default(), None, BigUint::ZERO),
            steps: 0,
        }
    }

    /// Loads the cells for as long a step as the edges allow, and returns its power of two.
    fn begin_step(&mut self, most: u64, is_odd: bool) -> Result<u32> {
        let setup = &self.open.setup;
        let margin = self.cells.bounds()?.map_or(0, |bounds| self.rect.margin_around(bounds) as u64);
        let reach = if setup.rule.surface.wraps() { self.rect.width.min(self.rect.height).min(1024) } else { 1 };
        let generations = if is_odd && setup.stepper.flashes() { 1 } else { most.min(margin.max(reach)) };
        let (power, mut copies) = (generations.ilog2(), Sketch::new(setup.memory));
        if setup.rule.surface.wraps() {
            let (width, height) = (self.rect.width as i64, self.rect.height as i64);
            for (dx, dy) in (0..9).filter(|&at| at != 4).map(|at| ((at % 3 - 1) * width, (at / 3 - 1) * height)) {
                self.cells.copy_to(&mut copies, self.rect.grown(1 << power).moved(-dx, -dy), dx, dy)?;
            }
        }
        self.open.load(&self.cells.with(&copies.finish()?))?;
        Ok(power)
    }
}

impl Running for Bounded {
    fn engine(&self) -> Engine {
        Engine::Hash
    }

    fn run(&mut self, most: &BigUint, is_odd: bool) -> Result<Stretch> {
        let power = match self.power.filter(|&power| most.bits() > power.into()) {
            Some(power) => power,
            None => self.begin_step(capped(most), is_odd)?,
        };
        self.power = Some(power);
        let (is_done, work) = self.open.attempt(power, is_odd)?;
        if !is_done {
            return Ok(Stretch { generations: BigUint::ZERO, work, outlook: None });
        }
        self.power = None;
        self.cells = self.open.cells(self.open.setup.memory)?.clipped(self.rect);
        let mut generations = BigUint::from(1u8) << power;
        let phase = Some((is_odd ^ (power == 0)) && self.open.setup.stepper.flashes());
        self.landmark.2 += &generations;
        self.steps += 1;
        if self.landmark.1 == phase && self.landmark.0 == self.cells {
            generations = most - (most - generations) % &self.landmark.2;
        } else if self.steps.is_power_of_two() {
            self.landmark = (self.cells.clone(), phase, BigUint::ZERO);
        }
        let work = work + (self.cells.tile_counts().1 + LEAST_TILES) as f64 * TILE_COST;
        Ok(Stretch { generations, work, outlook: None })
    }

    fn population(&self) -> BigUint {
        self.cells.population().0
    }

    fn bytes(&self) -> usize {
        self.open.bytes() + self.cells.bytes() + self.landmark.0.bytes()
    }

    /// Its cells are copied for nothing.
    fn shrink(&mut self) {}

    fn cells(&self, _: Memory) -> Result<Cells> {
        Ok(self.cells.clone())
    }
}
