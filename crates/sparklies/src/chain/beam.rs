//! Beam search over links. A pass never visits a position twice, so it drops rotations that gain nothing.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use quadrille_core::game::Random;
use quadrille_core::search::{Meter, Thinking};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::super::engine::{Engine, State};
use super::super::notation::Move;
use super::super::order::Step;
use super::evaluator::Evaluator;
use super::link::{Line, Link};

/// The bonus for each active cell when lines are ranked in the beam. It is no part of a finished turn's value.
const ACTIVE_CELL_BONUS: i32 = 30;
/// A turn loses one point for this many moves. People watch it being played, so a shorter turn is better.
const MOVES_PER_POINT: i32 = 3;
/// A pass stops after this many links in a row that do not raise its best priority.
const MAX_IDLE_LINKS: usize = 10;
/// A pass stops at this many links for each cell of the board, however well it is going.
const MAX_LINKS_PER_CELL: usize = 4;
/// Past this many remembered positions, about 40 MB, a pass forgets them and goes on.
const MAX_SEEN: usize = 3_000_000;

/// The best turn found: its moves, except the control move, and the line that they lead to.
pub(super) struct Plan<const N: usize> {
    pub(super) moves: Vec<Move>,
    pub(super) line: Line<N>,
}

/// A link, and the trail index of the link before it.
#[derive(Clone, Copy)]
struct TrailEntry {
    parent: Option<usize>,
    link: Link,
}

/// A line in the beam, and the trail index of its last link.
type BeamEntry<const N: usize> = (Line<N>, Option<usize>);

struct Candidate {
    priority: i32,
    tie_break: u64,
    /// The index of its parent in the beam.
    from: usize,
    link: Link,
}

pub(super) struct Beam<'a, const N: usize> {
    engine: &'a Engine<N>,
    evaluator: &'a Evaluator<N>,
    root: Line<N>,
    length: usize,
    trail: Vec<TrailEntry>,
    seen: FxHashSet<u64>,
    best_value: i32,
    best_links: Vec<Link>,
}

impl<'a, const N: usize> Beam<'a, N> {
    pub(super) fn new(engine: &'a Engine<N>, evaluator: &'a Evaluator<N>, state: &State<N>, length: usize) -> Self {
        let root =
            Line { field: state.field, control: None, control_unused: state.step == Step::Control, deactivations: 0 };
        let mut beam = Self {
            engine,
            evaluator,
            root,
            length,
            trail: Vec::new(),
            seen: FxHashSet::default(),
            best_value: i32::MIN,
            best_links: Vec::new(),
        };
        // Start with the shortest legal turn, so that there is a plan even if the budget is already spent.
        for (line, last) in beam.first_lines() {
            let value = beam.value(&line);
            if value > beam.best_value {
                (beam.best_value, beam.best_links) = (value, beam.links_to(last));
            }
        }
        beam
    }

    /// Makes one pass at this width. Returns whether a wider pass could find more and the budget allows one.
    pub(super) fn search(&mut self, width: usize, meter: &Meter, thinking: &mut Thinking) -> bool {
        self.trail.clear();
        self.seen.clear();
        let mut live = self.first_lines();
        // A small budget may run out within the first layer, and should favour no corner.
        live.sort_by_cached_key(|_| thinking.rng.bits());
        let (mut pruned, mut best_priority, mut idle) = (false, i32::MIN, 0);
        for _ in 0..MAX_LINKS_PER_CELL * self.engine.shape.board.cell_count() {
            let Some(mut candidates) = self.expand(&live, meter, thinking) else { return false };
            pruned |= candidates.len() > width;
            candidates.sort_unstable_by_key(|candidate| Reverse((candidate.priority, candidate.tie_break)));
            let Some(top) = candidates.first() else { break };
            idle = if top.priority > best_priority { 0 } else { idle + 1 };
            best_priority = best_priority.max(top.priority);
            if idle == MAX_IDLE_LINKS {
                break;
            }
            live = candidates
                .iter()
                .take(width)
                .map(|candidate| self.extend(&live[candidate.from], candidate.link))
                .collect();
        }
        pruned
    }

    pub(super) fn into_best(self) -> Plan<N> {
        let (mut moves, mut line) = (Vec::new(), self.root);
        for link in self.best_links {
            line.follow(link, &self.engine.near, self.evaluator.seat, |mv| moves.push(mv));
        }
        Plan { moves, line }
    }

    /// The lines in which the mover is ready to deactivate.
    fn first_lines(&mut self) -> Vec<BeamEntry<N>> {
        let root = (self.root, None);
        if self.root.field.active.is_empty() {
            self.root.openings(self.evaluator.seat).map(|link| self.extend(&root, link)).collect()
        } else {
            vec![root]
        }
    }

    /// Evaluates every link from every line, and returns those that can continue, or `None` if the budget runs out.
    fn expand(&mut self, live: &[BeamEntry<N>], meter: &Meter, thinking: &mut Thinking) -> Option<Vec<Candidate>> {
        let (mut candidates, mut links) = (Vec::new(), Vec::new());
        if self.seen.len() > MAX_SEEN {
            self.seen.clear();
        }
        for (from, (line, last)) in live.iter().enumerate() {
            line.links(&self.engine.near, self.evaluator.seat, &mut links);
            for link in links.drain(..) {
                if meter.is_spent(thinking) {
                    return None;
                }
                thinking.simulations += 1;
                let next = self.after(line, link);
                if next.deactivations as usize > self.length
                    || !self.seen.insert(FxBuildHasher.hash_one((next.field, next.control_unused)))
                {
                    continue;
                }
                let value = self.value(&next);
                if value > self.best_value {
                    (self.best_value, self.best_links) = (value, self.links_to(*last));
                    self.best_links.push(link);
                }
                if !next.field.active.is_empty() && !next.ends_game() {
                    let priority = value + ACTIVE_CELL_BONUS * next.field.active.len() as i32;
                    candidates.push(Candidate { priority, tie_break: thinking.rng.bits(), from, link });
                }
            }
        }
        Some(candidates)
    }

    fn after(&self, line: &Line<N>, link: Link) -> Line<N> {
        let mut next = *line;
        next.follow(link, &self.engine.near, self.evaluator.seat, |_| {});
        next
    }

    fn extend(&mut self, (line, parent): &BeamEntry<N>, link: Link) -> BeamEntry<N> {
        self.trail.push(TrailEntry { parent: *parent, link });
        (self.after(line, link), Some(self.trail.len() - 1))
    }

    fn value(&self, line: &Line<N>) -> i32 {
        self.evaluator.value(&line.field, line.control_unused) - line.deactivations / MOVES_PER_POINT
    }

    fn links_to(&self, last: Option<usize>) -> Vec<Link> {
        let indices = std::iter::successors(last, |&index| self.trail[index].parent);
        let mut links: Vec<_> = indices.map(|index| self.trail[index].link).collect();
        links.reverse();
        links
    }
}
