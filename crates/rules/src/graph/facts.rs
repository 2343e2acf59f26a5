//! What is known of a node's value, whatever the position.

use super::{Graph, Node, Op, values};
use crate::layout::Cells;
use crate::limits::{MAX_HISTORY, MAX_MOVES};
use crate::program::Arithmetic;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Facts {
    /// The members that it may have, and how many at once.
    Cells { may: Cells, most: u32 },
    /// The least and the most that it can be.
    Number(i64, i64),
}

impl Facts {
    pub(crate) const TRUTH: Self = Self::Number(0, 1);
    pub(crate) const ANY_NUMBER: Self = Self::Number(i64::MIN, i64::MAX);

    pub(crate) fn cells(may: Cells, most: u32) -> Self {
        let most = most.min(may.len());
        Self::Cells { may: if most == 0 { Cells::EMPTY } else { may }, most }
    }

    pub(super) fn exactly(value: Cells, is_cells: bool) -> Self {
        let number = values::to_number(value);
        if is_cells { Self::cells(value, u32::MAX) } else { Self::Number(number, number) }
    }

    pub(crate) fn is_cells(self) -> bool {
        matches!(self, Self::Cells { .. })
    }

    /// Of a value that is one or the other.
    pub(super) fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Cells { may, most }, Self::Cells { may: more, most: other }) => {
                Self::cells(may | more, most.max(other))
            }
            (Self::Number(low, high), Self::Number(least, most)) => Self::Number(low.min(least), high.max(most)),
            _ => self,
        }
    }
}

impl Graph<'_> {
    pub(crate) fn is_cells(&self, node: Node) -> bool {
        self.entry(node).facts.is_cells()
    }

    pub(crate) fn may(&self, cells: Node) -> Cells {
        if let Facts::Cells { may, .. } = self.entry(cells).facts { may } else { self.all }
    }

    pub(crate) fn most(&self, cells: Node) -> u32 {
        if let Facts::Cells { most, .. } = self.entry(cells).facts { most } else { self.all.len() }
    }

    pub(crate) fn range(&self, number: Node) -> (i64, i64) {
        if let Facts::Number(low, high) = self.entry(number).facts { (low, high) } else { (i64::MIN, i64::MAX) }
    }

    pub(crate) fn is_truth(&self, number: Node) -> bool {
        matches!(self.range(number), (0.., ..=1))
    }

    pub(crate) fn known_number(&self, node: Node) -> Option<i64> {
        (self.op(node) == Op::Constant && !self.is_cells(node)).then(|| self.range(node).0)
    }

    pub(crate) fn known_cells(&self, node: Node) -> Option<Cells> {
        (self.op(node) == Op::Constant && self.is_cells(node)).then(|| self.may(node))
    }

    pub(super) fn facts_of(&self, op: Op, arguments: &[Node]) -> Facts {
        let (may, most) = (|index: usize| self.may(arguments[index]), |index: usize| self.most(arguments[index]));
        let (range, bits) = (|index: usize| self.range(arguments[index]), i64::from(self.all.len()));
        match op {
            Op::Variable { is_cells: true, .. } => Facts::cells(self.layout.board.cells().collect(), u32::MAX),
            Op::Member if self.is_cells(arguments[1]) => members_of(may(1)),
            Op::Member => Facts::Number(range(1).0, range(2).1.max(range(1).0)),
            Op::Lookup(table) => self.facts_of_lookup(table, arguments[0]),
            Op::Select => self.entry(arguments[1]).facts.or(self.entry(arguments[2]).facts),
            Op::Union => Facts::cells(may(0) | may(1), most(0) + most(1)),
            Op::Intersection => Facts::cells(may(0) & may(1), most(0).min(most(1))),
            Op::Difference => Facts::cells(may(0), most(0)),
            Op::Shift(_) | Op::Run { .. } => Facts::cells(self.value_of(op, &[may(0)]).unwrap_or(self.all), most(0)),
            Op::Flood => Facts::cells(may(1), if may(0).meets(may(1)) { most(1) } else { 0 }),
            Op::ThroughFirst => Facts::cells(self.all, u32::MAX),
            Op::Count => Facts::Number(0, most(0).into()),
            Op::Any | Op::HasFoldedRun { .. } => Facts::TRUTH,
            Op::TrailingZeros | Op::LeadingZeros | Op::Nth => Facts::Number(0, bits),
            Op::Arithmetic(how) => self.facts_of_arithmetic(how, range(0), range(1)),
            Op::RandomBelow => Facts::Number(0, range(1).1.max(1) - 1),
            Op::Remembered => Facts::Number(0, MAX_HISTORY as i64),
            Op::Carried(index) => self.facts_of_carried(arguments[0], index as usize),
            Op::Tally(_) => Facts::Number(0, MAX_MOVES as i64),
            Op::Locate => Facts::Number(0, (MAX_MOVES as i64) << 16),
            Op::Constant | Op::Input(_) | Op::Variable { .. } | Op::WrappingAdd | Op::Mix | Op::Loop(_) => {
                Facts::ANY_NUMBER
            }
        }
    }

    fn facts_of_arithmetic(&self, how: Arithmetic, a: (i64, i64), b: (i64, i64)) -> Facts {
        let (low, high) = how.range(a, b);
        Facts::Number(low, high)
    }
}

fn members_of(cells: Cells) -> Facts {
    Facts::Number(cells.first().unwrap_or(0).into(), cells.into_iter().last().unwrap_or(0).into())
}
