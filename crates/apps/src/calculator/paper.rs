//! Choosing an exam's questions.

use quadrille_core::game::Random;

use super::facts::{Fact, Pool};
use super::settings::Settings;

/// The share of questions that may be trivial, where there are others.
pub(super) const TRIVIAL_ONE_IN: usize = 10;
/// The share that is given to facts that have been missed.
const WEAK_ONE_IN: usize = 3;
/// Enough that one of them is all but always new, if any is.
const CANDIDATES: usize = 24;

pub(super) struct Setter {
    /// For each operation: all its facts, and those that are not trivial.
    pools: Vec<[Pool; 2]>,
}

impl Setter {
    pub(super) fn new(settings: &Settings) -> Self {
        let pools =
            settings.operations.iter().map(|&one| [0, one.least_worthwhile()].map(|least| settings.pool(one, least)));
        Self { pools: pools.collect() }
    }

    /// `weak` has a fact once for each time that it is owed.
    pub(super) fn paper(&self, length: usize, weak: &[Fact], chance: &mut impl Random) -> Vec<Fact> {
        let weak: Vec<_> =
            weak.iter().copied().filter(|&fact| self.pools.iter().any(|[all, _]| all.has(fact))).collect();
        let mut paper = Vec::<Fact>::new();
        for _ in 0..length {
            let has_room_for_trivial = paper.iter().filter(|fact| fact.is_trivial()).count() < length / TRIVIAL_ONE_IN;
            let mut candidates = Vec::new();
            if chance.below(WEAK_ONE_IN) == 0 {
                let fresh: Vec<_> = weak.iter().filter(|fact| !paper.contains(fact)).collect();
                candidates.extend((!fresh.is_empty()).then(|| *fresh[chance.below(fresh.len())]));
            }
            candidates.extend(self.candidates(&paper, has_room_for_trivial, chance));
            let faults = |fact: &Fact| {
                let times = paper.iter().filter(|&asked| asked == fact).count();
                (paper.last() == Some(fact), fact.is_trivial() && !has_room_for_trivial, times)
            };
            paper.extend(candidates.into_iter().min_by_key(faults));
        }
        paper
    }

    /// Any question but this one, if there is one.
    pub(super) fn other_than(&self, fact: Fact, chance: &mut impl Random) -> Option<Fact> {
        self.candidates(&[fact], false, chance)
            .into_iter()
            .filter(|&other| other != fact)
            .min_by_key(|other| other.is_trivial())
    }

    /// The likeliest come first: those of the operation that has been asked least.
    fn candidates(&self, asked: &[Fact], may_be_trivial: bool, chance: &mut impl Random) -> Vec<Fact> {
        let mut pools: Vec<_> = self.pools.iter().collect();
        pools.sort_by_cached_key(|[all, _]| {
            (asked.iter().filter(|fact| fact.0 == all.operation).count(), chance.bits())
        });
        let is_open = may_be_trivial && chance.below(TRIVIAL_ONE_IN) == 0;
        let in_order =
            pools.into_iter().flat_map(|[all, worthwhile]| if is_open { [all, worthwhile] } else { [worthwhile, all] });
        in_order.flat_map(|pool| pool.sample(CANDIDATES, chance)).collect()
    }
}
