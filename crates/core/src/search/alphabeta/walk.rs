//! One thread's walk through the tree.

use std::cmp::Reverse;

use super::{Choice, Known, Model, Tables, Verdict, WON};
use crate::game::{Random, Seat};
use crate::search::{Meter, Thinking};

/// Depth is counted in fractions of a step.
const STEP: i32 = 4;
const MAX_DEPTH: i32 = u8::MAX as i32;
/// The first so many choices are valued however little time there is.
const ALWAYS_VALUED: usize = 24;
const VALUES_A_CLOCK_READ: u64 = 16;
/// A child is searched one fraction less deeply for each so much that it stands behind the best.
const BEHIND: i32 = 64;
const BEYOND: i32 = 1 << 20;

/// A child, by its place among its siblings.
#[derive(Clone, Copy)]
struct Ranked {
    place: usize,
    key: u64,
    /// To the seat that would choose it, as it stands.
    value: i32,
}

/// Values here are to whichever side is to move: the searcher, or the league of the others.
pub(super) struct Walk<'a, M: Model> {
    model: &'a M,
    seat: Seat,
    tables: &'a Tables,
    meter: &'a Meter,
    thinking: &'a mut Thinking,
    /// Lists to use again.
    spare: Vec<(Vec<M::Node>, Vec<Ranked>)>,
}

impl<'a, M: Model> Walk<'a, M> {
    pub(super) fn new(
        model: &'a M,
        seat: Seat,
        tables: &'a Tables,
        meter: &'a Meter,
        thinking: &'a mut Thinking,
    ) -> Self {
        Self { model, seat, tables, meter, thinking, spare: Vec::new() }
    }

