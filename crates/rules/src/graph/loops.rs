//! Loops and their variables. A variable is named by its loop's depth, so equal loops are one node.

use rustc_hash::FxHashMap;

use super::{EMPTY, FALSE, Facts, Graph, Node, Op, TRUE};
use crate::program::Arithmetic::{Add, Less, Max, Multiply, Subtract};

/// How many loops are around a loop.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Level(u8);

/// What a loop goes through: the indices of some cells, or the numbers from one to another.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Domain {
    Cells(Node),
    Range(Node, Node),
}

pub(crate) struct Loop {
    pub(crate) over: Domain,
    /// Looked at before each round.
    pub(crate) proceed: Node,
    /// For each value that it carries: its variable, its start, and what it is after a round.
    pub(crate) carried: Vec<[Node; 3]>,
}

impl Level {
    /// Nothing is nested in a round of a flood, so all floods share this.
    pub(crate) const FLOOD: Self = Self(127);

    fn bit(self) -> u128 {
        1 << self.0
    }
}

impl Domain {
    pub(crate) fn arguments(self) -> [Node; 2] {
        match self {
            Self::Cells(cells) => [cells, cells],
            Self::Range(low, high) => [low, high],
        }
    }
}

impl Graph<'_> {
    pub(crate) fn inside(&mut self, Level(level): Level) -> Level {
        if level + 1 == Level::FLOOD.0 {
            self.give_up();
        }
        Level((level + 1).min(Level::FLOOD.0 - 1))
    }

    pub(crate) fn variable(&mut self, level: Level, slot: usize, is_cells: bool) -> Node {
        self.make(Op::Variable { level, slot: slot as u32, is_cells }, &[])
    }

    /// The member in each round of a loop over this domain.
    pub(crate) fn member(&mut self, level: Level, domain: Domain) -> Node {
        let variable = self.variable(level, 0, false);
        self.known_in(variable, domain)
    }

    pub(crate) fn known_in(&mut self, number: Node, domain: Domain) -> Node {
        let [a, b] = domain.arguments();
        self.make(Op::Member, &[number, a, b])
    }

    pub(crate) fn depends_on(&self, node: Node, level: Level) -> bool {
        self.entry(node).free & level.bit() != 0
    }

    pub(crate) fn is_outside_loops(&self, node: Node) -> bool {
        self.entry(node).free == 0
    }

    /// An expression of a loop's body, in the round for one member.
    pub(crate) fn at_member(&mut self, node: Node, level: Level, member: Node) -> Node {
        let mut replaced = FxHashMap::from_iter([(self.variable(level, 0, false), member)]);
        self.rebuilt(node, &mut replaced, |graph, node| graph.depends_on(node, level))
    }

    pub(crate) fn size(&mut self, domain: Domain) -> Node {
        match domain {
            Domain::Cells(cells) => self.count(cells),
            Domain::Range(low, high) => {
                let span = self.arithmetic(Subtract, high, low);
                let size = self.with(Add, span, 1);
                self.with(Max, size, 0)
            }
        }
    }

    pub(crate) fn has_member(&mut self, domain: Domain) -> Node {
        match domain {
            Domain::Cells(cells) => self.any(cells),
            Domain::Range(low, high) => {
                let is_empty = self.arithmetic(Less, high, low);
                self.not(is_empty)
            }
        }
    }

    /// The member that has so many before it.
    pub(crate) fn nth(&mut self, domain: Domain, rank: Node) -> Node {
        match domain {
            Domain::Cells(cells) if self.most(cells) == 1 => self.make(Op::TrailingZeros, &[cells]),
            Domain::Cells(cells) if let Some(known) = self.known_cells(cells) => {
                let last = self.number(i64::from(known.len()) - 1);
                let rank = self.known_in(rank, Domain::Range(FALSE, last));
                self.lookup_number(rank, |_, rank| known.into_iter().nth(rank as usize).unwrap_or(0).into())
            }
            Domain::Cells(cells) => self.make(Op::Nth, &[cells, rank]),
            Domain::Range(low, _) => self.arithmetic(Add, low, rank),
        }
    }

    /// What it carries after its last round.
    pub(crate) fn repeat(&mut self, level: Level, Loop { over, proceed, carried }: Loop) -> Vec<Node> {
        let arguments = [&over.arguments()[..], &[proceed], carried.as_flattened()].concat();
        let each = self.make(Op::Loop(level), &arguments);
        if self.is_too_large() {
            return carried.iter().map(|&[_, start, _]| start).collect();
        }
        (0..carried.len() as u32).map(|index| self.make(Op::Carried(index), &[each])).collect()
    }

    pub(crate) fn tally(&mut self, level: Level, over: Domain, weight: Node) -> Node {
        let [a, b] = over.arguments();
        self.make(Op::Tally(level), &[a, b, weight])
    }

    /// Of a loop or a tally.
    pub(crate) fn domain(&self, node: Node) -> Domain {
        let arguments = self.arguments(node);
        if self.is_cells(arguments[0]) {
            Domain::Cells(arguments[0])
        } else {
            Domain::Range(arguments[0], arguments[1])
        }
    }

    pub(crate) fn as_loop(&self, node: Node) -> Option<(Level, Loop)> {
        let (Op::Loop(level), &[_, _, proceed, ref carried @ ..]) = self.view(node) else { return None };
        Some((level, Loop { over: self.domain(node), proceed, carried: carried.as_chunks().0.to_vec() }))
    }

    /// What must be worked out before it. For a loop that is all that is the same in every round.
    pub(crate) fn operands(&self, node: Node) -> Vec<Node> {
        match self.view(node) {
            (Op::Member, arguments) => vec![arguments[0]],
            (Op::Loop(level) | Op::Tally(level), arguments) => self.invariants(arguments, level),
            (_, arguments) => arguments.to_vec(),
        }
    }

    /// The largest parts of these expressions that depend on no loop but those around one of this level.
    ///
    /// They must be worked out before it, since they may have loops of their own with the same variables.
    pub(crate) fn invariants(&self, roots: &[Node], level: Level) -> Vec<Node> {
        let is_outer = |node| self.entry(node).free < level.bit();
        let mut nodes = self.reachable(roots, |node| if is_outer(node) { Vec::new() } else { self.operands(node) });
        nodes.retain(|&node| is_outer(node));
        nodes
    }

    pub(super) fn free_levels(&self, op: Op, arguments: &[Node]) -> u128 {
        let free = arguments.iter().fold(0, |free, &node| free | self.entry(node).free);
        match op {
            Op::Variable { level, .. } => level.bit(),
            Op::Loop(level) | Op::Tally(level) => free & !level.bit(),
            _ => free,
        }
    }

    pub(super) fn facts_of_carried(&self, each: Node, index: usize) -> Facts {
        match self.arguments(each).get(3 + 3 * index..) {
            Some(&[_, start, next, ..]) => self.entry(start).facts.or(self.entry(next).facts),
            _ => Facts::ANY_NUMBER,
        }
    }

    pub(super) fn simpler_carried(&mut self, each: Node, index: usize) -> Option<Node> {
        let (_, Loop { over, proceed, carried }) = self.as_loop(each)?;
        let [variable, start, next] = carried[index];
        let never_runs = proceed == FALSE || self.has_member(over) == FALSE;
        match (over, self.view(self.unmasked(next).0)) {
            _ if next == variable || never_runs => Some(start),
            (Domain::Range(TRUE, times), (Op::Shift(by), &[same])) if same == variable && proceed == TRUE => {
                let from = self.cells(self.shifted(self.may(next), -by));
                self.leap(start, (from, by), times)
            }
            _ => None,
        }
    }

    /// One cell's steps in a line come to one sum.
    fn leap(&mut self, cell: Node, (from, by): (Node, i32), times: Node) -> Option<Node> {
        if self.most(cell) > 1 {
            return None;
        }
        let (everywhere, offset) = (self.cells(self.all), self.number(by.into()));
        let ray = self.tabulated(Op::Flood, &[cell, everywhere, from, offset], true)?;
        let (times, length) = (self.with(Max, times, 0), self.count(ray));
        let (start, distance) = (self.make(Op::TrailingZeros, &[cell]), self.arithmetic(Multiply, times, offset));
        let (end, ends) = (self.arithmetic(Add, start, distance), self.cells(self.may(ray)));
        let end = self.known_in(end, Domain::Cells(ends));
        let (end, fits) = (self.only(end), self.arithmetic(Less, times, length));
        Some(self.select(fits, end, EMPTY))
    }
}
