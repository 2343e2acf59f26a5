//! Who is left in a tuning, as its games come in.

use super::super::combination::Part;
use super::super::measures::Measure;
use super::super::tally::Tally;
use super::{Round, Tuning, after_heat_round};
use crate::stats::Confidence;

/// Rules are decisive if no more than this share of their games has no winner.
pub(super) const MAX_UNDECIDED: f64 = 0.25;
/// They reward skill if the stronger bot gets this share of what lies between an even score and a perfect one.
pub(super) const MIN_DEPTH: f64 = 0.3;
/// What falling short of each costs, beside the same distance from an even share.
const UNDECIDED_WEIGHT: f64 = 0.5;
const DEPTH_WEIGHT: f64 = 0.5;

/// A heat, or the final with its checks.
struct Group {
    /// The best first, once they have been ranked.
    left: Vec<usize>,
    round: usize,
    games_left: u64,
}

pub(in crate::study) struct Race<'a> {
    tuning: &'a Tuning,
    /// The heats, and then the final once they are all over.
    groups: Vec<Group>,
    /// For each rule set, the last round that it has been in.
    reached: Vec<usize>,
    /// The final's best three.
    podium: Vec<usize>,
}

impl Tally {
    /// How far the rules are from those that a tuning looks for. Less is better.
    pub(in crate::study) fn fault(&self) -> f64 {
        let even = 1.0 / self.main.scores.len() as f64;
        let gaps =
            self.main.scores.iter().filter_map(|sums| Some((sums.share(Confidence::NINETY_FIVE)?.value - even).abs()));
        let shallowness = self.depth_shown().map_or(0.0, |depth| (MIN_DEPTH - depth).max(0.0));
        gaps.reduce(f64::max).unwrap_or(1.0)
            + UNDECIDED_WEIGHT * (self.undecided() - MAX_UNDECIDED).max(0.0)
            + DEPTH_WEIGHT * shallowness
    }

    pub(super) fn undecided(&self) -> f64 {
        let shares =
            [Measure::Draws, Measure::Unfinished].map(|measure| self.estimate(measure, Confidence::NINETY_FIVE));
        shares.into_iter().flatten().map(|share| share.value).sum()
    }

    /// From 0 for an even score to 1 for a perfect one. It has few games, so it gets half the benefit of the doubt.
    pub(super) fn depth_shown(&self) -> Option<f64> {
        let (even, score) = (1.0 / self.main.scores.len() as f64, self.depth.share(Confidence::NINETY_FIVE)?);
        Some((f64::midpoint(score.value, score.high) - even) / (1.0 - even))
    }

    pub(super) fn could_be_even(&self) -> bool {
        let even = 1.0 / self.main.scores.len() as f64;
        let confidence = Confidence::bonferroni(self.main.scores.len() - 1);
        self.main
            .scores
            .iter()
            .all(|sums| sums.share(confidence).is_some_and(|score| (score.low..=score.high).contains(&even)))
    }
}

impl<'a> Race<'a> {
    pub(in crate::study) fn new(tuning: &'a Tuning, count: usize) -> Self {
        let mut race = Self { tuning, groups: Vec::new(), reached: vec![0; count], podium: Vec::new() };
        let mut members = vec![Vec::new(); tuning.heat_count.max(1)];
        (0..count).for_each(|index| members[tuning.heats.get(index).copied().unwrap_or(0)].push(index));
        for left in members {
            race.groups.push(Group { left, round: 0, games_left: 0 });
            race.begin(race.groups.len() - 1, 0);
        }
        race
    }

    fn begin(&mut self, group: usize, round: usize) {
        let (Round { games, .. }, group) = (&self.tuning.rounds[round], &mut self.groups[group]);
        (group.round, group.games_left) = (round, (games.end - games.start) * group.left.len() as u64);
        group.left.iter().for_each(|&index| self.reached[index] = round);
    }

    /// Counts a game. If that ends a round, `close` is told of each rule set's parts that are no longer wanted.
    pub(in crate::study) fn add(
        &mut self,
        index: usize,
        part: Part,
        tallies: &[Tally],
        mut close: impl FnMut(usize, &dyn Fn(Part) -> bool),
    ) {
        let own = if part == Part::Heat { self.tuning.heats[index] } else { self.tuning.heat_count };
        let group = &mut self.groups[own];
        group.games_left -= 1;
        if group.games_left > 0 {
            return;
        }
        let (round, next) = (group.round + 1, self.tuning.rounds.get(group.round + 1).map(|round| round.part));
        group.left.sort_by(|&one, &other| tallies[one].fault().total_cmp(&tallies[other].fault()));
        let mut dropped = group.left.split_off(match part {
            Part::Heat => after_heat_round(group.left.len()).min(group.left.len()),
            Part::Main => group.left.len().div_ceil(2),
            _ => group.left.len(),
        });
        if !matches!(part, Part::Check(_)) && (part == Part::Main || next == Some(Part::Check(0))) {
            // Each may be checked, but only in its own place.
            let earlier = self.podium.iter().filter(|&index| !group.left.contains(index) && !dropped.contains(index));
            let podium: Vec<_> =
                group.left.iter().chain(&dropped).chain(earlier).copied().take(super::MAX_CHECKS).collect();
            dropped.extend(&self.podium);
            self.podium = podium;
        }
        for &index in dropped.iter().filter(|index| !group.left.contains(index)) {
            close(index, &|part| !(matches!(part, Part::Check(_)) && self.podium.contains(&index)));
        }
        match next {
            Some(Part::Check(place)) if place == 0 || !tallies[index].could_be_even() => {
                for (own, &index) in (0..).zip(&self.podium) {
                    close(index, &|part| part != Part::Check(own));
                }
                group.left = vec![self.podium[place as usize]];
                self.begin(own, round);
            }
            Some(Part::Check(_)) | None => self.podium.iter().for_each(|&index| close(index, &|_| true)),
            Some(Part::Depth) if self.groups.iter().all(|heat| heat.games_left == 0) => {
                let left = self.groups.iter().flat_map(|heat| &heat.left).copied().collect();
                self.groups.push(Group { left, round, games_left: 0 });
                self.begin(self.tuning.heat_count, round);
            }
            Some(Part::Depth) => {}
            Some(_) => self.begin(own, round),
        }
    }

    /// The last part that a rule set has been in.
    pub(in crate::study) fn part_reached(&self, index: usize) -> Part {
        self.tuning.rounds[self.reached[index]].part
    }

    pub(in crate::study) fn was_checked(&self, index: usize) -> bool {
        matches!(self.part_reached(index), Part::Check(_))
    }

    /// Every rule set, with those that got furthest first, and among them the best.
    pub(in crate::study) fn order(&self, tallies: &[Tally]) -> Vec<usize> {
        let stage = |index: usize| if self.was_checked(index) { usize::MAX } else { self.reached[index] };
        let (mut order, faults): (Vec<_>, Vec<_>) =
            ((0..tallies.len()).collect(), tallies.iter().map(Tally::fault).collect());
        order.sort_by(|&one, &other| stage(other).cmp(&stage(one)).then(faults[one].total_cmp(&faults[other])));
        order
    }
}
