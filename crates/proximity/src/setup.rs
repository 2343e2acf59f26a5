//! The checked set-up of a game: its board, number of mines and kind of start, read from the options.

use quadrille_core::game::Settings;
use quadrille_core::grid::{Board, Surface, Surroundings};
use quadrille_core::text::counted;
use quadrille_core::{Result, refuse};
use serde::Serialize;

pub(super) const NAME: &str = "proximity";
pub(super) const MAX_SIDE: i64 = 100;
pub(super) const MAX_CELLS: usize = (MAX_SIDE * MAX_SIDE) as usize;
/// Each level's width, height and mines.
pub(super) const LEVELS: [(&str, (u16, u16, usize)); 3] =
    [("beginner", (9, 9, 10)), ("intermediate", (16, 16, 40)), ("expert", (30, 16, 99))];
/// Narrower or denser boards that need no guess are too rare to find quickly, or there are none.
const NO_GUESS_MIN_SIDE: u16 = 5;
const NO_GUESS_MIN_CELLS_PER_MINE: usize = 4;

/// What is promised of the first cell that is opened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Start {
    /// It touches no mine.
    Open,
    /// It is no mine.
    Safe,
    /// It touches no mine, and the rest can be worked out from there.
    NoGuess,
    /// Nothing: the mines are laid before it is chosen, as on a board from a file.
    Blind,
}

/// The rules for one size and shape of board.
#[derive(Debug)]
pub(super) struct Minefield {
    pub(super) board: Board,
    pub(super) surface: Surface,
    pub(super) around: Surroundings,
    pub(super) mines: usize,
    pub(super) start: Start,
}

/// The level's width, height and mines.
pub(super) fn read_level(settings: &Settings) -> (u16, u16, usize) {
    LEVELS.iter().find(|(name, _)| settings.text("level") == Some(name)).unwrap_or(&LEVELS[0]).1
}

impl Minefield {
    pub(super) fn new(board: Board, surface: Surface, mines: usize, start: Start) -> Self {
        Self { around: Surroundings::new(&board, surface), board, surface, mines, start }
    }

    pub(super) fn read(settings: &Settings) -> Result<Self> {
        let (width, height, mines) = read_level(settings);
        let board =
            Board::new(settings.optional("width")?.unwrap_or(width), settings.optional("height")?.unwrap_or(height));
        let surface = match settings.text("board") {
            Some("wrap") => Surface::Wrap,
            Some("hex") => Surface::Hex,
            _ => Surface::Flat,
        };
        let start = match settings.text("start") {
            Some("safe") => Start::Safe,
            Some("no-guess") => Start::NoGuess,
            Some("blind") => Start::Blind,
            _ => Start::Open,
        };
        let field = Self::new(board, surface, settings.optional("mines")?.unwrap_or(mines), start);
        field.check_mines_fit().map(|()| field)
    }

    fn check_mines_fit(&self) -> Result<()> {
        let (width, height, cells) = (self.board.width(), self.board.height(), self.board.cell_count());
        if self.start == Start::NoGuess && width.min(height) < NO_GUESS_MIN_SIDE {
            refuse!("option start: no-guess needs a board of at least {NO_GUESS_MIN_SIDE} cells each way");
        }
        let opening = 1 + self.board.cells().map(|cell| self.around.of(cell).len()).max().unwrap_or(0);
        let (max_mines, why) = match self.start {
            _ if self.mines >= cells => (cells - 1, ""),
            Start::Safe | Start::Blind => return Ok(()),
            Start::Open => (cells - opening, " with start=open, which keeps the first cell's neighbours clear"),
            Start::NoGuess => (cells / NO_GUESS_MIN_CELLS_PER_MINE, " with start=no-guess"),
        };
        if self.mines > max_mines {
            let asked = counted(self.mines, "mine");
            refuse!(
                "option mines: {asked} will not fit, since a {width}×{height} board takes at most {max_mines}{why}"
            );
        }
        Ok(())
    }
}
