//! Laying the mines: at random, or so that no guess is ever needed.

use quadrille_core::game::Random;
use quadrille_core::grid::Cell;
use quadrille_core::text::counted;
use quadrille_core::{Result, refuse};

use super::field::{Field, Stage};
use super::random::{choose, place_mines};
use super::setup::{Minefield, Start};
use super::solver::{Knowledge, Reasoner};

/// Independent random boards are tried until they total this many cells, which is nearly always enough for the three
/// levels. A board found this way is uniform among those that need no guess. After that, mines are moved instead.
const FRESH_CELLS: usize = 40_000;

/// Each time that this many attempts in a row get logic no further, mines that are already known are moved too.
const STALLS_PER_WALL_MOVE: usize = 4;
/// The search gives up once its boards total this many cells, which takes well under a second.
const MAX_CELLS_TRIED: usize = 2_000_000;
/// The outcome of a search that gave up, which [`Minefield::read_mines`] refuses.
pub(super) const NOT_FOUND: &str = "none";

impl Minefield {
    /// Draws a layout of mines. If it finds no board that needs no guess, the error holds the last layout that it
    /// tried.
    pub(super) fn draw_mines(
        &self,
        field: &Field,
        random: &mut dyn Random,
    ) -> std::result::Result<Vec<bool>, Vec<bool>> {
        let clear = self.kept_clear(field);
        let mut allowed: Vec<Cell> = self.board.cells().filter(|cell| !clear.contains(cell)).collect();
        let mut scatter = |random: &mut dyn Random| {
            let mut mines = vec![false; self.board.cell_count()];
            place_mines(&mut mines, &mut allowed, self.mines, random);
            mines
        };
        let mut mines = scatter(random);
        let (Start::NoGuess, Stage::Laying(Some(first))) = (self.start, field.stage) else { return Ok(mines) };
        let (mut reasoner, mut fewest_unknown, mut stalls) = (Reasoner::default(), usize::MAX, 0);
        for tried in (self.board.cell_count()..=MAX_CELLS_TRIED).step_by(self.board.cell_count()) {
            let Some(stuck) = self.solve_until_stuck(&mines, first, &mut reasoner) else { return Ok(mines) };
            if tried < FRESH_CELLS {
                mines = scatter(random);
                continue;
            }
            stalls = if stuck.unknown < fewest_unknown { 0 } else { stalls + 1 };
            fewest_unknown = fewest_unknown.min(stuck.unknown);
            self.move_undecided_mines(
                &mut mines,
                &stuck,
                &clear,
                stalls % STALLS_PER_WALL_MOVE == STALLS_PER_WALL_MOVE - 1,
                random,
            );
        }
        Err(mines)
    }

    /// Reads a chance outcome: the mines' cells, separated by commas.
    pub(super) fn read_mines(&self, field: &Field, list: &str) -> Result<Vec<bool>> {
        if list == NOT_FOUND && self.start == Start::NoGuess {
            refuse!(
                "no board that needs no guess was found within the limit of {MAX_CELLS_TRIED} cells tried; try again, or with fewer mines"
            );
        }
        let (mut mines, clear) = (vec![false; self.board.cell_count()], self.kept_clear(field));
        for name in list.split(',') {
            let cell = self.board.read_cell(name)?;
            if std::mem::replace(&mut mines[usize::from(cell)], true) {
                refuse!("{name} is given two mines");
            }
            if clear.contains(&cell) {
                refuse!("{name} is given a mine, but this start keeps it clear");
            }
        }
        match list.split(',').count() {
            laid if laid == self.mines => Ok(mines),
            laid => refuse!("it lays {}, but this board has {}", counted(laid, "mine"), self.mines),
        }
    }

    fn kept_clear(&self, field: &Field) -> Vec<Cell> {
        match (field.stage, self.start) {
            (Stage::Laying(Some(first)), Start::Safe) => vec![first],
            (Stage::Laying(Some(first)), _) => [&[first], self.around.of(first)].concat(),
            _ => Vec::new(),
        }
    }

    /// Plays by logic alone. Returns what is known when it gets stuck, or `None` if it clears the board.
    fn solve_until_stuck(&self, mines: &[bool], first: Cell, reasoner: &mut Reasoner) -> Option<Knowledge> {
        let mut known = Knowledge::new(self);
        let (mut next, mut left) = (Some(first), self.board.cell_count() - self.mines);
        while let Some(cell) = next {
            known.open(self, cell, self.number_at(mines, cell));
            left -= 1;
            next = reasoner.safe_cell(self, &mut known);
        }
        (left > 0).then_some(known)
    }

    /// Moves some of the mines that logic could not locate, preferably to cells that touch nothing known.
    ///
    /// Known mines can enclose a pocket of cells that no number touches. With `opens_walls`, those mines may move too.
    fn move_undecided_mines(
        &self,
        mines: &mut [bool],
        stuck: &Knowledge,
        clear: &[Cell],
        opens_walls: bool,
        random: &mut dyn Random,
    ) {
        let is_at_front = |cell| self.around.of(cell).iter().any(|&other| !stuck.is_unknown(other));
        let (mut front, mut beyond, mut elsewhere) = (Vec::new(), Vec::new(), Vec::new());
        for cell in self.board.cells().filter(|cell| !clear.contains(cell)) {
            match (mines[usize::from(cell)], stuck.is_unknown(cell), is_at_front(cell)) {
                (true, true, true) => front.push(cell),
                (false, true, false) => beyond.push(cell),
                (false, ..) => elsewhere.push(cell),
                (true, false, _) if opens_walls && stuck.unknown_around(self, cell).next().is_some() => {
                    front.push(cell)
                }
                (true, ..) => {}
            }
        }
        if front.is_empty() {
            front.extend(self.board.cells().filter(|&cell| mines[usize::from(cell)] && stuck.is_unknown(cell)));
        }
        let count = front.len().div_ceil(3);
        for &cell in choose(&mut front, count, random) {
            mines[usize::from(cell)] = false;
        }
        place_mines(mines, if beyond.len() > 4 * count { &mut beyond } else { &mut elsewhere }, count, random);
    }
}
