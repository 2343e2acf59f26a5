//! Choosing an engine, and choosing again as the pattern changes.
//!
//! What a generation costs the dense and the sparse engine can be estimated, so the cheaper one runs. What it costs
//! HashLife cannot, so that is tried from time to time, with a budget in proportion to the work at stake.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Engine, Outlook, Setup, Stretch, dense, sparse};
use crate::Cells;
use crate::cells::TILE;

/// The other flat engine must be this much cheaper, so that they do not take turns.
const CLEAR_GAIN: f64 = 1.15;
/// A change of engine costs about this many generations of the one that is left.
const CHANGE: f64 = 100.0;
/// A pattern whose tiles recur this often on average is orderly enough for HashLife at any length of run.
const ORDERLY: f64 = 8.0;
/// A trial may waste this share of the work that the flat engines have left.
const STAKE: f64 = 1.0 / 16.0;
/// It may also waste no more than all the work so far, or these nanoseconds: for a likely soup, and for the rest.
const FIRST_TRIAL: [f64; 2] = [3e7, 3e8];
/// A trial with less than this is not worth starting: on the open plane, and where only a cycle can repay it.
const SMALLEST_TRIAL: [f64; 2] = [3e5, 3e7];

#[derive(Default)]
pub(super) struct Auto {
    /// The last estimates.
    outlook: Outlook,
    /// The work and the generations in all, and the work after which HashLife may next be tried.
    spent: f64,
    generations: f64,
    next_trial: f64,
    /// What HashLife may yet spend beyond what a flat engine would have, and its generations since the estimates.
    credit: f64,
    hashed: f64,
    /// The engines that have lacked room, to which it does not go back by choice.
    cramped: Vec<Engine>,
}

fn rough(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e100)
}

impl Auto {
    /// The cheaper flat engine that may be used, and what a generation costs it.
    fn flat(&self, setup: &Setup) -> (Engine, f64) {
        let cost = |engine, cost: f64| if self.cramped.contains(&engine) { Outlook::UNTHINKABLE } else { cost };
        let dense = cost(Engine::Dense, self.outlook.dense);
        let sparse = cost(Engine::Sparse, self.outlook.sparse);
        if dense <= sparse || !sparse::suits(setup.rule.surface) {
            (Engine::Dense, dense)
        } else {
            (Engine::Sparse, sparse)
        }
    }

    /// Estimates from the cells alone, as if all of them were changing. Returns how often a tile recurs, on average.
    fn survey(&mut self, setup: &Setup, cells: &Cells) -> f64 {
        let (tiles, stored) = cells.tile_counts();
        let population = rough(&cells.population().0);
        let awake = (tiles as f64 * (TILE as f64 / sparse::CORE as f64).powi(2)).min(population / 4.0);
        self.outlook = match cells.allow_in_full(setup.memory).and_then(|()| cells.bounds()) {
            Ok(bounds) => Outlook { dense: dense::cost(setup, bounds), sparse: sparse::cost(setup, awake) },
            Err(_) => Outlook { dense: Outlook::UNTHINKABLE, sparse: Outlook::UNTHINKABLE },
        };
        tiles as f64 / stored.max(1) as f64
    }

    /// The engines to start with, best first.
    pub(super) fn first_choices(&mut self, setup: &Setup, cells: &Cells, left: &BigUint) -> [Engine; 3] {
        let is_orderly = self.survey(setup, cells) > ORDERLY && setup.rule.surface.rect().is_none();
        let (flat, each) = self.flat(setup);
        let other = if flat == Engine::Dense { Engine::Sparse } else { Engine::Dense };
        if is_orderly {
            self.credit = FIRST_TRIAL[0] + each * CHANGE;
        }
        if is_orderly || self.begins_trial(setup, rough(left)) {
            [Engine::Hash, flat, other]
        } else {
            [flat, other, Engine::Hash]
        }
    }

    fn begins_trial(&mut self, setup: &Setup, to_come: f64) -> bool {
        let (flat, each) = self.flat(setup);
        let budget = (each * to_come * STAKE).min(self.spent.max(FIRST_TRIAL[usize::from(flat == Engine::Sparse)]));
        let smallest = SMALLEST_TRIAL[usize::from(setup.rule.surface.rect().is_some())].max(2.0 * CHANGE * each);
        let begins = budget >= smallest && self.spent >= self.next_trial && !self.cramped.contains(&Engine::Hash);
        if begins {
            (self.credit, self.hashed) = (budget, 0.0);
        }
        begins
    }

    pub(super) fn note(&mut self, setup: &Setup, engine: Engine, stretch: &Stretch) {
        let generations = rough(&stretch.generations);
        (self.spent, self.generations) = (self.spent + stretch.work, self.generations + generations);
        self.outlook = stretch.outlook.unwrap_or(self.outlook);
        if engine == Engine::Hash {
            self.credit += self.flat(setup).1 * generations - stretch.work;
            self.hashed += generations;
        }
    }

    /// Whether it is worth fetching the cells from `engine`, to [choose](Auto::choose) again.
    pub(super) fn has_doubts(&mut self, setup: &Setup, engine: Engine, left: &BigUint) -> bool {
        if engine == Engine::Hash {
            return self.credit < 0.0;
        }
        // A caller that asks for a little at a time is likely to go on as long again.
        let to_come = rough(left).max(self.generations);
        let (best, each) = self.flat(setup);
        let current = if engine == Engine::Dense { self.outlook.dense } else { self.outlook.sparse };
        self.credit = 0.0;
        self.begins_trial(setup, to_come)
            || (best != engine && each * CLEAR_GAIN < current && (current - each) * to_come > current * CHANGE)
    }

    /// The engine to go on with, after doubts.
    pub(super) fn choose(&mut self, setup: &Setup, engine: Engine, cells: &Cells) -> Engine {
        if engine == Engine::Hash {
            // The pattern may have outgrown the estimates by which HashLife was judged.
            let before = self.flat(setup).1;
            self.survey(setup, cells);
            let after = self.flat(setup).1;
            self.credit += (after - before).max(0.0) * std::mem::take(&mut self.hashed) / 2.0;
            self.credit = if after < Outlook::UNTHINKABLE { self.credit } else { self.spent };
            self.next_trial = 3.0 * self.spent;
        }
        if self.credit > 0.0 { Engine::Hash } else { self.flat(setup).0 }
    }

    pub(super) fn rule_out(&mut self, engines: &[Engine]) {
        self.cramped.extend(engines.iter().filter(|engine| !self.cramped.contains(engine)).collect::<Vec<_>>());
        self.credit = self.spent.max(FIRST_TRIAL[1]);
    }
}
