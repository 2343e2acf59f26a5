//! One thread's part of the search.

use std::cmp::Reverse;

use super::{Choice, Model, SearchResult, TableEntry, Tables, WON};
use crate::game::{Random, Seat};
use crate::search::{Meter, Thinking};

/// Depth is counted in quarters of a ply, so that reductions can be fractional.
const ONE_PLY: i32 = 4;
const MAX_DEPTH: i32 = u8::MAX as i32;
/// This many root moves are evaluated however little time there is.
const MIN_ROOT_MOVES: usize = 24;
const EVALUATIONS_PER_CLOCK_READ: u64 = 16;
/// A child's search is reduced by a quarter of a ply for each such margin by which it trails the best child.
const MARGIN_PER_REDUCTION: i32 = 64;
const INFINITY: i32 = 1 << 20;

/// A child, by its index among its siblings.
#[derive(Clone, Copy)]
struct Ranked {
    index: usize,
    key: u64,
    /// Its static evaluation, for the seat that would choose it.
    value: i32,
}

/// Values are for the side to move, as in negamax: the searching seat, or all the others together.
pub(super) struct Worker<'a, M: Model> {
    model: &'a M,
    seat: Seat,
    tables: &'a Tables,
    meter: &'a Meter,
    thinking: &'a mut Thinking,
    /// Buffers to reuse.
    spare: Vec<(Vec<M::Node>, Vec<Ranked>)>,
}

impl<'a, M: Model> Worker<'a, M> {
    pub(super) fn new(
        model: &'a M,
        seat: Seat,
        tables: &'a Tables,
        meter: &'a Meter,
        thinking: &'a mut Thinking,
    ) -> Self {
        Self { model, seat, tables, meter, thinking, spare: Vec::new() }
    }

