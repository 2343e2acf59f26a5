//! What each line and each cell is worth to each side, kept up to date as marks come and go.

use quadrille_core::game::{Random, Rng, Seat};
use quadrille_core::grid::Cell;

use super::super::engine::Engine;
use super::super::state::State;

/// The worth of an unblocked line, by the number of marks that it lacks, from 1.
const LINE_WORTH: [i32; 6] = [900, 140, 22, 4, 2, 1];

/// What marking a cell would do for one side. The fields are sums over its unblocked lines.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct CellValue {
    /// Lines that it would complete.
    pub(super) wins: i16,
    /// Lines that it would leave one short.
    pub(super) threats: i16,
    /// The total worth of those lines, which is zero only if there are none.
    pub(super) worth: i32,
}

pub(super) struct Evaluation {
    length: u8,
    cells_of: Vec<Vec<Cell>>,
    lines_of: Vec<Vec<usize>>,
    marks: Vec<[u8; 2]>,
    zobrist: Vec<[u64; 2]>,
    pub(super) cell_values: Vec<[CellValue; 2]>,
    /// The worth of all of each side's unblocked lines.
    pub(super) worth: [i32; 2],
    /// The position's Zobrist hash.
    pub(super) key: u64,
}

impl Evaluation {
    pub(super) fn new<const N: usize>(engine: &Engine<N>, state: &State<N>) -> Self {
        let (cells, mut rng) = (engine.board.cell_count(), Rng::new(0));
        let mut evaluation = Self {
            length: engine.length as u8,
            cells_of: engine.lines.iter().map(|line| line.into_iter().collect()).collect(),
            lines_of: vec![Vec::new(); cells],
            marks: vec![[0; 2]; engine.lines.len()],
            zobrist: (0..cells).map(|_| [rng.bits(), rng.bits()]).collect(),
            cell_values: vec![Default::default(); cells],
            worth: [0; 2],
            key: 0,
        };
        for (line, cells) in engine.lines.iter().enumerate() {
            cells.for_each(|cell| evaluation.lines_of[usize::from(cell)].push(line));
            (0..2).for_each(|seat| evaluation.revalue(line, seat, CellValue::default(), evaluation.line_value(0)));
        }
        for (cell, seat) in engine.board.cells().filter_map(|cell| Some((cell, state.owner(cell)?))) {
            evaluation.change(cell, seat, 1);
        }
        evaluation
    }

    /// Makes a mark when `sign` is 1, and takes it back when it is -1.
    pub(super) fn change(&mut self, cell: Cell, seat: Seat, sign: i8) {
        self.key ^= self.zobrist[usize::from(cell)][seat];
        for index in 0..self.lines_of[usize::from(cell)].len() {
            let line = self.lines_of[usize::from(cell)][index];
            let (before, rival) = (self.marks[line][seat], self.marks[line][seat ^ 1]);
            let after = before.wrapping_add_signed(sign);
            self.marks[line][seat] = after;
            if rival == 0 {
                self.revalue(line, seat, self.line_value(before), self.line_value(after));
            }
            match (before, after) {
                (0, _) => self.revalue(line, seat ^ 1, self.line_value(rival), CellValue::default()),
                (_, 0) => self.revalue(line, seat ^ 1, CellValue::default(), self.line_value(rival)),
                _ => {}
            }
        }
    }

    fn line_value(&self, marks: u8) -> CellValue {
        let lacking = self.length - marks;
        let worth = LINE_WORTH[usize::from(lacking.clamp(1, LINE_WORTH.len() as u8)) - 1];
        CellValue { wins: (lacking == 1).into(), threats: (lacking == 2).into(), worth }
    }

    #[inline]
    fn revalue(&mut self, line: usize, seat: Seat, before: CellValue, after: CellValue) {
        self.worth[seat] += after.worth - before.worth;
        for &cell in &self.cells_of[line] {
            let line_value = &mut self.cell_values[usize::from(cell)][seat];
            line_value.wins += after.wins - before.wins;
            line_value.threats += after.threats - before.threats;
            line_value.worth += after.worth - before.worth;
        }
    }
}
