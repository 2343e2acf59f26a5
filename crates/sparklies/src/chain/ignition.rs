//! Whether a chain on hexagons can *ignite*: grow until nothing can stop it, and sweep the board.
//!
//! On squares a chain cannot leave the rectangle around its owner's cells. On hexagons it has no such bound, so the
//! classic game is a race to ignite first.

use std::collections::BinaryHeap;

use quadrille_core::game::Seat;
use rustc_hash::FxHashSet;

use super::super::engine::Engine;
use super::super::field::Field;
use super::super::notation::Move;
use super::link::{Line, Link};

/// A chain has ignited once so many cells are active at once.
const ACTIVE_CELLS: u32 = 7;
/// The links that are tried before giving up.
const MAX_LINKS: u64 = 800;

/// The first moves of a turn that ignites, if one is found. It adds the links that it tries to `work`.
pub(crate) fn ignition<const N: usize>(
    engine: &Engine<N>,
    field: &Field<N>,
    seat: Seat,
    work: &mut u64,
) -> Option<Vec<Move>> {
    Ignitions::new(engine, field, seat).next(work)
}

/// A best-first search, which can go on after it has found one.
pub(crate) struct Ignitions<'a, const N: usize> {
    engine: &'a Engine<N>,
    seat: Seat,
    root: Line<N>,
    /// Each entry is a line, the index of its parent, and the link between them.
    found: Vec<(Line<N>, Option<usize>, Link)>,
    open: BinaryHeap<(u32, usize)>,
    seen: FxHashSet<u64>,
    /// The line that is being extended, and its links that are still to be tried, with the next one last.
    parent: Option<usize>,
    links: Vec<Link>,
}

impl<'a, const N: usize> Ignitions<'a, N> {
    pub(crate) fn new(engine: &'a Engine<N>, field: &Field<N>, seat: Seat) -> Self {
        let root = Line { field: *field, control: None, control_unused: true, deactivations: 0 };
        let own = *field.owned_by(seat);
        let mut links: Vec<_> = (own | engine.lattice.grown(own, 2) & field.free).into_iter().map(Link::Open).collect();
        links.reverse();
        let (found, open, seen) = Default::default();
        Self { engine, seat, root, found, open, seen, parent: None, links }
    }

    pub(crate) fn next(&mut self, work: &mut u64) -> Option<Vec<Move>> {
        let (near, seat, limit) = (&self.engine.near, self.seat, *work + MAX_LINKS);
        loop {
            let parent = self.parent.map_or(self.root, |index| self.found[index].0);
            while let Some(link) = self.links.pop() {
                let mut line = parent;
                line.follow(link, near, seat, |_| {});
                *work += 1;
                if line.field.active.is_empty() || line.ends_game() || !self.seen.insert(line.field.key(seat + 1)) {
                    continue;
                }
                self.found.push((line, self.parent, link));
                self.open.push((2 * line.field.active.len() + line.field.owned_by(seat).len(), self.found.len() - 1));
                if line.field.active.len() >= ACTIVE_CELLS {
                    return Some(moves_to(self.engine, self.root, &self.found, seat));
                }
            }
            let (_, index) = self.open.pop().filter(|_| *work < limit)?;
            self.found[index].0.links(near, seat, &mut self.links);
            self.links.reverse();
            self.parent = Some(index);
        }
    }
}

/// The moves of the last line that was found.
fn moves_to<const N: usize>(
    engine: &Engine<N>,
    mut line: Line<N>,
    found: &[(Line<N>, Option<usize>, Link)],
    seat: Seat,
) -> Vec<Move> {
    let indices = std::iter::successors(found.len().checked_sub(1), |&index| found[index].1);
    let (links, mut moves): (Vec<_>, _) = (indices.map(|index| found[index].2).collect(), Vec::new());
    links.into_iter().rev().for_each(|link| line.follow(link, &engine.near, seat, |mv| moves.push(mv)));
    // A control move that the chain did not need can only add to it.
    let spare = || (line.field.free & engine.lattice.touching(line.field.active).0).first().or(line.field.free.first());
    moves.splice(0..0, line.control.or_else(spare).map(Move::Control));
    moves
}
