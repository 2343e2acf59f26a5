//! The `auto` setting: chooses an engine, and chooses again as the pattern changes.
//!
//! The dense and sparse engines are called *flat* here, since they keep no tree. Their cost per generation can be
//! estimated from the pattern's area and activity, so the cheaper of the two runs.
//!
//! HashLife's cost depends on how much the pattern repeats itself, which cannot be known in advance. So from time to
//! time it gets a *trial*, with a budget of *credit* in proportion to the work that is left. Each generation earns it
//! what a flat engine would have spent, and its own work is deducted. It runs until the credit is gone.
//!
//! All work and costs are in estimated nanoseconds.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Engine, FlatCosts, Progress, Setup, cellwise, dense, ranged, sparse, tiling};
use crate::Cells;
use crate::cells::TILE;

/// The other flat engine must be cheaper by this factor, so that the choice does not flip back and forth.
const MIN_SPEEDUP: f64 = 1.15;
/// Switching engines costs about this many generations of the old engine. A rule table's sparse ones are far slower.
const SWITCH_GENERATIONS: f64 = 100.0;
const TABLE_SWITCH_GENERATIONS: f64 = 10.0;
/// If each stored tile occurs more often than this on average, HashLife is tried first, however short the run.
const ORDERLY_TILE_REUSE: f64 = 8.0;
/// A trial may waste this share of the work that the flat engines have left.
const TRIAL_SHARE: f64 = 1.0 / 16.0;
/// A trial's budget is also limited to the work done so far, or to this if it is more. The first value applies when the
/// dense engine is cheaper (the pattern is probably a soup), and the second when the sparse one is.
const FIRST_TRIAL_BUDGET: [f64; 2] = [3e7, 3e8];
/// A trial needs at least this budget. The second value is for a large bounded grid, where HashLife gains only if it
/// finds a cycle.
const MIN_TRIAL_BUDGET: [f64; 2] = [3e5, 3e7];
/// On a bounded grid of no more cells than this, a cycle is likely and a trial is cheap.
const SMALL_GRID_CELLS: u64 = 4096;

#[derive(Default)]
pub(super) struct Auto {
    /// The latest estimates for the flat engines.
    costs: FlatCosts,
    /// Under a rule table, the population that they are for.
    population: Option<f64>,
    /// The total work and generations so far, and the total work at which the next trial may start.
    spent: f64,
    generations: f64,
    next_trial: f64,
    /// HashLife's remaining credit, and how many generations it has run since `costs` was estimated.
    credit: f64,
    hash_generations: f64,
    /// The engines that have hit the memory cap. They are used again only as a last resort.
    ruled_out: Vec<Engine>,
}

fn approximate(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e100)
}

fn is_small_grid(setup: &Setup) -> bool {
    setup.rule.surface.rect().is_some_and(|rect| rect.width.saturating_mul(rect.height) <= SMALL_GRID_CELLS)
}

impl Auto {
    /// Returns the cheaper usable flat engine, and its cost per generation.
    fn cheaper_flat(&self, setup: &Setup) -> (Engine, f64) {
        let cost = |engine, cost: f64| if self.ruled_out.contains(&engine) { FlatCosts::PROHIBITIVE } else { cost };
        let dense = cost(Engine::Dense, self.costs.dense);
        let sparse = cost(Engine::Sparse, self.costs.sparse);
        let is_dense = match setup.stepper.is_bit_sliced() {
            true => dense <= sparse || !sparse::supports(setup.rule.surface),
            false => dense < sparse && ranged::supports(setup.rule.surface),
        };
        if is_dense { (Engine::Dense, dense) } else { (Engine::Sparse, sparse) }
    }

    /// Updates `costs` from the cells alone, assuming that all of them are changing. Returns how many times a stored
    /// tile occurs, on average.
    fn estimate_costs(&mut self, setup: &Setup, cells: &Cells) -> f64 {
        let (tiles, stored) = cells.tile_counts();
        let population = approximate(&cells.population().0);
        let awake = (tiles as f64 * (TILE as f64 / tiling::CORE as f64).powi(2)).min(population / 4.0);
        self.costs = match cells.check_fits_expanded(setup.memory).and_then(|()| cells.bounds()) {
            Ok(bounds) if !setup.stepper.is_bit_sliced() => {
                // Most of such a pattern is often still, so go by what was measured, and by how it has grown since.
                let each = self.population.map_or(cellwise::CELL_COST, |before| self.costs.sparse / before);
                self.population = Some(population + 1.0);
                FlatCosts {
                    dense: ranged::table_cost(&setup.rule, bounds, tiles as f64),
                    sparse: each * (population + 1.0),
                }
            }
            Ok(bounds) => FlatCosts { dense: dense::cost(setup, bounds), sparse: tiling::sparse_cost(setup, awake) },
            Err(_) => FlatCosts { dense: FlatCosts::PROHIBITIVE, sparse: FlatCosts::PROHIBITIVE },
        };
        tiles as f64 / stored.max(1) as f64
    }

