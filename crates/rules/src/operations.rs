//! What each operation means. The interpreter and the folding of constants both use this.

use quadrille_core::grid::Bits;

use crate::layout::Layout;
use crate::play::History;
use crate::program::{Arithmetic, CellsOp, NumberOp, Register, Shift};

/// Where an operation finds its inputs.
pub(crate) trait Inputs<const N: usize> {
    fn cells(&self, register: Register) -> Bits<N>;
    fn number(&self, register: Register) -> i64;
    fn layout(&self) -> &Layout;
    fn history(&self) -> &History;

    #[inline(always)]
    fn holds(&self, register: Register) -> bool {
        self.number(register) != 0
    }

    #[inline(always)]
    fn shifted(&self, cells: Bits<N>, Shift { from, by }: Shift) -> Bits<N> {
        let cells = cells & self.cells(from);
        match by {
            1..=63 => cells.shifted_on(by as u32),
            -63..=-1 => cells.shifted_back(-by as u32),
            _ => cells.moved(by),
        }
    }

    #[inline(always)]
    fn work_out_cells(&self, op: &CellsOp) -> Bits<N> {
        match *op {
            CellsOp::Union(a, b) => self.cells(a) | self.cells(b),
            CellsOp::Intersection(a, b) => self.cells(a) & self.cells(b),
            CellsOp::Difference(a, b) => self.cells(a) - self.cells(b),
            CellsOp::Shift(cells, shift) => self.shifted(self.cells(cells), shift),
            CellsOp::Flood { seeds, within, ref shifts, .. } => {
                let within = self.cells(within);
                let mut edge = self.cells(seeds) & within;
                let mut reached = edge;
                while !edge.is_empty() {
                    let next = shifts.iter().fold(Bits::EMPTY, |next, &shift| next | self.shifted(edge, shift));
                    edge = (next & within) - reached;
                    reached |= edge;
                }
                reached
            }
            CellsOp::First(cells) => self.cells(cells).first().map_or(Bits::EMPTY, Bits::only),
            CellsOp::Block(corners) => self.layout().block(corners.map(|corner| self.number(corner))),
            CellsOp::Select(condition, one, other) => self.cells(if self.holds(condition) { one } else { other }),
        }
    }

    #[inline(always)]
    fn work_out_number(&self, op: &NumberOp) -> i64 {
        let place = |cells| self.cells(cells).first().map_or((0, 0), |cell| self.layout().place(cell));
        match *op {
            NumberOp::Count(cells) => self.cells(cells).len().into(),
            NumberOp::Any(cells) => (!self.cells(cells).is_empty()).into(),
            NumberOp::Total(cells, ref bits) => {
                let cells = self.cells(cells);
                bits.iter().rev().fold(0, |total, &bit| 2 * total + i64::from((self.cells(bit) & cells).len()))
            }
            NumberOp::Column(cells) => place(cells).0,
            NumberOp::Row(cells) => place(cells).1,
            NumberOp::Arithmetic(how, a, b) => how.of(self.number(a), self.number(b)),
            NumberOp::Select(condition, one, other) => self.number(if self.holds(condition) { one } else { other }),
            NumberOp::Hash(ref sets, ref numbers) => {
                let key = sets.iter().fold(0, |key, &cells| self.cells(cells).mixed_into(key));
                let mix = |key, &number| Bits::from_word(self.number(number) as u64).mixed_into(key);
                numbers.iter().fold(key, mix) as i64 & !7
            }
            NumberOp::Remembered(hash, bits) => {
                self.history().count(self.number(hash) as u64, self.number(bits) as u64) as i64
            }
        }
    }
}

impl Arithmetic {
    #[inline(always)]
    pub(crate) fn of(self, a: i64, b: i64) -> i64 {
        let quotient = || match b {
            0 => 0,
            _ => a.saturating_div(b) - i64::from(a.wrapping_rem(b) != 0 && (a < 0) != (b < 0)),
        };
        match self {
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Divide => quotient(),
            Self::Remainder if b == 0 || b == -1 => 0,
            Self::Remainder => a.wrapping_sub(quotient().wrapping_mul(b)),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Equal => (a == b).into(),
            Self::Less => (a < b).into(),
            Self::And => a & b,
            Self::Or => a | b,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Arithmetic::{Divide, Remainder};

    #[test]
    fn division_rounds_down_and_never_fails() {
        for (a, b, quotient, remainder) in
            [(7, 2, 3, 1), (-7, 2, -4, 1), (7, -2, -4, -1), (-6, 2, -3, 0), (5, 0, 0, 0), (i64::MIN, -1, i64::MAX, 0)]
        {
            assert_eq!((Divide.of(a, b), Remainder.of(a, b)), (quotient, remainder), "{a} / {b}");
        }
    }
}