    pub(super) fn deepen(&mut self, choices: &[Choice<M::Node>], thread: usize) -> Verdict {
        // Equal choices are taken in a random order, and so are the later ones that there is time to look at.
        let mut places: Vec<_> = (0..choices.len()).collect();
        places.sort_by_cached_key(|_| self.thinking.rng.bits());
        let mut ranked = Vec::new();
        for place in places {
            if place < ALWAYS_VALUED || !self.meter.is_out_of_time(self.thinking) {
                let (Choice { node, bonus }, key) = (&choices[place], self.key(&choices[place].node));
                ranked.push(Ranked { place, key, value: self.value(node, key) + bonus });
            }
        }
        ranked.sort_by_key(|child| Reverse(child.value));
        let top = ranked[0].value;
        let mut verdict = Verdict { best: ranked[0].place, value: top, depth: STEP };
        // Threads go through different depths, or they would all do the same work.
        let depths = (2 * STEP + (thread % 2) as i32 * STEP / 2..=MAX_DEPTH).step_by(STEP as usize);
        'deepening: for depth in depths {
            if verdict.value.abs() >= WON || self.meter.is_spent(self.thinking) {
                break;
            }
            let mut best = (-BEYOND, 0);
            for (rank, &child) in ranked.iter().enumerate() {
                let Choice { node, bonus } = &choices[child.place];
                let (plain, less) =
                    (Ranked { value: child.value - bonus, ..child }, reduction(rank, top - child.value));
                let Some(value) = self.probe(node, plain, 1, (depth, less), (best.0 - bonus, BEYOND)) else {
                    break 'deepening;
                };
                if value + bonus > best.0 {
                    best = (value + bonus, rank);
                    if best.0 > -WON {
                        (verdict.best, verdict.value) = (child.place, best.0);
                    }
                }
            }
            // Where everything loses, the last choice that seemed not to is the hardest to refute.
            (verdict.value, verdict.depth) = (best.0, depth);
            ranked[..=best.1].rotate_right(1);
        }
        verdict
    }

    fn key(&self, node: &M::Node) -> u64 {
        self.model.key(node) ^ (self.seat as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    /// To the searcher, as it stands.
    fn value(&mut self, node: &M::Node, key: u64) -> i32 {
        self.thinking.simulations += 1;
        if let Some(known) = self.tables.valued.get(key) {
            return known.value.into();
        }
        let value = self.model.value(node, self.seat);
        self.tables
            .valued
            .put(key, Known { value: value as i16, depth: 0, is_at_least: true, is_at_most: true, best: 0 });
        value
    }

    /// Values a child, unless the budget has run out.
    fn rank(&mut self, place: usize, child: &M::Node, side: i32) -> Option<Ranked> {
        if self.thinking.simulations.is_multiple_of(VALUES_A_CLOCK_READ) && self.meter.is_spent(self.thinking) {
            return None;
        }
        let key = self.key(child);
        Some(Ranked { place, key, value: side * self.value(child, key) })
    }

    /// Searches a child: first only to see whether it beats the floor, and in full if it does.
    fn probe(
        &mut self,
        child: &M::Node,
        Ranked { key, value: standing, .. }: Ranked,
        side: i32,
        (depth, reduction): (i32, i32),
        (floor, ceiling): (i32, i32),
    ) -> Option<i32> {
        let Some(mover) = self.model.mover(child) else { return Some(standing) };
        let next_side = if mover == self.seat { 1 } else { -1 };
        let mut search = |depth, floor: i32, ceiling: i32| match depth {
            ..=0 => Some(standing),
            _ if next_side == side => self.search(child, key, side, depth, floor, ceiling),
            _ => self.search(child, key, next_side, depth, -ceiling, -floor).map(|value| -value),
        };
        let depth = depth - STEP;
        if reduction > 0 {
            let value = search(depth - reduction, floor, floor + 1)?;
            if value <= floor {
                return Some(value);
            }
        }
        search(depth, floor, ceiling)
    }

    fn search(&mut self, node: &M::Node, key: u64, side: i32, depth: i32, floor: i32, ceiling: i32) -> Option<i32> {
        let known = self.tables.searched.get(key);
        if let Some(value) = known.and_then(|known| known.settles(depth, floor, ceiling)) {
            return Some(value);
        }
        let (mut children, mut ranked) = self.spare.pop().unwrap_or_default();
        self.model.children(node, depth > STEP, &mut children);
        let mut best = (-BEYOND, 0);
        let guess = |(place, child)| Ranked { place, key: 0, value: self.model.hunch(node, child) as i32 };
        ranked.extend(children.iter().enumerate().map(guess));
        if depth <= STEP {
            ranked.sort_unstable_by_key(|child| (Reverse(child.value), child.place));
        }
        for index in 0..ranked.len() {
            ranked[index] = self.rank(ranked[index].place, &children[ranked[index].place], side)?;
            if depth <= STEP && ranked[index].value >= ceiling {
                ranked.truncate(index + 1);
                break;
            }
        }
        ranked.sort_unstable_by_key(|child| (Reverse(child.value), child.place));
        let top = ranked[0].value;
        if let Some(favourite) = known.and_then(|known| ranked.iter().position(|child| name(child.key) == known.best)) {
            ranked[..=favourite].rotate_right(1);
        }
        for (rank, child) in ranked.iter().enumerate() {
            let (less, window) = (reduction(rank, top - child.value), (floor.max(best.0), ceiling));
            let value = self.probe(&children[child.place], *child, side, (depth, less), window)?;
            if value > best.0 {
                best = (value, child.key);
            }
            if value >= ceiling {
                break;
            }
        }
        let (value, is_at_least, is_at_most) = (best.0 as i16, best.0 > floor, best.0 < ceiling);
        self.tables.searched.put(key, Known { value, depth: depth as u8, is_at_least, is_at_most, best: name(best.1) });
        children.clear();
        ranked.clear();
        self.spare.push((children, ranked));
        Some(best.0)
    }
}

fn name(key: u64) -> u16 {
    (key >> (u64::BITS - Known::BEST_BITS)) as u16
}

/// How much less deeply to search the child of this rank, which stands so far behind the best.
fn reduction(rank: usize, behind: i32) -> i32 {
    if rank == 0 {
        return 0;
    }
    1 + (rank as i32).ilog2() as i32 * STEP / 2 + behind.min(WON) / BEHIND
}
