//! Choosing an exam's questions.

use quadrille_core::game::Random;

use super::facts::{Fact, Operation, Pool};
use super::settings::Settings;

/// At most one question in this many is trivial, unless an operation has no others.
pub(super) const TRIVIAL_ONE_IN: usize = 10;
/// About one question in this many is drawn from the weak facts.
const WEAK_ONE_IN: usize = 3;
/// The sample size for each pool. It is large enough to almost always include an unasked fact, if one exists.
const CANDIDATES: usize = 24;

pub(super) struct Picker {
    /// For each operation: all its facts, and those that are not trivial.
    pools: Vec<[Pool; 2]>,
}

impl Picker {
    pub(super) fn new(settings: &Settings) -> Self {
        let pools =
            settings.operations.iter().map(|&one| [0, one.min_nontrivial_operand()].map(|min| settings.pool(one, min)));
        Self { pools: pools.collect() }
    }

    /// Picks `length` questions, with an equal share for each operation. A fact that is repeated in `weak` is more
    /// likely to be picked.
    pub(super) fn pick(&self, length: usize, weak: &[Fact], random: &mut impl Random) -> Vec<Fact> {
        let weak: Vec<_> =
            weak.iter().copied().filter(|&fact| self.pools.iter().any(|[all, _]| all.has(fact))).collect();
        let mut questions = Vec::<Fact>::new();
        for _ in 0..length {
            let has_room_for_trivial =
                questions.iter().filter(|fact| fact.is_trivial()).count() < length / TRIVIAL_ONE_IN;
            let fewest = self.pools.iter().map(|[all, _]| count_of(all.operation, &questions)).min();
            let is_due = |fact: &Fact| Some(count_of(fact.0, &questions)) == fewest;
            let mut candidates = Vec::new();
            if random.below(WEAK_ONE_IN) == 0 {
                let fresh: Vec<_> = weak.iter().filter(|fact| is_due(fact) && !questions.contains(fact)).collect();
                candidates.extend((!fresh.is_empty()).then(|| *fresh[random.below(fresh.len())]));
            }
            candidates.extend(self.candidates(&questions, has_room_for_trivial, random));
            let penalties = |fact: &Fact| {
                let times = questions.iter().filter(|&asked| asked == fact).count();
                (!is_due(fact), questions.last() == Some(fact), fact.is_trivial() && !has_room_for_trivial, times)
            };
            questions.extend(candidates.into_iter().min_by_key(penalties));
        }
        questions
    }

    /// Any question but this one, if there is one.
    pub(super) fn other_than(&self, fact: Fact, random: &mut impl Random) -> Option<Fact> {
        self.candidates(&[fact], false, random)
            .into_iter()
            .filter(|&other| other != fact)
            .min_by_key(|other| other.is_trivial())
    }

    /// Samples candidates in order of preference: the operation that has been asked least comes first.
    fn candidates(&self, asked: &[Fact], may_be_trivial: bool, random: &mut impl Random) -> Vec<Fact> {
        let mut pools: Vec<_> = self.pools.iter().collect();
        pools.sort_by_cached_key(|[all, _]| (count_of(all.operation, asked), random.bits()));
        let allows_trivial = may_be_trivial && random.below(TRIVIAL_ONE_IN) == 0;
        let in_order = pools
            .into_iter()
            .flat_map(|[all, nontrivial]| if allows_trivial { [all, nontrivial] } else { [nontrivial, all] });
        in_order.flat_map(|pool| pool.sample(CANDIDATES, random)).collect()
    }
}

fn count_of(operation: Operation, facts: &[Fact]) -> usize {
    facts.iter().filter(|fact| fact.0 == operation).count()
}
