//! Beam search over links. No position is visited twice in a pass, so idle rotation dies out.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use quadrille_core::game::Random;
use quadrille_core::search::{Meter, Thinking};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::super::engine::{Engine, State};
use super::super::notation::Move;
use super::super::order::Step;
use super::link::{Line, Link};
use super::value::Judge;

/// What an active cell promises. It steers the beam, and counts for nothing when the turn ends.
const ACTIVE_CELL: i32 = 30;
/// Somebody has to watch the turn, so the shorter of two equal ones is the better.
const MOVES_A_POINT: i32 = 3;
/// A pass gives up after this many links in a row that beat nothing earlier in it.
const PATIENCE: usize = 10;
/// A pass stops at this many links for each cell of the board, however well it is going.
const LINKS_A_CELL: usize = 4;
/// Past this many remembered positions, about 40 MB, a pass forgets them and goes on.
const MAX_SEEN: usize = 3_000_000;

/// The best turn found: its moves but for the control move, and where they lead.
pub(super) struct Plan<const N: usize> {
    pub(super) moves: Vec<Move>,
    pub(super) line: Line<N>,
}

/// A link, and the place in the trail of the link before it.
#[derive(Clone, Copy)]
struct Mark {
    parent: Option<usize>,
    link: Link,
}

/// A line in the beam, and the place in the trail of its last link.
type Live<const N: usize> = (Line<N>, Option<usize>);

struct Candidate {
    promise: i32,
    tie_break: u64,
    /// Its parent's place in the beam.
    from: usize,
    link: Link,
}

pub(super) struct Beam<'a, const N: usize> {
    engine: &'a Engine<N>,
    judge: &'a Judge<N>,
    root: Line<N>,
    length: usize,
    trail: Vec<Mark>,
    seen: FxHashSet<u64>,
    best_value: i32,
    best_links: Vec<Link>,
}

impl<'a, const N: usize> Beam<'a, N> {
    pub(super) fn new(engine: &'a Engine<N>, judge: &'a Judge<N>, state: &State<N>, length: usize) -> Self {
        let root =
            Line { field: state.field, control: None, control_in_hand: state.step == Step::Control, deactivations: 0 };
        let mut beam = Self {
            engine,
            judge,
            root,
            length,
            trail: Vec::new(),
            seen: FxHashSet::default(),
            best_value: i32::MIN,
            best_links: Vec::new(),
        };
        // Doing as little as the rules allow is a plan too, and needs no budget.
        for (line, last) in beam.first_lines() {
            let value = beam.value(&line);
            if value > beam.best_value {
                (beam.best_value, beam.best_links) = (value, beam.links_to(last));
            }
        }
        beam
    }

    /// Makes one pass, and says whether a wider one could still be of use.
    pub(super) fn search(&mut self, width: usize, meter: &Meter, thinking: &mut Thinking) -> bool {
        self.trail.clear();
        self.seen.clear();
        let mut live = self.first_lines();
        // A small budget may run out within the first layer, and should favour no corner.
        live.sort_by_cached_key(|_| thinking.rng.bits());
        let (mut pruned, mut high_water, mut idle) = (false, i32::MIN, 0);
        for _ in 0..LINKS_A_CELL * self.engine.shape.board.cell_count() {
            let Some(mut candidates) = self.expand(&live, meter, thinking) else { return false };
            pruned |= candidates.len() > width;
            candidates.sort_unstable_by_key(|candidate| Reverse((candidate.promise, candidate.tie_break)));
            let Some(top) = candidates.first() else { break };
            idle = if top.promise > high_water { 0 } else { idle + 1 };
            high_water = high_water.max(top.promise);
            if idle == PATIENCE {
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
            line.follow(link, &self.engine.near, self.judge.seat, |mv| moves.push(mv));
        }
        Plan { moves, line }
    }

    /// The lines in which the mover is ready to deactivate.
    fn first_lines(&mut self) -> Vec<Live<N>> {
        let root = (self.root, None);
        if self.root.field.active.is_empty() {
            self.root.openings(self.judge.seat).map(|link| self.extend(&root, link)).collect()
        } else {
            vec![root]
        }
    }

    /// Values every link from every line, and gives those that can go on, unless the budget ends.
    fn expand(&mut self, live: &[Live<N>], meter: &Meter, thinking: &mut Thinking) -> Option<Vec<Candidate>> {
        let (mut candidates, mut links) = (Vec::new(), Vec::new());
        if self.seen.len() > MAX_SEEN {
            self.seen.clear();
        }
        for (from, (line, last)) in live.iter().enumerate() {
            line.links(&self.engine.near, self.judge.seat, &mut links);
            for link in links.drain(..) {
                if meter.is_spent(thinking) {
                    return None;
                }
                thinking.simulations += 1;
                let next = self.after(line, link);
                if next.deactivations as usize > self.length
                    || !self.seen.insert(FxBuildHasher.hash_one((next.field, next.control_in_hand)))
                {
                    continue;
                }
                let value = self.value(&next);
                if value > self.best_value {
                    (self.best_value, self.best_links) = (value, self.links_to(*last));
                    self.best_links.push(link);
                }
                if !next.field.active.is_empty() && !next.ends_game() {
                    let promise = value + ACTIVE_CELL * next.field.active.len() as i32;
                    candidates.push(Candidate { promise, tie_break: thinking.rng.bits(), from, link });
                }
            }
        }
        Some(candidates)
    }

    fn after(&self, line: &Line<N>, link: Link) -> Line<N> {
        let mut next = *line;
        next.follow(link, &self.engine.near, self.judge.seat, |_| {});
        next
    }

    fn extend(&mut self, (line, parent): &Live<N>, link: Link) -> Live<N> {
        self.trail.push(Mark { parent: *parent, link });
        (self.after(line, link), Some(self.trail.len() - 1))
    }

    fn value(&self, line: &Line<N>) -> i32 {
        self.judge.value(&line.field, line.control_in_hand) - line.deactivations / MOVES_A_POINT
    }

    fn links_to(&self, last: Option<usize>) -> Vec<Link> {
        let marks = std::iter::successors(last, |&place| self.trail[place].parent);
        let mut links: Vec<_> = marks.map(|place| self.trail[place].link).collect();
        links.reverse();
        links
    }
}
