//! What each line and each cell is worth to each side, kept up to date as marks come and go.

use quadrille_core::game::{Random, Rng, Seat};
use quadrille_core::grid::Cell;

use super::super::engine::Engine;
use super::super::state::State;

/// By how many marks an unblocked line still lacks, from 1.
const LINE_WORTH: [i32; 6] = [900, 140, 22, 4, 2, 1];

/// What marking a cell would do for one side. The fields are sums over its unblocked lines.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Promise {
    /// Lines that it would complete.
    pub(super) wins: i16,
    /// Lines that it would leave one short.
    pub(super) threats: i16,
    /// Zero only if it lies on no such line.
    pub(super) worth: i32,
}

pub(super) struct Tally {
    length: u8,
    cells_of: Vec<Vec<Cell>>,
    lines_of: Vec<Vec<usize>>,
    marks: Vec<[u8; 2]>,
    tags: Vec<[u64; 2]>,
    pub(super) promises: Vec<[Promise; 2]>,
    /// The worth of all of each side's unblocked lines.
    pub(super) worth: [i32; 2],
    /// Names the position.
    pub(super) key: u64,
}

impl Tally {
    pub(super) fn new<const N: usize>(engine: &Engine<N>, state: &State<N>) -> Self {
        let (cells, mut rng) = (engine.board.cell_count(), Rng::new(0));
        let mut tally = Self {
            length: engine.length as u8,
            cells_of: engine.lines.iter().map(|line| line.into_iter().collect()).collect(),
            lines_of: vec![Vec::new(); cells],
            marks: vec![[0; 2]; engine.lines.len()],
            tags: (0..cells).map(|_| [rng.bits(), rng.bits()]).collect(),
            promises: vec![Default::default(); cells],
            worth: [0; 2],
            key: 0,
        };
        for (line, cells) in engine.lines.iter().enumerate() {
            cells.for_each(|cell| tally.lines_of[usize::from(cell)].push(line));
            (0..2).for_each(|seat| tally.revalue(line, seat, Promise::default(), tally.promise(0)));
        }
        for (cell, seat) in engine.board.cells().filter_map(|cell| Some((cell, state.owner(cell)?))) {
            tally.change(cell, seat, 1);
        }
        tally
    }

    /// Makes a mark when `sign` is 1, and takes it back when it is -1.
    pub(super) fn change(&mut self, cell: Cell, seat: Seat, sign: i8) {
        self.key ^= self.tags[usize::from(cell)][seat];
        for index in 0..self.lines_of[usize::from(cell)].len() {
            let line = self.lines_of[usize::from(cell)][index];
            let (before, rival) = (self.marks[line][seat], self.marks[line][seat ^ 1]);
            let after = before.wrapping_add_signed(sign);
            self.marks[line][seat] = after;
            if rival == 0 {
                self.revalue(line, seat, self.promise(before), self.promise(after));
            }
            match (before, after) {
                (0, _) => self.revalue(line, seat ^ 1, self.promise(rival), Promise::default()),
                (_, 0) => self.revalue(line, seat ^ 1, Promise::default(), self.promise(rival)),
                _ => {}
            }
        }
    }

    fn promise(&self, marks: u8) -> Promise {
        let lacking = self.length - marks;
        let worth = LINE_WORTH[usize::from(lacking.clamp(1, LINE_WORTH.len() as u8)) - 1];
        Promise { wins: (lacking == 1).into(), threats: (lacking == 2).into(), worth }
    }

    #[inline]
    fn revalue(&mut self, line: usize, seat: Seat, before: Promise, after: Promise) {
        self.worth[seat] += after.worth - before.worth;
        for &cell in &self.cells_of[line] {
            let promise = &mut self.promises[usize::from(cell)][seat];
            promise.wins += after.wins - before.wins;
            promise.threats += after.threats - before.threats;
            promise.worth += after.worth - before.worth;
        }
    }
}