    pub(super) fn deepen(&mut self, choices: &[Choice<M::Node>], thread: usize) -> SearchResult {
        // Shuffling breaks ties at random, and picks which later choices are evaluated if time runs out.
        let mut order: Vec<_> = (0..choices.len()).collect();
        order.sort_by_cached_key(|_| self.thinking.rng.bits());
        let mut ranked = Vec::new();
        for index in order {
            if index < MIN_ROOT_MOVES || !self.meter.is_out_of_time(self.thinking) {
                let (Choice { node, bonus }, key) = (&choices[index], self.key(&choices[index].node));
                ranked.push(Ranked { index, key, value: self.value(node, key) + bonus });
            }
        }
        ranked.sort_by_key(|child| Reverse(child.value));
        let top = ranked[0].value;
        let mut result = SearchResult { best: ranked[0].index, value: top, depth: ONE_PLY };
        // Threads search different depths, or they would all do the same work.
        let depths = (2 * ONE_PLY + (thread % 2) as i32 * ONE_PLY / 2..=MAX_DEPTH).step_by(ONE_PLY as usize);
        'deepening: for depth in depths {
            if result.value.abs() >= WON || self.meter.is_spent(self.thinking) {
                break;
            }
            let mut best = (-INFINITY, 0);
            for (rank, &child) in ranked.iter().enumerate() {
                let Choice { node, bonus } = &choices[child.index];
                let (plain, less) =
                    (Ranked { value: child.value - bonus, ..child }, reduction(rank, top - child.value));
                let Some(value) = self.probe(node, plain, 1, (depth, less), (best.0 - bonus, INFINITY)) else {
                    break 'deepening;
                };
                if value + bonus > best.0 {
                    best = (value + bonus, rank);
                    if best.0 > -WON {
                        (result.best, result.value) = (child.index, best.0);
                    }
                }
            }
            // If every choice loses, keep the previous best, whose loss took the deepest search to find.
            (result.value, result.depth) = (best.0, depth);
            ranked[..=best.1].rotate_right(1);
        }
        result
    }

    fn key(&self, node: &M::Node) -> u64 {
        self.model.key(node) ^ (self.seat as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    /// The static evaluation, for the searching seat.
    fn value(&mut self, node: &M::Node, key: u64) -> i32 {
        self.thinking.simulations += 1;
        if let Some(entry) = self.tables.evaluations.get(key) {
            return entry.value.into();
        }
        let value = self.model.value(node, self.seat);
        self.tables.evaluations.put(
            key,
            TableEntry { value: value as i16, depth: 0, is_lower_bound: true, is_upper_bound: true, best: 0 },
        );
        value
    }

    /// Evaluates a child, unless the budget has run out.
    fn rank(&mut self, index: usize, child: &M::Node, side: i32) -> Option<Ranked> {
        if self.thinking.simulations.is_multiple_of(EVALUATIONS_PER_CLOCK_READ) && self.meter.is_spent(self.thinking) {
            return None;
        }
        let key = self.key(child);
        Some(Ranked { index, key, value: side * self.value(child, key) })
    }

    /// Searches a reduced child with a null window first, and again in full if it beats alpha.
    fn probe(
        &mut self,
        child: &M::Node,
        Ranked { key, value: static_value, .. }: Ranked,
        side: i32,
        (depth, reduction): (i32, i32),
        (alpha, beta): (i32, i32),
    ) -> Option<i32> {
        let Some(mover) = self.model.mover(child) else { return Some(static_value) };
        let next_side = if mover == self.seat { 1 } else { -1 };
        let mut search = |depth, alpha: i32, beta: i32| match depth {
            ..=0 => Some(static_value),
            _ if next_side == side => self.search(child, key, side, depth, alpha, beta),
            _ => self.search(child, key, next_side, depth, -beta, -alpha).map(|value| -value),
        };
        let depth = depth - ONE_PLY;
        if reduction > 0 {
            let value = search(depth - reduction, alpha, alpha + 1)?;
            if value <= alpha {
                return Some(value);
            }
        }
        search(depth, alpha, beta)
    }

    fn search(&mut self, node: &M::Node, key: u64, side: i32, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        let entry = self.tables.transpositions.get(key);
        if let Some(value) = entry.and_then(|entry| entry.cutoff(depth, alpha, beta)) {
            return Some(value);
        }
        let (mut children, mut ranked) = self.spare.pop().unwrap_or_default();
        self.model.children(node, depth > ONE_PLY, &mut children);
        let mut best = (-INFINITY, 0);
        let guess = |(index, child)| Ranked { index, key: 0, value: self.model.order_hint(node, child) as i32 };
        ranked.extend(children.iter().enumerate().map(guess));
        if depth <= ONE_PLY {
            ranked.sort_unstable_by_key(|child| (Reverse(child.value), child.index));
        }
        for index in 0..ranked.len() {
            ranked[index] = self.rank(ranked[index].index, &children[ranked[index].index], side)?;
            if depth <= ONE_PLY && ranked[index].value >= beta {
                ranked.truncate(index + 1);
                break;
            }
        }
        ranked.sort_unstable_by_key(|child| (Reverse(child.value), child.index));
        let top = ranked[0].value;
        if let Some(favourite) =
            entry.and_then(|entry| ranked.iter().position(|child| move_tag(child.key) == entry.best))
        {
            ranked[..=favourite].rotate_right(1);
        }
        for (rank, child) in ranked.iter().enumerate() {
            let (less, window) = (reduction(rank, top - child.value), (alpha.max(best.0), beta));
            let value = self.probe(&children[child.index], *child, side, (depth, less), window)?;
            if value > best.0 {
                best = (value, child.key);
            }
            if value >= beta {
                break;
            }
        }
        let (value, is_lower_bound, is_upper_bound) = (best.0 as i16, best.0 > alpha, best.0 < beta);
        self.tables
            .transpositions
            .put(key, TableEntry { value, depth: depth as u8, is_lower_bound, is_upper_bound, best: move_tag(best.1) });
        children.clear();
        ranked.clear();
        self.spare.push((children, ranked));
        Some(best.0)
    }
}

fn move_tag(key: u64) -> u16 {
    (key >> (u64::BITS - TableEntry::TAG_BITS)) as u16
}

/// How much less deeply to search the child of this rank, whose evaluation trails the best by `behind`.
fn reduction(rank: usize, behind: i32) -> i32 {
    if rank == 0 {
        return 0;
    }
    1 + (rank as i32).ilog2() as i32 * ONE_PLY / 2 + behind.min(WON) / MARGIN_PER_REDUCTION
}
