//! The operations on sets and numbers.

use super::Translator;
use crate::graph::{EMPTY, FALSE, Graph, Node, Op};
use crate::limits::MAX_SIDE;
use crate::program::Arithmetic::{Add, And, Max, Min, Multiply};
use crate::program::{CellsOp, NumberOp, Register};

impl Translator<'_, '_> {
    pub(super) fn cells_op(&mut self, op: &CellsOp) -> Node {
        let mut binary = |op, a, b| {
            let arguments = [self.cells(a), self.cells(b)];
            self.graph.make(op, &arguments)
        };
        match *op {
            CellsOp::Union(a, b) => binary(Op::Union, a, b),
            CellsOp::Intersection(a, b) => binary(Op::Intersection, a, b),
            CellsOp::Difference(a, b) => binary(Op::Difference, a, b),
            CellsOp::Shift(cells, shift) => {
                let (cells, from) = (self.cells(cells), self.cells(shift.from));
                self.graph.step(cells, from, shift.by)
            }
            CellsOp::Flood { seeds, within, ref shifts, .. } => {
                let steps: Vec<_> = shifts.iter().map(|shift| (self.cells(shift.from), shift.by)).collect();
                let (seeds, within) = (self.cells(seeds), self.cells(within));
                self.graph.flood(seeds, within, &steps)
            }
            CellsOp::First(cells) => {
                let cells = self.cells(cells);
                self.graph.first(cells)
            }
            CellsOp::Block(corners) => self.block_between(corners),
            CellsOp::Select(condition, one, other) => {
                let arguments = [self.number(condition), self.cells(one), self.cells(other)];
                self.graph.make(Op::Select, &arguments)
            }
        }
    }

    /// What is on the inner side of each of its four edges.
    fn block_between(&mut self, corners: [Register; 4]) -> Node {
        let [column, row, other_column, other_row] = corners.map(|corner| self.number(corner));
        let (graph, mut cells) = (&mut *self.graph, None);
        for (axis, one, other) in [(0, column, other_column), (1, row, other_row)] {
            for (how, corner) in [(Min, axis), (Max, axis + 2)] {
                let edge = graph.arithmetic(how, one, other);
                let edge = graph.with(Max, edge, 0);
                let edge = graph.with(Min, edge, MAX_SIDE + 1);
                let side = graph.lookup_cells(edge, |graph, edge| {
                    let mut corners = [0, 0, MAX_SIDE + 1, MAX_SIDE + 1];
                    corners[corner] = edge;
                    graph.layout.block(corners)
                });
                cells = Some(cells.map_or(side, |cells| graph.intersection(cells, side)));
            }
        }
        cells.unwrap_or(EMPTY)
    }

    pub(super) fn number_op(&mut self, op: &NumberOp) -> Node {
        match *op {
            NumberOp::Count(cells) | NumberOp::Any(cells) => {
                let cells = self.cells(cells);
                self.graph.make(if let NumberOp::Count(_) = op { Op::Count } else { Op::Any }, &[cells])
            }
            NumberOp::Total(cells, ref bits) => bits.iter().rev().fold(FALSE, |total, &bit| {
                let (cells, bit) = (self.cells(cells), self.cells(bit));
                let (doubled, counted) = (self.graph.with(Multiply, total, 2), self.graph.intersection(cells, bit));
                let count = self.graph.count(counted);
                self.graph.arithmetic(Add, doubled, count)
            }),
            NumberOp::Column(cells) | NumberOp::Row(cells) => {
                let cells = self.cells(cells);
                let first = self.graph.make(Op::TrailingZeros, &[cells]);
                self.graph.lookup_number(first, |Graph { layout, .. }, cell| {
                    let (column, row) =
                        if cell < layout.board.cell_count() as i64 { layout.place(cell as u16) } else { (0, 0) };
                    if let NumberOp::Row(_) = op { row } else { column }
                })
            }
            NumberOp::Arithmetic(how, a, b) => {
                let (a, b) = (self.number(a), self.number(b));
                self.graph.arithmetic(how, a, b)
            }
            NumberOp::Select(condition, one, other) => {
                let arguments = [condition, one, other].map(|register| self.number(register));
                self.graph.make(Op::Select, &arguments)
            }
            NumberOp::Hash(ref sets, ref numbers) => {
                let values = sets.iter().map(|&set| (set, true)).chain(numbers.iter().map(|&number| (number, false)));
                let hash = values.fold(FALSE, |hash, (register, is_cells)| {
                    let value = self.read(register, is_cells);
                    self.graph.make(Op::Mix, &[hash, value])
                });
                self.graph.with(And, hash, !7)
            }
            NumberOp::Remembered(hash, bits) => {
                let arguments = [self.number(hash), self.number(bits), self.graph.number(self.world.remembered)];
                self.graph.make(Op::Remembered, &arguments)
            }
        }
    }
}
