//! Finds the best path through a graph in which an edge may have to wait for the weekly move or for assets.
//!
//! This is a multi-criteria Dijkstra search. Each node keeps every label that no other label dominates on time, assets
//! and spending, so the result is exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::AtomicBool;

use quadrille_core::{Result, refuse};
use quadrille_games::hexeract::action::{Action, Currency, Who};
use quadrille_games::hexeract::calendar::{Moment, WEEK, next_monday};
use quadrille_games::hexeract::world::World;

/// The currencies that pay for travel.
pub(super) const FARES: [Currency; 2] = [Currency::Movie, Currency::Fencehop];
const HORIZON: Moment = 520 * WEEK;
/// Bounds the time and the memory of one search.
const MAX_LABELS: usize = 4_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Quickest,
    /// Spends the fewest assets.
    Cheapest,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: usize,
    /// Optional actions before the move: a swap, and then breaking a fence.
    pub(super) first: [Option<Action>; 2],
    pub(super) go: Action,
    pub(super) fare: [i64; 2],
}

/// A span of time in which the player's options do not change. One begins at each Monday, payday or end of a bar.
struct Period {
    when: Moment,
    week: u32,
    /// What the player would have by then without spending or granting.
    balances: [i64; 2],
    /// How many grants they could have made by then.
    grants: u32,
}

pub(super) struct Timetable {
    who: Who,
    periods: Vec<Period>,
    first_free_week: u32,
    /// Arriving before this period is no better than arriving in it.
    min_period: usize,
}

#[derive(Clone, Copy)]
struct Label {
    period: usize,
    /// The first week whose move is unused.
    free_week: u32,
    /// The assets granted minus those spent, for each of [`FARES`].
    net: [i64; 2],
    granted: [u32; 2],
    spent: i64,
    steps: u32,
    /// The index of the previous label, its node, and the index of the edge from there. An edge itself is far larger.
    from: Option<[u32; 3]>,
}

impl Label {
    fn grants(&self) -> u32 {
        self.granted.iter().sum()
    }

    fn dominates(&self, other: &Self) -> bool {
        self.period <= other.period
            && self.free_week <= other.free_week
            && self.spent <= other.spent
            && self.grants() <= other.grants()
            && self.net.iter().zip(other.net).all(|(&own, theirs)| own >= theirs)
    }
}

impl Timetable {
    /// The timetable ends before any pending reset. It assumes that an inactive player activates.
    pub(super) fn new(world: &World, who: Who, not_before: Moment) -> Self {
        let person = world.person(who);
        let income = i64::from(!world.variant.has_mines);
        let balances = FARES.map(|currency| person.has(currency).min(u32::MAX.into()) as i64);
        let mut periods =
            vec![Period { when: world.now(), week: 0, balances, grants: (!world.has_granted(who)).into() }];
        while let Some(&Period { when, week, balances, grants }) = periods.last() {
            let (monday, payday) = (next_monday(when), world.calendar.next_payday(when));
            let next = monday.min(payday).min(if not_before > when { not_before } else { monday });
            if next >= world.next_reset().unwrap_or(world.now() + HORIZON) {
                break;
            }
            let is_payday = next == payday;
            let balances = balances.map(|held| held + income * i64::from(is_payday));
            periods.push(Period {
                when: next,
                week: week + u32::from(next == monday),
                balances,
                grants: grants + u32::from(is_payday),
            });
        }
        let min_period = periods.partition_point(|period| period.when < not_before);
        Self { who, periods, first_free_week: world.has_moved(who).into(), min_period }
    }

