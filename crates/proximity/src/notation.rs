//! Moves, and their written form: `e5`, `flag:e5` and `chord:e5`.

use quadrille_core::Result;
use quadrille_core::grid::{Board, Cell};
use quadrille_core::text::unknown;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Move {
    Open(Cell),
    /// Adds a flag, or removes it.
    Flag(Cell),
    /// Opens the unflagged cells around a number that has all its flags.
    Chord(Cell),
}

impl Move {
    pub(super) fn write(self, board: &Board) -> String {
        match self {
            Self::Open(cell) => board.name(cell),
            Self::Flag(cell) => format!("flag:{}", board.name(cell)),
            Self::Chord(cell) => format!("chord:{}", board.name(cell)),
        }
    }

    pub(super) fn read(text: &str, board: &Board) -> Result<Self> {
        match text.split_once(':') {
            None => board.read_cell(text).map(Self::Open),
            Some((verb, cell)) if verb.eq_ignore_ascii_case("flag") => board.read_cell(cell).map(Self::Flag),
            Some((verb, cell)) if verb.eq_ignore_ascii_case("chord") => board.read_cell(cell).map(Self::Chord),
            Some((verb, _)) => Err(unknown("kind of move", verb, ["flag", "chord"])),
        }
    }
}
