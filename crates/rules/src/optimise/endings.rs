//! Whether a change may have ended the game, worked out from what has changed.
//!
//! The endings are looked at after every change, so each was false before it. One that the change cannot have made
//! true is skipped, a line is looked for only through a new cell, and a flood is kept from move to move and added to.

use quadrille_core::game::Seat;
use quadrille_core::grid::Cell;
use rustc_hash::{FxHashMap, FxHashSet};

use super::outcome::has_seat;
use super::shortcuts::{skipping_lone_cell, trying_parts_first};
use super::translate::Translator;
use super::world::{FIRST_FREE_LOCAL, World};
use crate::graph::{EMPTY, FALSE, Facts, Graph, Node, Op, Place};
use crate::layout::Cells;
use crate::rules::Rules;

/// The most floods that are kept.
const MAX_KEPT: usize = 12;

pub(super) struct Endings {
    /// The condition of each at the start of a block, and whose it is.
    guards: Vec<(Node, Seat)>,
    /// What the order of play changes without looking at the endings.
    unwatched: FxHashSet<Node>,
    /// Floods that are in the conditions, and where each is kept.
    kept: Vec<(Node, Place)>,
}

impl Endings {
    /// `after_moves` has the world after each kind of move. `start` gains a place for each flood that is kept.
    pub(super) fn new(graph: &mut Graph, rules: &Rules, start: &mut World, after_moves: &[World]) -> Self {
        let progress = &rules.equipment.progress;
        let unwatched = [progress.turn, progress.move_in_turn, progress.out].map(|field| start.get(field));
        let mut moved = start.clone();
        moved.remembered += 1;
        let mut endings = Self {
            guards: Translator::new(graph, rules, &moved, &rules.seats[0].endings).guards(),
            unwatched: unwatched.into_iter().filter(|&node| graph.op(node) != Op::Constant).collect(),
            kept: Vec::new(),
        };
        let guards: Vec<_> = endings.guards.iter().map(|&(guard, _)| guard).collect();
        for flood in graph.reachable(&guards, |node| graph.arguments(node).to_vec()) {
            let is_lasting =
                graph.op(flood) == Op::Flood && graph.is_outside_loops(flood) && endings.is_watched(graph, flood);
            let grows = |after: &World| {
                let now = graph.substitute(flood, &mut after.changes_since(graph, start));
                added(graph, flood, now).is_some()
            };
            if is_lasting && endings.kept.len() < MAX_KEPT && after_moves.iter().any(grows) {
                let place = Place::Local(FIRST_FREE_LOCAL + endings.kept.len());
                start.assume(place, graph.input(place, Facts::cells(graph.may(flood), u32::MAX)));
                endings.kept.push((flood, place));
            }
        }
        endings
    }

    /// Works the kept floods out afresh.
    pub(super) fn start_keeping(&self, world: &mut World) {
        self.kept.iter().for_each(|&(flood, place)| world.set(place, flood));
    }

    /// Brings the kept floods up to date in `after`, and says whether an ending holds there.
    ///
    /// It may say no wrongly if the endings have never been looked at.
    pub(super) fn hold_after(&self, graph: &mut Graph, rules: &Rules, before: &World, after: &mut World) -> Node {
        let (mut afresh, mut replaced) = (after.changes_since(graph, before), after.changes_since(graph, before));
        for &(flood, place) in &self.kept {
            let now = graph.substitute(flood, &mut afresh);
            let now = match added(graph, flood, now) {
                _ if now == flood => before.get(place),
                Some(cells) => grown(graph, before.get(place), now, cells),
                None => now,
            };
            after.set(place, now);
            replaced.insert(flood, now);
        }
        let mut holds = FALSE;
        for seat in 0..rules.seats.len() {
            // Among more than two, an ending may well hold for a player who is out.
            let counts = |&&(_, whose): &&(Node, Seat)| whose == seat || rules.seats.len() == 2;
            let mut replaced = replaced.clone();
            for &(guard, _) in self.guards.iter().filter(counts) {
                for was_false in
                    graph.disjuncts(guard).into_iter().filter(|&part| self.is_watched(graph, part)).collect::<Vec<_>>()
                {
                    let now = graph.substitute(was_false, &mut afresh);
                    let now = match graph.view(was_false) {
                        _ if implies(graph, now, was_false) => FALSE,
                        (Op::Any, &[cells]) => any_new(graph, cells, &mut afresh, &mut replaced),
                        _ => continue,
                    };
                    replaced.insert(was_false, now);
                }
            }
            let own = self.guards.iter().filter(|&&(_, whose)| whose == seat).fold(FALSE, |own, &(guard, _)| {
                let guard = graph.substitute(guard, &mut replaced);
                graph.or(own, guard)
            });
            let is_out = has_seat(graph, after.get(rules.equipment.progress.out), seat);
            let own = graph.select(is_out, FALSE, own);
            holds = graph.or(holds, own);
        }
        let holds = trying_parts_first(graph, holds);
        skipping_lone_cell(graph, holds)
    }

