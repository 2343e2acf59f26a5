//! Short proofs that one set is within another, or apart from it. A `false` means only that none was found.

use quadrille_core::grid::Cell;

use super::{EMPTY, Graph, Node, Op};
use crate::layout::Cells;

/// The steps that one proof may take.
const EFFORT: u32 = 60;

struct Proof<'a> {
    graph: &'a Graph<'a>,
    effort: u32,
}

impl Graph<'_> {
    /// Notes that one input is always within another, and has no cell in common with the others of its family.
    pub(crate) fn declare_part(&mut self, part: Node, whole: Node, family: Option<u8>) {
        if part != whole {
            self.parts.insert(part, (whole, family));
        }
    }

    pub(crate) fn is_subset(&self, part: Node, whole: Node) -> bool {
        Proof { graph: self, effort: EFFORT }.subset(part, whole)
    }

    pub(crate) fn are_disjoint(&self, a: Node, b: Node) -> bool {
        Proof { graph: self, effort: EFFORT }.disjoint(a, b)
    }

    /// If a set is at most the one cell that is its index, the set from which that cell was taken.
    fn domain_of(&self, cell: Node) -> Option<Node> {
        let (Op::Lookup(_), &[index]) = self.view(cell) else { return None };
        let (Op::Member, &[_, domain, _]) = self.view(index) else { return None };
        let is_index = |index, entry: Cells| (entry - Cells::only(index as Cell)).is_empty();
        (self.is_cells(domain) && self.most(cell) == 1 && self.every_entry(cell, is_index)).then_some(domain)
    }
}

impl Proof<'_> {
    fn gives_up(&mut self) -> bool {
        self.effort = self.effort.saturating_sub(1);
        self.effort == 0
    }

    fn subset(&mut self, a: Node, b: Node) -> bool {
        let graph = self.graph;
        if a == b || a == EMPTY {
            return true;
        } else if let Some(whole) = graph.known_cells(b) {
            return (graph.may(a) - whole).is_empty();
        } else if self.gives_up() {
            return false;
        }
        match (graph.view(a), graph.view(b)) {
            (_, (Op::Union, &[x, y])) if a == x || a == y => true,
            ((Op::Union, &[x, y]) | (Op::Select, &[_, x, y]), _) => self.subset(x, b) && self.subset(y, b),
            ((Op::Intersection, &[x, y]), _) if b == x || b == y => true,
            (_, (Op::Intersection, &[x, y]) | (Op::Select, &[_, x, y])) => self.subset(a, x) && self.subset(a, y),
            (_, (Op::Difference, &[x, y])) if self.subset(a, x) && self.disjoint(a, y) => true,
            (_, (Op::Union, &[x, y])) if self.subset(a, x) || self.subset(a, y) => true,
            ((op @ (Op::Shift(_) | Op::Run { .. }), &[x]), (same, &[y])) if op == same => self.subset(x, y),
            ((Op::Flood, &[x, y, ref steps @ ..]), (Op::Flood, &[seeds, within, ref same @ ..])) if steps == same => {
                self.subset(x, seeds) && self.subset(y, within)
            }
            ((Op::Intersection, &[x, y]), _) => self.subset(x, b) || self.subset(y, b),
            _ => self.larger(a).is_some_and(|larger| self.subset(larger, b)),
        }
    }

    fn disjoint(&mut self, a: Node, b: Node) -> bool {
        let family = |node| self.graph.parts.get(&node).and_then(|&(_, family)| family);
        if !self.graph.may(a).meets(self.graph.may(b)) || a != b && family(a).is_some() && family(a) == family(b) {
            return true;
        }
        // The later node is taken apart first, since it may be made from the other.
        a != b && !self.gives_up() && (self.avoids(a.max(b), a.min(b)) || self.avoids(a.min(b), a.max(b)))
    }

    fn avoids(&mut self, a: Node, b: Node) -> bool {
        match self.graph.view(a) {
            (Op::Union, &[x, y]) | (Op::Select, &[_, x, y]) => self.disjoint(x, b) && self.disjoint(y, b),
            (Op::Intersection, &[x, y]) => self.disjoint(x, b) || self.disjoint(y, b),
            (Op::Difference, &[_, y]) if self.subset(b, y) => true,
            _ => self.larger(a).is_some_and(|larger| self.disjoint(larger, b)),
        }
    }

    fn larger(&self, cells: Node) -> Option<Node> {
        match self.graph.view(cells) {
            (Op::Difference | Op::Run { .. }, &[whole, ..]) | (Op::Flood, &[_, whole, ..]) => Some(whole),
            (Op::Input(_), _) => self.graph.parts.get(&cells).map(|&(whole, _)| whole),
            _ => self.graph.domain_of(cells),
        }
    }
}
