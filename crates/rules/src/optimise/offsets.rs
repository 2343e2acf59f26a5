//! Working on every member of a loop at once.
//!
//! Many sets that depend on a cell lie at a few fixed distances from it, as a pawn's targets do. Such a set is then
//! known for all cells by one set for each distance: the cells from which it has a member that far on.

use std::collections::BTreeMap;

use quadrille_core::grid::Cell;
use rustc_hash::FxHashMap;

use crate::graph::{EMPTY, FALSE, Graph, Level, Node, Op};
use crate::layout::Cells;
use crate::program::Arithmetic::{And, Equal, Or};

/// With more distances, going through the cells one by one is likely to be quicker.
const MAX_OFFSETS: usize = 24;
/// How deep an expression is followed.
const MAX_DEPTH: usize = 60;

/// For each distance in reading order, the cells from which the set has a member that far on.
pub(super) type Offsets = BTreeMap<i32, Node>;

pub(super) struct AllAtOnce<'t, 'a> {
    graph: &'t mut Graph<'a>,
    level: Level,
    known: FxHashMap<Node, Option<Offsets>>,
    depth: usize,
}

impl<'t, 'a> AllAtOnce<'t, 'a> {
    /// For a loop over cells. What it gives is right for the loop's members, and anything for other cells.
    pub(super) fn new(graph: &'t mut Graph<'a>, level: Level) -> Self {
        Self { graph, level, known: FxHashMap::default(), depth: 0 }
    }

    /// The cells for which a condition holds.
    pub(super) fn passing(&mut self, condition: Node) -> Option<Node> {
        self.offsets(condition).map(|offsets| offsets.get(&0).copied().unwrap_or(EMPTY))
    }

    /// A condition counts as the set of the cell itself if it holds.
    pub(super) fn offsets(&mut self, node: Node) -> Option<Offsets> {
        if !self.known.contains_key(&node) && self.depth < MAX_DEPTH {
            self.depth += 1;
            let offsets = if self.graph.is_cells(node) {
                self.of_cells(node)
            } else {
                self.of_condition(node).map(|cells| [(0, cells)].into())
            };
            self.depth -= 1;
            let offsets = offsets.map(|all| all.into_iter().filter(|&(_, from)| from != EMPTY).collect::<Offsets>());
            self.known.insert(node, offsets.filter(|offsets| offsets.len() <= MAX_OFFSETS));
        }
        self.known.get(&node)?.clone()
    }

    fn of_condition(&mut self, condition: Node) -> Option<Node> {
        let everywhere = self.graph.cells(self.graph.everywhere());
        if !self.graph.depends_on(condition, self.level) {
            return Some(self.graph.select(condition, everywhere, EMPTY));
        } else if let Some(entries) = self.entries(condition) {
            return Some(
                self.graph
                    .cells(entries.into_iter().filter(|(_, entry)| !entry.is_empty()).map(|(cell, _)| cell).collect()),
            );
        }
        let (op, arguments) = (self.graph.op(condition), self.graph.arguments(condition).to_vec());
        match (op, &arguments[..]) {
            (Op::Any | Op::Count, &[cells]) => {
                Some(self.offsets(cells)?.into_values().fold(EMPTY, |all, from| self.graph.union(all, from)))
            }
            (Op::Arithmetic(Equal), &[FALSE, opposite]) => {
                let failing = self.passing(opposite)?;
                Some(self.graph.difference(everywhere, failing))
            }
            (Op::Arithmetic(how @ (And | Or)), &[a, b])
                if how == Or || self.graph.is_truth(a) && self.graph.is_truth(b) =>
            {
                let both = [self.passing(a)?, self.passing(b)?];
                Some(self.graph.make(if how == Or { Op::Union } else { Op::Intersection }, &both))
            }
            (Op::Select, &[condition, one, other]) => {
                Some(self.either(condition, one, other)?.get(&0).copied().unwrap_or(EMPTY))
            }
            _ => None,
        }
    }

