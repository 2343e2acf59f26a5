//! Each cell's exact chance of a mine, taking all the layouts that fit to be equally likely.
//!
//! Chains and the *interior*, which touches no clue, are tied together only by the number of mines.
//! The counts outgrow any float, so each chain's is scaled to a distribution, tilted by the density
//! of mines to keep the likely totals near 1, and the scales are carried as logarithms.

use std::ops::Range;
use std::sync::LazyLock;

use quadrille_core::grid::Cell;

use super::super::setup::{MAX_CELLS, Minefield};
use super::chain::{Failure, Frontier};
use super::{Knowledge, Status};

static LOG_FACTORIALS: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let running = |sum: &mut f64, n: usize| {
        *sum += (n.max(1) as f64).ln();
        Some(*sum)
    };
    (0..=MAX_CELLS).scan(0.0, running).collect()
});

/// A cell's chances of being a mine and of being safe. They are summed separately, so that a certainty is exactly zero
/// on one side.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(in super::super) struct Chance {
    pub(in super::super) mine: f64,
    pub(in super::super) safe: f64,
}

/// The distribution of the number of mines in one chain. Both ranges index `Odds::weights`.
#[derive(Debug, Clone)]
pub(super) struct Distribution {
    pub(super) fewest: usize,
    /// The weight of holding each number from the fewest up.
    pub(super) own: Range<usize>,
    /// The combined weight of the later chains and the interior, indexed by the spare mines that the chains up to this
    /// one use.
    pub(super) rest: Range<usize>,
}

#[derive(Debug, Default)]
pub(in super::super) struct Odds {
    pub(super) frontier: Frontier,
    /// The chance for any one cell of each of the frontier's groups.
    pub(super) chances: Vec<Chance>,
    pub(super) interior: Chance,
    pub(super) interior_cells: usize,
    /// The logarithm of the number of layouts.
    pub(super) log_layouts: f64,
    /// False if the frontier was so hard that some clues were left out. Chances of 0 and 1 are still correct then.
    pub(in super::super) is_exact: bool,
    pub(super) distributions: Vec<Distribution>,
    pub(super) weights: Vec<f64>,
    /// The mines that are left once every chain has its fewest.
    pub(super) spare: usize,
    total: f64,
    before: Vec<f64>,
    later: Vec<f64>,
    onward: Vec<f64>,
}

impl Odds {
    /// Computes the chances from all the clues, or from a subset if that is too hard.
    pub(in super::super) fn weigh_all(&mut self, rules: &Minefield, known: &mut Knowledge) {
        let clues = known.clues();
        self.is_exact = self.weigh(rules, known, &clues);
        if !self.is_exact {
            // With no clue at all it cannot fail.
            (0..4).rev().any(|kept| {
                let some: Vec<_> = clues.chunks(4).flat_map(|four| four.iter().take(kept)).copied().collect();
                self.weigh(rules, known, &some)
            });
        }
    }

    /// Computes every chance from these clues alone. Returns whether it succeeded.
    pub(in super::super) fn weigh(&mut self, rules: &Minefield, known: &Knowledge, clues: &[Cell]) -> bool {
        self.count(rules, known, clues).map(|()| self.compute_chances()).is_ok()
    }

    /// Finds the number of layouts, but no chances.
    pub(super) fn count(&mut self, rules: &Minefield, known: &Knowledge, clues: &[Cell]) -> Result<(), Failure> {
        self.frontier.count(rules, known, clues)?;
        self.interior_cells = known.unknown - self.frontier.cells.len();
        let mines = usize::try_from(known.mines_left).map_err(|_| Failure::Impossible)?;
        let tilt = ((mines + 1) as f64 / (known.unknown.saturating_sub(mines) + 1) as f64).clamp(0.05, 20.0);
        self.weights.clear();
        self.distributions.clear();
        self.log_layouts = 0.0;
        let (mut fewest, mut totals) = (0, 1);
        for chain in 0..self.frontier.chains.len() {
            let distribution = self.distribution(chain, tilt);
            fewest += distribution.fewest;
            totals += distribution.own.len() - 1;
            self.distributions.push(distribution);
        }
        self.spare = mines.checked_sub(fewest).ok_or(Failure::Impossible)?;

        let mut rest = self.weigh_interior(totals, tilt)?;
        for distribution in self.distributions.iter_mut().rev() {
            let start = self.weights.len();
            for used in 0..=rest.len() - distribution.own.len() {
                self.weights.push(dot(&self.weights[distribution.own.clone()], &self.weights[rest.start + used..]));
            }
            distribution.rest = std::mem::replace(&mut rest, start..self.weights.len());
        }
        self.total = self.weights[rest.start];
        self.log_layouts += self.total.ln();
        match self.total {
            0.0 => Err(Failure::Impossible),
            _ if self.log_layouts.is_finite() => Ok(()),
            _ => Err(Failure::TooHard),
        }
    }

    /// The frontier's groups: their cells, and each one's chance.
    pub(super) fn groups(&self) -> impl Iterator<Item = (&[Cell], Chance)> {
        let cells = self.frontier.groups.iter().map(|group| &self.frontier.cells[group.cells.clone()]);
        cells.zip(self.chances.iter().copied())
    }

    pub(in super::super) fn by_cell(&self, rules: &Minefield, known: &Knowledge) -> Vec<Chance> {
        let default_chance = |cell| match known.status(cell) {
            Status::Unknown => self.interior,
            Status::Mine => Chance { mine: 1.0, safe: 0.0 },
            Status::Safe | Status::Open(_) => Chance { mine: 0.0, safe: 1.0 },
        };
        let mut chances: Vec<_> = rules.board.cells().map(default_chance).collect();
        for (cells, chance) in self.groups() {
            cells.iter().for_each(|&cell| chances[usize::from(cell)] = chance);
        }
        chances
    }

