//! Making and simplifying the operations on sets.

use rustc_hash::FxHashSet;

use super::{EMPTY, FALSE, Graph, Node, Op, TRUE};
use crate::layout::Cells;

/// The most terms of a union that are looked at one by one.
const MAX_TERMS: usize = 256;

impl Graph<'_> {
    pub(crate) fn union(&mut self, a: Node, b: Node) -> Node {
        self.make(Op::Union, &[a, b])
    }

    pub(crate) fn intersection(&mut self, a: Node, b: Node) -> Node {
        self.make(Op::Intersection, &[a, b])
    }

    pub(crate) fn difference(&mut self, a: Node, b: Node) -> Node {
        self.make(Op::Difference, &[a, b])
    }

    pub(crate) fn shift(&mut self, cells: Node, by: i32) -> Node {
        self.make(Op::Shift(by), &[cells])
    }

    /// Shifts those that are in `from`.
    pub(crate) fn step(&mut self, cells: Node, from: Node, by: i32) -> Node {
        if self.op(from) != Op::Constant {
            let starts = self.intersection(cells, from);
            return self.shift(starts, by);
        }
        // With the mask last, masks can be merged or dropped.
        let [cells, targets] = [cells, from].map(|cells| self.shift(cells, by));
        self.intersection(cells, targets)
    }

    pub(crate) fn any(&mut self, cells: Node) -> Node {
        self.make(Op::Any, &[cells])
    }

    pub(crate) fn meets(&mut self, a: Node, b: Node) -> Node {
        let common = self.intersection(a, b);
        self.any(common)
    }

    pub(crate) fn count(&mut self, cells: Node) -> Node {
        self.make(Op::Count, &[cells])
    }

    /// The set of its first member.
    pub(crate) fn first(&mut self, cells: Node) -> Node {
        if self.most(cells) == 1 && self.index_of(cells).is_some() {
            return cells;
        }
        let cell = self.make(Op::TrailingZeros, &[cells]);
        let (first, may) = (self.only(cell), self.may(cells));
        self.masked(first, may)
    }

    pub(crate) fn masked(&mut self, cells: Node, mask: Cells) -> Node {
        let mask = self.cells(mask);
        self.intersection(cells, mask)
    }

    /// A set as some other set and a constant mask.
    pub(crate) fn unmasked(&self, cells: Node) -> (Node, Cells) {
        let (Op::Intersection, &[a, b]) = self.view(cells) else { return (cells, self.all) };
        let split = |inner, mask| Some((inner, self.known_cells(mask)?));
        split(a, b).or(split(b, a)).unwrap_or((cells, self.all))
    }

    /// The sets of which it is the union, in order.
    pub(crate) fn terms(&self, cells: Node) -> Vec<Node> {
        let (mut terms, mut waiting) = (Vec::new(), vec![cells]);
        while let Some(next) = waiting.pop() {
            match self.view(next) {
                (Op::Union, &[a, b]) if terms.len() + waiting.len() < MAX_TERMS => waiting.extend([b, a]),
                _ => terms.push(next),
            }
        }
        terms
    }

    /// It is tried with its arguments both ways round, as is the next.
    pub(super) fn simpler_union(&mut self, a: Node, b: Node) -> Option<Node> {
        if self.is_subset(a, b) {
            return Some(b);
        }
        // There is no need to take out what is then put back.
        let (Op::Difference, &[kept, cleared]) = self.view(a) else { return None };

        let cleared = match self.view(cleared) {
            _ if cleared == b => EMPTY,
            (Op::Union, &[x, y]) if x == b || y == b => {
                if x == b {
                    y
                } else {
                    x
                }
            }
            _ => return None,
        };
        let kept = self.difference(kept, cleared);
        Some(self.union(kept, b))
    }

    pub(super) fn simpler_intersection(&mut self, a: Node, b: Node) -> Option<Node> {
        if self.is_subset(a, b) {
            return Some(a);
        } else if a < b && self.are_disjoint(a, b) {
            return Some(EMPTY);
        }
        let (inner, mask) = self.unmasked(a);
        match self.view(a) {
            _ if inner != a && (self.may(b) & self.may(inner) & (self.all - mask)).is_empty() => {
                Some(self.intersection(inner, b))
            }
            (Op::Intersection, &[x, y]) if self.can_fold(x, b) || self.can_fold(y, b) => {
                let (folding, rest) = if self.can_fold(y, b) { (y, x) } else { (x, y) };
                let folded = self.intersection(folding, b);
                Some(self.intersection(rest, folded))
            }
            (Op::Difference, &[whole, taken]) if self.op(whole) == Op::Constant || self.can_fold(whole, b) => {
                let whole = self.intersection(whole, b);
                Some(self.difference(whole, taken))
            }
            _ => self.longer_run(a, b),
        }
    }

    /// Whether an operation on the two is a constant or one lookup.
    fn can_fold(&self, a: Node, b: Node) -> bool {
        let index = |node| if self.op(node) == Op::Constant { Some(None) } else { self.index_of(node).map(Some) };
        matches!((index(a), index(b)), (Some(one), Some(other)) if one.is_none() || other.is_none() || one == other)
    }

    /// A set, met with itself shifted once, then twice, and so on.
    fn longer_run(&mut self, starts: Node, further: Node) -> Option<Node> {
        let ((starts, mask), (further, further_mask)) = (self.unmasked(starts), self.unmasked(further));
        let (Op::Shift(back), &[cells]) = self.view(further) else { return None };
        let run = match self.view(starts) {
            _ if starts == cells => Op::Run { by: -back, length: 2 },
            (Op::Run { by, length }, &[same]) if same == cells && by * length as i32 == -back => {
                Op::Run { by, length: length + 1 }
            }
            _ => return None,
        };
        let run = self.make(run, &[cells]);
        Some(self.masked(run, mask & further_mask))
    }

    pub(super) fn simpler_difference(&mut self, a: Node, b: Node) -> Option<Node> {
        if self.is_subset(a, b) {
            return Some(EMPTY);
        } else if self.are_disjoint(a, b) {
            return Some(a);
        }
        match self.view(b) {
            (Op::Constant, _) => Some(self.masked(a, self.all - self.may(b))),
            (Op::Union, &[x, y]) if self.are_disjoint(a, x) => Some(self.difference(a, y)),
            (Op::Union, &[x, y]) if self.are_disjoint(a, y) => Some(self.difference(a, x)),
            (Op::Difference, &[x, y]) if self.is_subset(a, x) => Some(self.intersection(a, y)),
            (Op::Flood, &[_, within, ..]) if within == a => Some(self.unreached(b)),
            _ => None,
        }
    }

    pub(super) fn simpler_shift(&mut self, cells: Node, by: i32) -> Option<Node> {
        if by == 0 {
            return Some(cells);
        }
        let (Op::Shift(earlier), &[inner]) = self.view(self.unmasked(cells).0) else { return None };
        let shifted = self.shift(inner, earlier + by);
        Some(self.masked(shifted, self.shifted(self.may(cells), by)))
    }

    pub(super) fn simpler_any(&mut self, cells: Node) -> Option<Node> {
        let (inner, mask) = self.unmasked(cells);
        match self.view(inner) {
            (Op::Shift(by), &[source]) => {
                let source = self.masked(source, self.shifted(mask, -by));
                Some(self.any(source))
            }
            _ if inner != cells => None,
            (Op::Flood, &[seeds, within, ..]) => Some(self.meets(seeds, within)),
            (Op::Difference, &[whole, flood]) if matches!(self.view(flood), (Op::Flood, &[_, within, ..]) if within == whole) => {
                Some(self.any_unreached(cells, flood))
            }
            (Op::Select, &[condition, one, other]) if one == EMPTY || other == EMPTY => {
                let [one, other] = [one, other].map(|cells| self.any(cells));
                Some(self.select(condition, one, other))
            }
            (Op::Union, _) => self.any_of_terms(&self.terms(cells)),
            _ => None,
        }
    }

    /// A term that is shifted from another is empty if that is, and so need not be looked at.
    fn any_of_terms(&mut self, terms: &[Node]) -> Option<Node> {
        let is_never_empty =
            |&term: &Node| self.op(term) == Op::Constant || self.every_entry(term, |_, entry| !entry.is_empty());
        if terms.iter().any(is_never_empty) {
            return Some(TRUE);
        }
        let all = FxHashSet::from_iter(terms);
        let is_own = |&&term: &&Node| !matches!(self.view(self.unmasked(term).0), (Op::Shift(_), [source]) if all.contains(source));
        let own: Vec<_> = terms.iter().filter(is_own).copied().collect();
        (own.len() < terms.len()).then(|| {
            let union = own.into_iter().fold(EMPTY, |union, term| self.union(union, term));
            if union == EMPTY { FALSE } else { self.any(union) }
        })
    }
}
