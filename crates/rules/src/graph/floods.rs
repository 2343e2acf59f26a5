//! Floods: along a line without a loop, and otherwise with the fewest shifts in a round.

use std::collections::BTreeMap;

use quadrille_core::grid::Cell;

use super::{Domain, EMPTY, Graph, Level, Node, Op, TRUE};
use crate::layout::Cells;
use crate::program::Arithmetic::And;

/// The cells that a step may start from, and how far it shifts them.
pub(crate) type Step = (Node, i32);

impl Graph<'_> {
    pub(crate) fn flood(&mut self, seeds: Node, within: Node, steps: &[Step]) -> Node {
        let mut arguments = vec![seeds, within];
        for &(from, by) in steps.iter().filter(|&&(from, by)| from != EMPTY && by != 0) {
            arguments.extend([from, self.number(by.into())]);
        }
        self.make(Op::Flood, &arguments)
    }

    pub(crate) fn steps_of(&self, flood: Node) -> Vec<Step> {
        self.steps_in(self.arguments(flood))
    }

    fn steps_in(&self, arguments: &[Node]) -> Vec<Step> {
        arguments[2..].as_chunks().0.iter().map(|&[from, by]| (from, self.range(by).0 as i32)).collect()
    }

    /// The cells that are one of these steps on from some.
    pub(crate) fn stepped(&mut self, cells: Node, steps: &[Step]) -> Node {
        steps.iter().fold(EMPTY, |all, &(from, by)| {
            let reached = self.step(cells, from, by);
            self.union(all, reached)
        })
    }

    /// The cells from which one of these steps leads to some.
    pub(crate) fn stepped_back(&mut self, cells: Node, steps: &[Step]) -> Node {
        steps.iter().fold(EMPTY, |all, &(from, by)| {
            let behind = self.shift(cells, -by);
            let behind = self.intersection(behind, from);
            self.union(all, behind)
        })
    }

    /// For a flood from one cell that is within it: whether it goes any further, and the same flood a round on.
    pub(crate) fn after_first_round(&mut self, flood: Node) -> Option<[Node; 2]> {
        let (Op::Flood, &[cell, within, ..]) = self.view(flood) else { return None };
        if self.most(cell) > 1 || self.index_of(cell).is_none() || !self.is_subset(cell, within) {
            return None;
        }
        let steps = self.steps_of(flood);
        let next = self.stepped(cell, &steps);
        let seeds = self.union(cell, next);
        Some([self.meets(next, within), self.flood(seeds, within, &steps)])
    }

    /// A variable for the cells that a flood has reached, and those with the next, which may include some off the board.
    pub(crate) fn round_of(&mut self, steps: &[Step]) -> (Node, Node) {
        let (reached, board) = (self.variable(Level::FLOOD, 1, true), self.cells(self.layout.cells));
        let plain = |graph: &mut Self, cells| {
            let next = graph.stepped(cells, steps);
            graph.union(cells, next)
        };
        // Both ways only shift, mask and join. So if they agree for each cell alone, they agree for every set.
        let cell = self.member(Level::FLOOD, Domain::Cells(board));
        let cell = self.only(cell);
        let [expected, quick] =
            [plain(self, cell), self.stepped_by_rows(cell, steps)].map(|next| self.intersection(next, board));
        let agree = expected == quick && self.index_of(quick).is_some();
        (reached, if agree { self.stepped_by_rows(reached, steps) } else { plain(self, reached) })
    }

    /// Goes along the rows first, and then shifts whole rows. Eight directions so take four shifts.
    fn stepped_by_rows(&mut self, cells: Node, steps: &[Step]) -> Node {
        let (width, mut rows) = (i32::from(self.layout.board.width()), BTreeMap::from([(0, vec![0])]));
        for &(_, by) in steps {
            let down = (by + width / 2).div_euclid(width);
            rows.entry(down).or_default().push(by - down * width);
        }
        rows.into_iter().fold(EMPTY, |all, (down, mut rights)| {
            rights.sort_by_key(|right| (right.abs(), *right));
            let row = rights.into_iter().fold(EMPTY, |row, right| {
                let stays = |&cell: &Cell| (0..width).contains(&(i32::from(cell) % width + right));
                let from = self.cells(self.all.into_iter().filter(stays).collect());
                let moved = self.step(cells, from, right);
                self.union(row, moved)
            });
            let row = self.shift(row, down * width);
            self.union(all, row)
        })
    }

    pub(super) fn simpler_flood(&mut self, arguments: &[Node]) -> Option<Node> {
        let (seeds, within) = (arguments[0], arguments[1]);
        match self.steps_in(arguments)[..] {
            _ if self.are_disjoint(seeds, within) => Some(EMPTY),
            [] => Some(self.intersection(seeds, within)),
            [(from, by)]
                if self.most(seeds) == 1 && self.index_of(seeds).is_some() && self.op(from) == Op::Constant =>
            {
                self.slide(seeds, within, (from, by))
            }
            [step] => Some(self.doubled(seeds, within, step)),
            _ => None,
        }
    }

    /// From one cell: its ray is looked up, and cut at the first cell that blocks it.
    fn slide(&mut self, cell: Node, within: Node, (from, by): Step) -> Option<Node> {
        let (everywhere, offset) = (self.cells(self.all), self.number(by.into()));
        let ray = self.tabulated(Op::Flood, &[cell, everywhere, from, offset], true)?;
        let blockers = self.difference(ray, within);
        let clear = if by > 0 {
            self.make(Op::ThroughFirst, &[blockers])
        } else {
            let above = self.make(Op::LeadingZeros, &[blockers]);
            self.lookup_cells(above, |graph, above| graph.all - graph.shifted(graph.all, -1 - above as i32))
        };
        let reached = self.intersection(ray, clear);
        Some(self.intersection(reached, within))
    }

    /// Kogge and Stone's fill, in which each round goes twice as far as the last.
    fn doubled(&mut self, seeds: Node, within: Node, (from, mut by): Step) -> Node {
        let targets = self.shift(from, by);
        let (mut reached, mut open) = (self.intersection(seeds, within), self.intersection(within, targets));
        loop {
            let further = self.shift(reached, by);
            let further = self.intersection(open, further);
            if further == EMPTY {
                return reached;
            }
            let behind = self.shift(open, by);
            (reached, open, by) = (self.union(reached, further), self.intersection(open, behind), 2 * by);
        }
    }

    /// What a flood leaves of the set that it runs in. There is often nothing, and that can be seen without it.
    pub(super) fn unreached(&mut self, flood: Node) -> Node {
        let [has_first, has_last] = self.ends_of_unreached(flood).map(|ends| self.any(ends));
        let (may_be_some, within) = (self.arithmetic(And, has_first, has_last), self.arguments(flood)[1]);
        let rest = self.as_written(Op::Difference, &[within, flood]);
        self.select(may_be_some, rest, EMPTY)
    }

    /// A cell that no step leads to settles it.
    pub(super) fn any_unreached(&mut self, rest: Node, flood: Node) -> Node {
        let [firsts, lasts] = self.ends_of_unreached(flood);
        let (has_lone_cell, has_any) = (self.meets(firsts, lasts), self.as_written(Op::Any, &[rest]));
        self.select(has_lone_cell, TRUE, has_any)
    }

    /// The first cell that is not reached has no step to it from an earlier one, and the last none from a later.
    fn ends_of_unreached(&mut self, flood: Node) -> [Node; 2] {
        let (seeds, within) = (self.arguments(flood)[0], self.arguments(flood)[1]);
        let (onwards, back): (Vec<_>, _) = self.steps_of(flood).into_iter().partition(|&(_, by)| by > 0);
        let unseeded = self.difference(within, seeds);
        [onwards, back].map(|steps| {
            let led_to = self.stepped(within, &steps);
            self.difference(unseeded, led_to)
        })
    }

    /// Every bit of a set's words.
    pub(crate) fn everywhere(&self) -> Cells {
        self.all
    }
}
