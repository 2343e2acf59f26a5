//! Marks and lines, on bit sets.

use quadrille_core::grid::{Bits, Board, Cell, Surface, Symmetry};

use super::playout::FastPlayout;
use super::state::State;

pub(super) const SEAT_NAMES: [&str; 2] = ["X", "O"];

/// The rules for one board, whose cells fit in `N` words.
#[derive(Debug)]
pub(super) struct Engine<const N: usize> {
    pub(super) board: Board,
    pub(super) length: u16,
    /// Every run of `length` cells. A longer run holds one, so it wins too.
    pub(super) lines: Vec<Bits<N>>,
    /// The lines through each cell, in groups of four. Every cell is padded to the same number of groups, so that the
    /// loop over them is predictable.
    through: Vec<[Bits<N>; 4]>,
    fours: usize,
    pub(super) playout: FastPlayout<N>,
    pub(super) symmetries: Vec<Symmetry>,
}

impl<const N: usize> Engine<N> {
    pub(super) fn new(board: Board, length: u16) -> Self {
        let runs = board.cells().flat_map(|cell| [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|direction| (cell, direction)));
        let run = |(cell, (x, y))| (0..length as i16).map(|step| board.step(cell, (x * step, y * step))).collect();
        let lines: Vec<Bits<N>> = runs.filter_map(run).collect();
        let lines_through = |cell| lines.iter().filter(move |line| line.contains(cell));
        let fours = board.cells().map(|cell| lines_through(cell).count().div_ceil(4)).max().unwrap_or(0);
        // Pad with a line of all cells, which no player can complete.
        let padded = |cell| lines_through(cell).copied().chain(std::iter::repeat(Bits::FULL)).take(4 * fours);
        let through = board.cells().flat_map(padded).collect::<Vec<_>>().as_chunks().0.to_vec();
        let (playout, symmetries) = (FastPlayout::new(&board, length), Symmetry::all(&board, Surface::Flat));
        Self { playout, symmetries, board, length, lines, through, fours }
    }

    pub(super) fn empty(&self) -> State<N> {
        State { ours: Bits::EMPTY, theirs: Bits::EMPTY, free: self.board.cells().collect(), mover: 0, won: false }
    }

    #[inline]
    pub(super) fn lines_through(&self, cell: Cell) -> &[Bits<N>] {
        self.through[usize::from(cell) * self.fours..][..self.fours].as_flattened()
    }

    #[inline(always)]
    pub(super) fn mark(&self, state: &mut State<N>, cell: Cell) {
        let marks = state.ours | Bits::only(cell);
        // No early exit: a win is rare, and a loop without one is vectorised.
        let made = |four: &[Bits<N>; 4]| four.iter().fold(false, |won, &line| won | (line - marks).is_empty());
        let won = match self.fours {
            1 => made(&self.through[usize::from(cell)]),
            _ => self.lines_through(cell).as_chunks().0.iter().fold(false, |won, four| won | made(four)),
        };
        *state = State { ours: state.theirs, theirs: marks, free: state.free - marks, mover: state.mover ^ 1, won };
    }

    /// How much nearer the seat that has just moved is to making lines than the other.
    pub(super) fn lead(&self, state: &State<N>) -> f32 {
        let worth = |marks: Bits<N>, rivals, line: Bits<N>| {
            if line.meets(rivals) { 0.0 } else { 4_f32.powi((line & marks).len() as i32) }
        };
        // The seat to move is half a mark ahead.
        self.lines
            .iter()
            .map(|&line| worth(state.theirs, state.ours, line) - 2.0 * worth(state.ours, state.theirs, line))
            .sum()
    }

    /// The cells of every line that the last move made.
    pub(super) fn winning_cells(&self, state: &State<N>) -> Bits<N> {
        self.lines.iter().filter(|&&line| (line - state.theirs).is_empty()).fold(Bits::EMPTY, |all, &line| all | line)
    }
}