    /// The unknown cells that touch none of the clues that were weighed.
    pub(super) fn interior(&self, rules: &Minefield, known: &Knowledge) -> Vec<Cell> {
        let mut is_frontier = vec![false; rules.board.cell_count()];
        self.frontier.cells.iter().for_each(|&cell| is_frontier[usize::from(cell)] = true);
        rules.board.cells().filter(|&cell| known.is_unknown(cell) && !is_frontier[usize::from(cell)]).collect()
    }

    /// The unknown cells that are the same in every layout.
    pub(in super::super) fn certainties(&self, rules: &Minefield, known: &Knowledge) -> Vec<(Cell, Status)> {
        let settled = |chance: Chance| match chance {
            Chance { mine: 0.0, .. } => Some(Status::Safe),
            Chance { safe: 0.0, .. } => Some(Status::Mine),
            _ => None,
        };
        let interior = if settled(self.interior).is_some() { self.interior(rules, known) } else { Vec::new() };
        let groups = self.groups().chain([(&interior[..], self.interior)]);
        let certain = groups.filter_map(|(cells, chance)| Some((cells, settled(chance)?)));
        certain.flat_map(|(cells, status)| cells.iter().map(move |&cell| (cell, status))).collect()
    }

    fn distribution(&mut self, chain: usize, tilt: f64) -> Distribution {
        let ends = &self.frontier.nodes[self.frontier.chains[chain].ends.clone()];
        let (fewest, most) =
            ends.iter().fold((usize::MAX, 0), |(low, high), end| (low.min(end.mines()), high.max(end.mines())));
        let own = self.weights.len()..self.weights.len() + most - fewest + 1;
        self.weights.resize(own.end, 0.0);
        let weights = &mut self.weights[own.clone()];
        for end in ends {
            weights[end.mines() - fewest] = end.ways * tilt.powi((end.mines() - fewest) as i32);
        }
        let scale: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= scale);
        self.log_layouts += scale.ln();
        Distribution { fewest, own, rest: 0..0 }
    }

    /// The weight of the interior, for each number of spare mines that the chains may take.
    fn weigh_interior(&mut self, totals: usize, tilt: f64) -> Result<Range<usize>, Failure> {
        let (start, log_tilt, logs) = (self.weights.len(), tilt.ln(), &LOG_FACTORIALS[..]);
        let (cells, spare) = (self.interior_cells, self.spare);
        self.weights.extend((0..totals).map(|taken| match spare.checked_sub(taken) {
            Some(mines) if mines <= cells => logs[cells] - logs[mines] - logs[cells - mines] - taken as f64 * log_tilt,
            _ => f64::NEG_INFINITY,
        }));
        let scale = self.weights[start..].iter().copied().fold(f64::NEG_INFINITY, f64::max);
        self.weights[start..].iter_mut().for_each(|weight| *weight = (*weight - scale).exp());
        self.log_layouts += scale;
        if scale.is_finite() { Ok(start..self.weights.len()) } else { Err(Failure::Impossible) }
    }

    /// Turns the counts into chances, by passing each chain the weight of everything else.
    fn compute_chances(&mut self) {
        let Self { frontier, weights, before, later, onward, .. } = self;
        onward.clear();
        onward.resize(frontier.nodes.len(), 0.0);
        before.clear();
        before.push(1.0 / self.total);
        for (chain, distribution) in frontier.chains.iter().zip(&self.distributions) {
            let (own, rest) = (&weights[distribution.own.clone()], &weights[distribution.rest.clone()]);
            for end in chain.ends.clone() {
                let extra = frontier.nodes[end].mines() - distribution.fewest;
                onward[end] = own[extra] * dot(before, &rest[extra..]) / frontier.nodes[end].ways;
            }
            later.clear();
            later.resize(rest.len(), 0.0);
            for (extra, weight) in own.iter().enumerate() {
                later[extra..].iter_mut().zip(&*before).for_each(|(sum, earlier)| *sum += weight * earlier);
            }
            std::mem::swap(before, later);
        }

        self.chances.resize(frontier.groups.len(), Chance::default());
        for (group, chance) in frontier.groups.iter().zip(&mut self.chances).rev() {
            let flows = frontier.edges[group.edges.clone()].iter().map(|edge| {
                let ahead = f64::from(edge.ways) * onward[edge.to as usize];
                onward[edge.from as usize] += ahead;
                (usize::from(edge.mines), ahead * frontier.nodes[edge.from as usize].ways)
            });
            *chance = Chance::among(group.cells.len(), flows);
        }
        let rest = self.distributions.last().map_or(0, |distribution| distribution.rest.start);
        let flows = before.iter().zip(&weights[rest..]).map(|(chains, interior)| chains * interior);
        self.interior = Chance::among(self.interior_cells, (0..=self.spare).rev().zip(flows));
    }
}

impl Chance {
    /// The chance for one of `cells` interchangeable cells, from the probability of each number of mines among them.
    #[inline]
    fn among(cells: usize, outcomes: impl Iterator<Item = (usize, f64)>) -> Self {
        let (mine, safe) = outcomes.fold((0.0, 0.0), |(mine, safe), (mines, share)| {
            (mine + share * mines as f64, safe + share * cells.saturating_sub(mines) as f64)
        });
        Self { mine: mine / cells.max(1) as f64, safe: safe / cells.max(1) as f64 }
    }
}

#[inline]
fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