    pub(super) fn are_none(&self) -> bool {
        self.guards.is_empty()
    }

    /// Whether its value is still what it was when the endings were last looked at, and follows from the fields alone.
    fn is_watched(&self, graph: &Graph, node: Node) -> bool {
        !graph.parts_of(node).iter().any(|part| self.unwatched.contains(part) || graph.op(*part) == Op::Remembered)
    }
}

fn implies(graph: &Graph, one: Node, other: Node) -> bool {
    one == other
        || matches!((graph.view(one), graph.view(other)), ((Op::Any, &[a]), (Op::Any, &[b])) if graph.is_subset(a, b))
}

/// The cells that have been added to the set that a flood runs in, if nothing else about it has changed.
fn added(graph: &mut Graph, before: Node, now: Node) -> Option<Node> {
    let ((Op::Flood, &[seeds, within, ref steps @ ..]), (Op::Flood, &[new_seeds, wider, ref same @ ..])) =
        (graph.view(before), graph.view(now))
    else {
        return None;
    };
    let (Op::Union, &[a, b]) = graph.view(wider) else { return None };
    let cells = (steps == same && (a == within || b == within)).then_some(if a == within { b } else { a })?;
    let most_seeds = graph.union(seeds, cells);
    (seeds == new_seeds || graph.is_subset(seeds, new_seeds) && graph.is_subset(new_seeds, most_seeds)).then_some(cells)
}

/// A flood, from what it was before some cells were added.
fn grown(graph: &mut Graph, kept: Node, flood: Node, added: Node) -> Node {
    let (seeds, within, steps) = (graph.arguments(flood)[0], graph.arguments(flood)[1], graph.steps_of(flood));
    let (behind, rest) = (graph.stepped_back(added, &steps), graph.difference(within, kept));
    let (is_seed, is_led_to) = (graph.meets(added, seeds), graph.meets(behind, kept));
    let joins = graph.or(is_seed, is_led_to);
    let starts = if graph.most(added) == 1 {
        added
    } else {
        let next = graph.stepped(kept, &steps);
        graph.union(seeds, next)
    };
    let gained = graph.flood(starts, rest, &steps);
    let gained =
        graph.after_first_round(gained).map_or(gained, |[spreads, further]| graph.select(spreads, further, added));
    let grown = graph.union(kept, gained);
    graph.select(joins, grown, kept)
}

/// Whether a set that was empty has gained a member.
fn any_new(
    graph: &mut Graph,
    cells: Node,
    afresh: &mut FxHashMap<Node, Node>,
    replaced: &mut FxHashMap<Node, Node>,
) -> Node {
    let (mut plain, mut runs, mut may_be_run) = (EMPTY, EMPTY, FALSE);
    for before in graph.terms(cells) {
        let (now, with_kept) = (graph.substitute(before, afresh), graph.substitute(before, replaced));
        if let Some(is_near) = run_through_new_cell(graph, before, now) {
            (runs, may_be_run) = (graph.union(runs, with_kept), graph.or(may_be_run, is_near));
        } else if !graph.is_subset(now, before) {
            plain = graph.union(plain, with_kept);
        }
    }
    let [plain, runs] = [plain, runs].map(|cells| graph.any(cells));
    let runs = graph.and(may_be_run, runs);
    graph.or(plain, runs)
}

/// On a board of several words, a test of one word that any new run passes.
fn run_through_new_cell(graph: &mut Graph, before: Node, now: Node) -> Option<Node> {
    let ((before, mask), (now, starts)) = (graph.unmasked(before), graph.unmasked(now));
    let ((op @ Op::Run { by, length }, &[earlier]), (same, &[cells])) = (graph.view(before), graph.view(now)) else {
        return None;
    };
    let (Op::Union, &[a, b]) = graph.view(cells) else { return None };
    let is_new_cell = |&(rest, cell): &(Node, Node)| graph.most(cell) == 1 && graph.is_subset(rest, earlier);
    let (_, cell) = [(a, b), (b, a)]
        .into_iter()
        .find(is_new_cell)
        .filter(|_| graph.words > 1 && op == same && (starts - mask).is_empty())?;
    let index = graph.make(Op::TrailingZeros, &[cell]);
    let window = graph.lookup_cells(index, |graph, cell| {
        let is_start = |&start: &i32| (0..64 * graph.words as i32).contains(&start) && starts.contains(start as Cell);
        let starts = (0..length as i32).map(|steps| cell as i32 - steps * by).filter(is_start);
        let members = starts.flat_map(|start| (0..length as i32).map(move |steps| start + steps * by));
        members
            .filter(|member| (0..64 * graph.words as i32).contains(member))
            .map(|member| member as Cell)
            .collect::<Cells>()
    });
    let near = graph.intersection(cells, window);
    Some(graph.make(Op::HasFoldedRun { by, length }, &[near]))
}
