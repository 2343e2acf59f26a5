//! The best way through a graph when each edge waits for a weekly move or for assets.
//!
//! It is Dijkstra's search over labels. A node keeps every label that no other beats on time, on each asset and on
//! spending at once, so the answer is exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::AtomicBool;

use quadrille_core::{Result, refuse};
use quadrille_games::hexeract::action::{Action, Currency, Who};
use quadrille_games::hexeract::calendar::{Moment, WEEK, next_monday};
use quadrille_games::hexeract::world::World;

/// What travel is paid in.
pub(super) const FARES: [Currency; 2] = [Currency::Movie, Currency::Fencehop];
const HORIZON: Moment = 520 * WEEK;
/// Bounds the time and the memory of one search.
const MAX_LABELS: usize = 4_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Quickest,
    /// In the fewest assets.
    Cheapest,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: usize,
    /// What clears the way: a swap, and then the breaking of a fence.
    pub(super) first: [Option<Action>; 2],
    pub(super) go: Action,
    pub(super) fare: [i64; 2],
}

/// A moment at which something new becomes possible.
struct Tick {
    when: Moment,
    week: u32,
    /// What the player would have by then without spending or granting.
    purse: [i64; 2],
    /// How many grants they could have made by then.
    grants: u32,
}

pub(super) struct Timetable {
    who: Who,
    ticks: Vec<Tick>,
    first_free_week: u32,
    /// There is nothing to gain by arriving before this tick.
    floor: usize,
}

#[derive(Clone, Copy)]
struct Label {
    tick: usize,
    /// The first week whose move is unused.
    free_week: u32,
    /// Granted less spent.
    net: [i64; 2],
    granted: [u32; 2],
    spent: i64,
    steps: u32,
    /// The label before, and the edge from it.
    from: Option<(usize, Edge)>,
}

impl Label {
    fn grants(&self) -> u32 {
        self.granted.iter().sum()
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        self.tick <= other.tick
            && self.free_week <= other.free_week
            && self.spent <= other.spent
            && self.grants() <= other.grants()
            && self.net.iter().zip(other.net).all(|(&own, theirs)| own >= theirs)
    }
}

impl Timetable {
    /// It stops short of any reset that is due. An inactive player is taken to activate.
    pub(super) fn new(world: &World, who: Who, not_before: Moment) -> Self {
        let person = world.person(who);
        let wage = i64::from(!world.variant.has_mines);
        let purse = FARES.map(|currency| person.has(currency).min(u32::MAX.into()) as i64);
        let mut ticks = vec![Tick { when: world.now(), week: 0, purse, grants: (!world.has_granted(who)).into() }];
        while let Some(&Tick { when, week, purse, grants }) = ticks.last() {
            let (monday, payday) = (next_monday(when), world.calendar.next_payday(when));
            let next = monday.min(payday).min(if not_before > when { not_before } else { monday });
            if next >= world.next_reset().unwrap_or(world.now() + HORIZON) {
                break;
            }
            let is_payday = next == payday;
            let purse = purse.map(|held| held + wage * i64::from(is_payday));
            ticks.push(Tick {
                when: next,
                week: week + u32::from(next == monday),
                purse,
                grants: grants + u32::from(is_payday),
            });
        }
        let floor = ticks.partition_point(|tick| tick.when < not_before);
        Self { who, ticks, first_free_week: world.has_moved(who).into(), floor }
    }

    /// Dated actions that lead from node `start` to node `goal`.
    pub(super) fn best(
        &self,
        aim: Aim,
        [start, goal]: [usize; 2],
        edges: impl Fn(usize) -> Vec<Edge>,
        stop: &AtomicBool,
    ) -> Result<Option<Vec<(Moment, Action)>>> {
        let rank = |label: &Label| match (aim, label.tick.max(self.floor) as i64) {
            (Aim::Quickest, tick) => Reverse((tick, label.spent, label.steps, label.tick)),
            (Aim::Cheapest, tick) => Reverse((label.spent, tick, label.steps, label.tick)),
        };
        let first = Label {
            tick: 0,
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
                return Ok(Some(self.actions(&labels, at)));
            }
            super::go_on_unless(stop)?;
            if labels.len() > MAX_LABELS {
                refuse!("this route has more than the limit of {MAX_LABELS} ways to weigh; ask for a nearer goal");
            }
            if !kept[&node].contains(&at) {
                continue;
            }
            for edge in edges(node) {
                for label in self.crossings(labels[at], edge) {
                    let rivals = kept.entry(edge.to).or_default();
                    if !rivals.iter().any(|&rival| labels[rival].is_as_good_as(&label)) {
                        rivals.retain(|&rival| !label.is_as_good_as(&labels[rival]));
                        rivals.push(labels.len());
                        queue.push((rank(&label), edge.to, labels.len()));
                        labels.push(Label { from: Some((at, edge)), ..label });
                    }
                }
            }
        }
        Ok(None)
    }

    /// The soonest crossing, and each later one that takes fewer grants.
    fn crossings(&self, label: Label, edge: Edge) -> Vec<Label> {
        let (is_weekly, mut crossings) = (edge.go.is_weekly(), Vec::<Label>::new());
        for (at, tick) in self.ticks.iter().enumerate().skip(label.tick) {
            let lacking = [0, 1].map(|fare| (edge.fare[fare] - tick.purse[fare] - label.net[fare]).max(0));
            let crossed = Label {
                tick: at,
                free_week: label.free_week.max(tick.week + u32::from(is_weekly)),
                net: [0, 1].map(|fare| label.net[fare] + lacking[fare] - edge.fare[fare]),
                granted: [0, 1].map(|fare| label.granted[fare] + lacking[fare] as u32),
                spent: label.spent + edge.fare.iter().sum::<i64>(),
                steps: label.steps + 1,
                from: None,
            };
            if crossed.grants() > tick.grants || (is_weekly && tick.week < label.free_week) {
                continue;
            }
            if crossings.last().is_none_or(|last| crossed.grants() < last.grants()) {
                crossings.push(crossed);
            }
            if lacking == [0; 2] || self.ticks.last().is_some_and(|last| last.purse == tick.purse) {
                break;
            }
        }
        crossings
    }

    /// Each grant is made as soon as its month begins, so that no month's is lost.
    fn actions(&self, labels: &[Label], mut last: usize) -> Vec<(Moment, Action)> {
        let (mut actions, mut grants) = (Vec::new(), Vec::new());
        while let Label { tick, granted, from: Some((before, edge)), .. } = labels[last] {
            actions.extend(
                [edge.go]
                    .into_iter()
                    .chain(edge.first.into_iter().rev().flatten())
                    .map(|action| (self.ticks[tick].when, action)),
            );
            for (fare, currency) in FARES.into_iter().enumerate() {
                grants.extend((labels[before].granted[fare]..granted[fare]).map(|_| Action::Grant(currency, self.who)));
            }
            last = before;
        }
        let month = |count| self.ticks[self.ticks.partition_point(|tick| tick.grants < count)].when;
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