    fn of_cells(&mut self, cells: Node) -> Option<Offsets> {
        if let Some(entries) = self.entries(cells) {
            return self.of_table(entries);
        }
        let (op, arguments) = (self.graph.op(cells), self.graph.arguments(cells).to_vec());
        let varies = |node| self.graph.depends_on(node, self.level);
        match (op, &arguments[..]) {
            _ if !varies(cells) => (cells == EMPTY).then(Offsets::new),
            (Op::Intersection, &[a, b]) if !varies(a) => self.narrowed(op, b, a),
            (Op::Intersection | Op::Difference, &[a, b]) if !varies(b) => self.narrowed(op, a, b),
            (Op::Union | Op::Intersection | Op::Difference, &[a, b]) => {
                let (a, b) = (self.offsets(a)?, self.offsets(b)?);
                Some(self.merged(&a, &b, |graph, a, b| graph.make(op, &[a, b])))
            }
            (Op::Shift(further), &[cells]) => {
                let (offsets, everywhere) = (self.offsets(cells)?, self.graph.cells(self.graph.everywhere()));
                let staying = |(by, from): (i32, Node)| {
                    let stays = self.graph.shift(everywhere, -by - further);
                    (by + further, self.graph.intersection(from, stays))
                };
                Some(offsets.into_iter().map(staying).collect())
            }
            (Op::Select, &[condition, one, other]) => self.either(condition, one, other),
            _ => None,
        }
    }

    /// If it is looked up by the loop's member.
    fn entries(&mut self, node: Node) -> Option<Vec<(Cell, Cells)>> {
        let (member, graph) = (self.graph.variable(self.level, 0, false), &*self.graph);
        let (Op::Lookup(table), &[index]) = graph.view(node) else { return None };
        let entry = |index: i64| (index as Cell, graph.table(table).entry(index));
        matches!(graph.view(index), (Op::Member, &[number, ..]) if number == member)
            .then(|| graph.indices(index).into_iter().map(entry).collect())
    }

    fn of_table(&mut self, entries: Vec<(Cell, Cells)>) -> Option<Offsets> {
        let mut sources = BTreeMap::new();
        for (cell, entry) in entries {
            entry.for_each(|target| {
                sources.entry(i32::from(target) - i32::from(cell)).or_insert(Cells::EMPTY).insert(cell)
            });
            (sources.len() <= MAX_OFFSETS).then_some(())?;
        }
        Some(sources.into_iter().map(|(by, from)| (by, self.graph.cells(from))).collect())
    }

    /// By a set that is the same for every cell.
    fn narrowed(&mut self, op: Op, cells: Node, fixed: Node) -> Option<Offsets> {
        let offsets = self.offsets(cells)?;
        let narrowed = |(by, from): (i32, Node)| {
            let behind = self.graph.shift(fixed, -by);
            (by, self.graph.make(op, &[from, behind]))
        };
        Some(offsets.into_iter().map(narrowed).collect())
    }

    fn either(&mut self, condition: Node, one: Node, other: Node) -> Option<Offsets> {
        let (one, other) = (self.offsets(one)?, self.offsets(other)?);
        if !self.graph.depends_on(condition, self.level) {
            return Some(self.merged(&one, &other, |graph, a, b| graph.select(condition, a, b)));
        }
        let holds = self.passing(condition)?;
        Some(self.merged(&one, &other, |graph, a, b| {
            let (chosen, rest) = (graph.intersection(a, holds), graph.difference(b, holds));
            if a == b { a } else { graph.union(chosen, rest) }
        }))
    }

    fn merged(&mut self, a: &Offsets, b: &Offsets, join: impl Fn(&mut Graph, Node, Node) -> Node) -> Offsets {
        let at = |offsets: &Offsets, by| offsets.get(&by).copied().unwrap_or(EMPTY);
        a.keys().chain(b.keys()).map(|&by| (by, join(self.graph, at(a, by), at(b, by)))).collect()
    }
}
