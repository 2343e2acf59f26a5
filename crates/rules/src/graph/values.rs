//! What the operations give for known arguments. A number is here the first word of a set.

use quadrille_core::grid::{Bits, Cell};

use super::{Graph, Op};
use crate::layout::Cells;

pub(super) fn of_number(number: i64) -> Cells {
    let mut value = Cells::EMPTY;
    value.0[0] = number as u64;
    value
}

pub(super) fn to_number(value: Cells) -> i64 {
    value.0[0] as i64
}

impl Graph<'_> {
    /// `None` for an operation that is never worked out before the game.
    pub(super) fn value_of(&self, op: Op, arguments: &[Cells]) -> Option<Cells> {
        let bits = self.all.len() as Cell;
        let number = |number: i64| of_number(number);
        Some(match (op, arguments) {
            (Op::Lookup(table), &[index]) => self.table(table).entry(to_number(index)),
            (Op::Select, &[condition, one, other]) => {
                if condition.is_empty() {
                    other
                } else {
                    one
                }
            }
            (Op::Union, &[a, b]) => a | b,
            (Op::Intersection, &[a, b]) => a & b,
            (Op::Difference, &[a, b]) => a - b,
            (Op::Shift(by), &[cells]) => self.shifted(cells, by),
            (Op::Run { by, length }, &[cells]) => {
                (1..length).fold(cells, |starts, _| cells & self.shifted(starts, -by))
            }
            (Op::Flood, &[seeds, within, ref steps @ ..]) => {
                let (mut edge, mut reached) = (seeds & within, Cells::EMPTY);
                while !edge.is_empty() && !self.is_too_large() {
                    self.spend(3 * steps.len());
                    reached |= edge;
                    let step = |&[from, by]: &[Cells; 2]| self.shifted(edge & from, to_number(by) as i32);
                    edge = (steps.as_chunks().0.iter().map(step).fold(Bits::EMPTY, |a, b| a | b) & within) - reached;
                }
                reached
            }
            (Op::ThroughFirst, &[cells]) => {
                self.shifted(self.all, i32::from(cells.first().map_or(bits, |first| first + 1)) - i32::from(bits))
            }
            (Op::Count, &[cells]) => number(cells.len().into()),
            (Op::Any, &[cells]) => number((!cells.is_empty()).into()),
            (Op::TrailingZeros, &[cells]) => number(cells.first().unwrap_or(bits).into()),
            (Op::LeadingZeros, &[cells]) => {
                number(cells.into_iter().last().map_or(bits, |last| bits - 1 - last).into())
            }
            (Op::Arithmetic(how), &[a, b]) => number(how.of(to_number(a), to_number(b))),
            _ => return None,
        })
    }

    pub(super) fn shifted(&self, cells: Cells, by: i32) -> Cells {
        self.all
            & match by {
                1..=63 => cells.shifted_on(by as u32),
                -63..=-1 => cells.shifted_back(-by as u32),
                _ => cells.moved(by),
            }
    }
}