    /// The engines to start with, best first.
    pub(super) fn first_choices(&mut self, setup: &Setup, cells: &Cells, left: &BigUint) -> [Engine; 3] {
        let is_orderly = self.estimate_costs(setup, cells) > ORDERLY_TILE_REUSE && setup.rule.surface.rect().is_none();
        let (cheaper_flat, generation_cost) = self.cheaper_flat(setup);
        let other = if cheaper_flat == Engine::Dense { Engine::Sparse } else { Engine::Dense };
        if is_orderly {
            self.credit = FIRST_TRIAL_BUDGET[0] + generation_cost * SWITCH_GENERATIONS;
        }
        // A table's first estimate is too rough to go by, unless there is little to lose.
        let may_try = setup.stepper.is_bit_sliced() || is_small_grid(setup);
        if is_orderly || (may_try && self.try_start_trial(setup, approximate(left))) {
            [Engine::Hash, cheaper_flat, other]
        } else {
            [cheaper_flat, other, Engine::Hash]
        }
    }

    /// Starts a trial of HashLife if one is due and `generations_left` justify it. Returns whether it did.
    fn try_start_trial(&mut self, setup: &Setup, generations_left: f64) -> bool {
        let (cheaper_flat, generation_cost) = self.cheaper_flat(setup);
        let (work_left, switch_generations) = match setup.stepper.is_bit_sliced() || cheaper_flat == Engine::Dense {
            true => (generation_cost * generations_left, SWITCH_GENERATIONS),
            false => (
                generation_cost * generations_left * self.growth(generation_cost, generations_left),
                TABLE_SWITCH_GENERATIONS,
            ),
        };
        let budget = (work_left * TRIAL_SHARE)
            .min(self.spent.max(FIRST_TRIAL_BUDGET[usize::from(cheaper_flat == Engine::Sparse)]));
        let min_budget = MIN_TRIAL_BUDGET[usize::from(setup.rule.surface.rect().is_some() && !is_small_grid(setup))]
            .max(2.0 * switch_generations * generation_cost);
        let begins = budget >= min_budget && self.spent >= self.next_trial && !self.ruled_out.contains(&Engine::Hash);
        if begins {
            (self.credit, self.hash_generations) = (budget, 0.0);
        }
        begins
    }

    /// How many times as much the generations that are left will cost, on average, if the cost goes on growing as it
    /// has. A colony of loops costs the square of its age, and so three times its mean so far.
    fn growth(&self, generation_cost: f64, generations_left: f64) -> f64 {
        if self.spent * self.generations * generations_left <= 0.0 {
            return 1.0;
        }
        let power = (generation_cost * self.generations / self.spent).clamp(1.0, 3.0);
        let ahead = generations_left / self.generations;
        (libm::pow(1.0 + ahead, power) - 1.0) / (power * ahead)
    }

    /// Accounts for a slice of work that `engine` has done.
    pub(super) fn record(&mut self, setup: &Setup, engine: Engine, progress: &Progress) {
        let generations = approximate(&progress.generations);
        (self.spent, self.generations) = (self.spent + progress.work, self.generations + generations);
        self.costs = progress.costs.unwrap_or(self.costs);
        if engine == Engine::Hash {
            self.credit += self.cheaper_flat(setup).1 * generations - progress.work;
            self.hash_generations += generations;
        }
    }

    /// Whether a switch is likely enough to justify copying the cells out of `engine` for [`Auto::choose`].
    pub(super) fn should_reconsider(&mut self, setup: &Setup, engine: Engine, left: &BigUint) -> bool {
        if engine == Engine::Hash {
            return self.credit < 0.0;
        }
        // A caller that asks for a few generations at a time will probably ask for as many again as it has so far.
        let generations_left = approximate(left).max(self.generations);
        let (best, generation_cost) = self.cheaper_flat(setup);
        let current = if engine == Engine::Dense { self.costs.dense } else { self.costs.sparse };
        self.credit = 0.0;
        self.try_start_trial(setup, generations_left)
            || (best != engine
                && generation_cost * MIN_SPEEDUP < current
                && (current - generation_cost) * generations_left > current * SWITCH_GENERATIONS)
    }

    /// Picks the engine to continue with, once [`Auto::should_reconsider`] has returned true.
    pub(super) fn choose(&mut self, setup: &Setup, engine: Engine, cells: &Cells) -> Engine {
        if engine != Engine::Hash && !setup.stepper.is_bit_sliced() {
            self.population = Some(approximate(&cells.population().0) + 1.0);
        } else if engine == Engine::Hash {
            // If the pattern has grown, the old estimates earned HashLife too little credit, so make up the difference.
            let before = self.cheaper_flat(setup).1;
            self.estimate_costs(setup, cells);
            let after = self.cheaper_flat(setup).1;
            self.credit += (after - before).max(0.0) * std::mem::take(&mut self.hash_generations) / 2.0;
            self.credit = if after < FlatCosts::PROHIBITIVE { self.credit } else { self.spent };
            self.next_trial = 3.0 * self.spent;
        }
        if self.credit > 0.0 { Engine::Hash } else { self.cheaper_flat(setup).0 }
    }

    pub(super) fn rule_out(&mut self, engines: &[Engine]) {
        self.ruled_out.extend(engines.iter().filter(|engine| !self.ruled_out.contains(engine)).collect::<Vec<_>>());
        self.credit = self.spent.max(FIRST_TRIAL_BUDGET[1]);
    }
}
