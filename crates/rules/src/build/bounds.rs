//! What is known of a value before the game is played. The limits on loops and choices rest on it.

use super::{Builder, Source};
use crate::program::{Arithmetic, CellsOp, Domain, NumberOp, Register};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bounds {
    /// The most members that a set can have.
    Cells(u32),
    /// The least and the most that a number can be.
    Number(i64, i64),
}

const ANY: (i64, i64) = (i64::MIN, i64::MAX);

impl Bounds {
    pub(crate) const TRUTH: Self = Self::Number(0, 1);
    pub(crate) const ANY_NUMBER: Self = Self::Number(ANY.0, ANY.1);

    pub(crate) fn is_cells(self) -> bool {
        matches!(self, Self::Cells(_))
    }
}

impl Builder {
    pub(crate) fn any_cells(&self) -> Bounds {
        Bounds::Cells(self.layout.board.cell_count() as u32)
    }

    pub(crate) fn bounds(&self, register: Register) -> Bounds {
        self.registers[register.index()].1
    }

    pub(crate) fn most(&self, cells: Register) -> u32 {
        if let Bounds::Cells(most) = self.bounds(cells) { most } else { u32::MAX }
    }

    pub(crate) fn range(&self, number: Register) -> (i64, i64) {
        if let Bounds::Number(low, high) = self.bounds(number) { (low, high) } else { ANY }
    }

    /// The most members that a domain can have.
    pub(crate) fn most_in(&self, domain: &Domain) -> i64 {
        match *domain {
            Domain::Cells(cells) => self.most(cells).into(),
            Domain::Range(low, high) => self.range(high).1.saturating_sub(self.range(low).0).saturating_add(1).max(0),
            Domain::Listed(ref members) => members.len() as i64,
        }
    }

    /// Adds what the caller knows of a value, such as the size of a sum.
    pub(crate) fn narrow(&mut self, register: Register, known: Bounds) {
        let (source, bounds) = &mut self.registers[register.index()];
        *bounds = match (*source, *bounds, known) {
            (Source::Instruction, Bounds::Cells(most), Bounds::Cells(known)) => Bounds::Cells(most.min(known.max(1))),
            (Source::Instruction, Bounds::Number(low, high), Bounds::Number(least, most)) if register.0 > 1 => {
                Bounds::Number(low.max(least).min(high), high.min(most).max(low))
            }
            _ => *bounds,
        };
    }

    pub(super) fn most_of(&self, op: &CellsOp) -> u32 {
        let most = match *op {
            CellsOp::Union(a, b) => self.most(a) + self.most(b),
            CellsOp::Intersection(a, b) => self.most(a).min(self.most(b)),
            CellsOp::Difference(cells, _) => self.most(cells),
            CellsOp::Shift(cells, shift) => self.most(cells).min(self.most(shift.from)),
            CellsOp::Flood { seeds, within, ref shifts, most_rounds } => {
                let from_one = if shifts.len() == 1 { most_rounds } else { self.most(within) };
                (self.most(seeds) * from_one).min(self.most(within))
            }
            CellsOp::First(_) => 1,
            CellsOp::Block([column, row, other_column, other_row]) => {
                let side = |one, other, side: u16| if one == other { 1 } else { u32::from(side) };
                side(column, other_column, self.layout.board.width()) * side(row, other_row, self.layout.board.height())
            }
            CellsOp::Select(_, a, b) => self.most(a).max(self.most(b)),
        };
        most.min(self.layout.board.cell_count() as u32)
    }

    pub(super) fn range_of(&self, op: &NumberOp) -> (i64, i64) {
        match *op {
            NumberOp::Count(cells) => (0, self.most(cells).into()),
            NumberOp::Any(_) => (0, 1),
            NumberOp::Total(cells, ref bits) => (0, i64::from(self.most(cells)) * ((1 << bits.len()) - 1)),
            NumberOp::Column(_) => (0, self.layout.board.width().into()),
            NumberOp::Row(_) => (0, self.layout.board.height().into()),
            NumberOp::Arithmetic(how, a, b) => how.range(self.range(a), self.range(b)),
            NumberOp::Select(_, a, b) => (self.range(a).0.min(self.range(b).0), self.range(a).1.max(self.range(b).1)),
            NumberOp::Hash(..) => ANY,
            NumberOp::Remembered(..) => (0, crate::limits::MAX_HISTORY as i64),
        }
    }
}

impl Arithmetic {
    pub(crate) fn range(self, (a_low, a_high): (i64, i64), (b_low, b_high): (i64, i64)) -> (i64, i64) {
        let corners = [(a_low, b_low), (a_low, b_high), (a_high, b_low), (a_high, b_high)].map(|(a, b)| self.of(a, b));
        let between_corners =
            corners.into_iter().fold((i64::MAX, i64::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let are_natural = a_low >= 0 && b_low >= 0;
        match self {
            Self::Add | Self::Subtract | Self::Multiply | Self::Min | Self::Max | Self::Less => between_corners,
            Self::And | Self::Or if are_natural && a_high <= 1 && b_high <= 1 => between_corners,
            Self::And if are_natural => (0, a_high.min(b_high)),
            Self::Divide if b_low > 0 || b_high < 0 => between_corners,
            Self::Divide if are_natural => (0, a_high),
            Self::Remainder if b_low >= 0 => (0, b_high.max(1) - 1),
            Self::Equal => (0, (a_low <= b_high && b_low <= a_high).into()),
            Self::And | Self::Or | Self::Divide | Self::Remainder => ANY,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use quadrille_core::testing::seeded_cases;

    use super::Arithmetic::*;

    fn value_in_range() -> impl Strategy<Value = [i64; 3]> {
        let number = || prop_oneof![0..2i64, -9..9i64, any::<i64>(), Just(i64::MIN), Just(i64::MAX)];
        [number(), number(), number()].prop_map(|mut three| {
            three.sort_unstable();
            three
        })
    }

    proptest! {
        #![proptest_config(seeded_cases(5000))]

        #[test]
        fn every_result_is_within_its_range(a in value_in_range(), b in value_in_range()) {
            for how in [Add, Subtract, Multiply, Divide, Remainder, Min, Max, Equal, Less, And, Or] {
                let (low, high) = how.range((a[0], a[2]), (b[0], b[2]));
                prop_assert!((low..=high).contains(&how.of(a[1], b[1])), "{how:?}");
            }
        }
    }
}
