//! The state of the board, and what opening, flagging and chording do to it.

use quadrille_core::grid::Cell;
use quadrille_core::{Result, refuse};

use super::notation::Move;
use super::setup::{Minefield, Start};

/// What the player sees on a cell: a number from 0 to 8, or one of the constants.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Tile(pub(super) u8);

impl Tile {
    pub(super) const COVERED: Self = Self(9);
    pub(super) const FLAGGED: Self = Self(10);
    pub(super) const BLOWN: Self = Self(11);

    pub(super) fn number(self) -> Option<u8> {
        (self.0 < Self::COVERED.0).then_some(self.0)
    }

    pub(super) fn is_closed(self) -> bool {
        self == Self::COVERED || self == Self::FLAGGED
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    /// There are no mines until a first cell is chosen.
    Unlaid,
    /// The mines are to be laid next, by chance. Then this cell, if any, is opened.
    Laying(Option<Cell>),
    Playing,
    Won,
    Lost,
}

/// A game's state. It also serves as a player's view, in which `mines` is empty until the game ends.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Field {
    pub(super) stage: Stage,
    pub(super) tiles: Vec<Tile>,
    pub(super) opened: usize,
    pub(super) mines: Vec<bool>,
}

impl Field {
    pub(super) fn tile(&self, cell: Cell) -> Tile {
        self.tiles[usize::from(cell)]
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Won | Stage::Lost)
    }

    pub(super) fn shows_mine(&self, cell: Cell) -> bool {
        self.mines.get(usize::from(cell)) == Some(&true)
    }

    pub(super) fn mine_cells(&self) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.mines).filter_map(|(cell, &is_mine)| is_mine.then_some(cell))
    }
}

impl Minefield {
    pub(super) fn initial_field(&self) -> Field {
        let stage = if self.start == Start::Blind { Stage::Laying(None) } else { Stage::Unlaid };
        Field { stage, tiles: vec![Tile::COVERED; self.board.cell_count()], opened: 0, mines: Vec::new() }
    }

    pub(super) fn lay(&self, field: &mut Field, mines: Vec<bool>) {
        field.mines = mines;
        if let Stage::Laying(Some(first)) = std::mem::replace(&mut field.stage, Stage::Playing) {
            self.open(field, first);
        }
    }

    /// Refuses an illegal move. It uses only what the player can see, so that a refusal reveals no mine.
    pub(super) fn check_move(&self, field: &Field, mv: Move) -> Result<()> {
        match mv {
            Move::Open(cell) | Move::Flag(cell) if !field.tile(cell).is_closed() => {
                refuse!("{} is already open", self.board.name(cell))
            }
            Move::Chord(cell) if !self.can_chord(field, cell) => refuse!(
                "a chord needs a number with that many flags around it and a covered cell left, which {} is not",
                self.board.name(cell)
            ),
            _ => Ok(()),
        }
    }

    pub(super) fn can_chord(&self, field: &Field, cell: Cell) -> bool {
        let count = |tile| self.around.of(cell).iter().filter(|&&other| field.tile(other) == tile).count();
        field.tile(cell).number() == Some(count(Tile::FLAGGED) as u8) && count(Tile::COVERED) > 0
    }

    pub(super) fn make(&self, field: &mut Field, mv: Move) {
        match mv {
            Move::Open(cell) if field.stage == Stage::Unlaid => field.stage = Stage::Laying(Some(cell)),
            Move::Open(cell) => self.open(field, cell),
            Move::Flag(cell) => {
                let tile = &mut field.tiles[usize::from(cell)];
                *tile = if *tile == Tile::FLAGGED { Tile::COVERED } else { Tile::FLAGGED };
            }
            Move::Chord(cell) => {
                for &other in self.around.of(cell) {
                    if field.tile(other) == Tile::COVERED {
                        self.open(field, other);
                    }
                }
            }
        }
    }

    pub(super) fn number_at(&self, mines: &[bool], cell: Cell) -> u8 {
        self.around.of(cell).iter().map(|&other| u8::from(mines[usize::from(other)])).sum()
    }

    /// Opens a cell. A zero also opens all its neighbours, flagged or not.
    fn open(&self, field: &mut Field, cell: Cell) {
        if field.shows_mine(cell) {
            field.tiles[usize::from(cell)] = Tile::BLOWN;
            field.stage = Stage::Lost;
            return;
        }
        let (mut next, mut waiting) = (Some(cell), Vec::new());
        while let Some(cell) = next {
            if field.tile(cell).is_closed() {
                let number = self.number_at(&field.mines, cell);
                field.tiles[usize::from(cell)] = Tile(number);
                field.opened += 1;
                if number == 0 {
                    waiting.extend(self.around.of(cell));
                }
            }
            next = waiting.pop();
        }
        // A chord can open the last safe cell and a mine together, which is a loss.
        if field.opened + self.mines == self.board.cell_count() && field.stage != Stage::Lost {
            field.stage = Stage::Won;
        }
    }
}