    /// Dated actions that lead from node `start` to node `goal`.
    pub(super) fn best(
        &self,
        aim: Aim,
        [start, goal]: [usize; 2],
        edges: impl Fn(usize) -> Vec<Edge>,
        stop: &AtomicBool,
    ) -> Result<Option<Vec<(Moment, Action)>>> {
        let rank = |label: &Label| match (aim, label.period.max(self.min_period) as i64) {
            (Aim::Quickest, period) => Reverse((period, label.spent, label.steps, label.period)),
            (Aim::Cheapest, period) => Reverse((label.spent, period, label.steps, label.period)),
        };
        let first = Label {
            period: 0,
            free_week: self.first_free_week,
            net: [0; 2],
            granted: [0; 2],
            spent: 0,
            steps: 0,
            from: None,
        };
        let (mut labels, mut queue) = (vec![first], BinaryHeap::from([(rank(&first), start, 0)]));
        let mut kept = rustc_hash::FxHashMap::<usize, Vec<usize>>::default();
        kept.insert(start, vec![0]);
        while let Some((_, node, at)) = queue.pop() {
            if node == goal {
                return Ok(Some(self.actions(&labels, at, edges)));
            }
            super::check_stop(stop)?;
            if labels.len() > MAX_LABELS {
                refuse!(
                    "this route has more than the limit of {MAX_LABELS} partial routes to compare; ask for a nearer goal"
                );
            }
            if !kept[&node].contains(&at) {
                continue;
            }
            for (index, edge) in edges(node).into_iter().enumerate() {
                for label in self.crossings(labels[at], edge) {
                    let rivals = kept.entry(edge.to).or_default();
                    if !rivals.iter().any(|&rival| labels[rival].dominates(&label)) {
                        rivals.retain(|&rival| !label.dominates(&labels[rival]));
                        rivals.push(labels.len());
                        queue.push((rank(&label), edge.to, labels.len()));
                        labels.push(Label { from: Some([at, node, index].map(|index| index as u32)), ..label });
                    }
                }
            }
        }
        Ok(None)
    }

    /// The labels for crossing an edge: the earliest crossing, and each later one that needs fewer grants.
    fn crossings(&self, label: Label, edge: Edge) -> Vec<Label> {
        let (is_weekly, mut crossings) = (edge.go.is_weekly(), Vec::<Label>::new());
        for (at, period) in self.periods.iter().enumerate().skip(label.period) {
            let lacking = [0, 1].map(|fare| (edge.fare[fare] - period.balances[fare] - label.net[fare]).max(0));
            let crossed = Label {
                period: at,
                free_week: label.free_week.max(period.week + u32::from(is_weekly)),
                net: [0, 1].map(|fare| label.net[fare] + lacking[fare] - edge.fare[fare]),
                granted: [0, 1].map(|fare| label.granted[fare] + lacking[fare] as u32),
                spent: label.spent + edge.fare.iter().sum::<i64>(),
                steps: label.steps + 1,
                from: None,
            };
            if crossed.grants() > period.grants || (is_weekly && period.week < label.free_week) {
                continue;
            }
            if crossings.last().is_none_or(|last| crossed.grants() < last.grants()) {
                crossings.push(crossed);
            }
            if lacking == [0; 2] || self.periods.last().is_some_and(|last| last.balances == period.balances) {
                break;
            }
        }
        crossings
    }

    /// Traces the actions back from a label. Each grant is made as early as possible, so that no month's grant is lost.
    fn actions(&self, labels: &[Label], mut last: usize, edges: impl Fn(usize) -> Vec<Edge>) -> Vec<(Moment, Action)> {
        let (mut actions, mut grants) = (Vec::new(), Vec::new());
        while let Label { period, granted, from: Some(from), .. } = labels[last] {
            let [before, node, index] = from.map(|index| index as usize);
            let edge = edges(node)[index];
            actions.extend(
                [edge.go]
                    .into_iter()
                    .chain(edge.first.into_iter().rev().flatten())
                    .map(|action| (self.periods[period].when, action)),
            );
            for (fare, currency) in FARES.into_iter().enumerate() {
                grants.extend((labels[before].granted[fare]..granted[fare]).map(|_| Action::Grant(currency, self.who)));
            }
            last = before;
        }
        let month = |count| self.periods[self.periods.partition_point(|period| period.grants < count)].when;
        let mut all: Vec<_> = (1..)
            .map(month)
            .take(grants.len())
            .zip(grants.into_iter().rev())
            .chain(actions.into_iter().rev())
            .collect();
        all.sort_by_key(|&(when, _)| when);
        all
    }
}

#[test]
fn a_search_gives_up_at_its_limit() {
    let periods = vec![Period { when: 0, week: 0, balances: [0; 2], grants: 0 }];
    let timetable = Timetable { who: 0, periods, first_free_week: 0, min_period: 0 };
    let endless = |node: usize| vec![Edge { to: node + 1, first: [None; 2], go: Action::Climb, fare: [0; 2] }];
    let refusal = timetable.best(Aim::Quickest, [0, usize::MAX], endless, &AtomicBool::new(false)).unwrap_err();
    assert!(refusal.to_string().contains("limit of 4000000 partial routes"));
}
