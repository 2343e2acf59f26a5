//! A flat board: its cells, their names and their neighbours.

#![doc(hidden)]

use crate::text::quoted;
use crate::{Result, refuse};

/// A cell's index in reading order: row by row from the top left.
pub type Cell = u16;

const LETTERS: u16 = 26;

/// Two letters and five digits at most.
pub type CellName = arrayvec::ArrayString<8>;

/// Cells are named by column letter and row number, and `a1` is top left. After `z` comes `aa`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    width: u16,
    height: u16,
    /// Whether row 1 is the bottom one.
    upwards: bool,
    /// In reading order.
    holes: Box<[Cell]>,
}

impl Board {
    /// Neither side may be over 255, or the cells could not be numbered.
    pub fn new(width: u16, height: u16) -> Self {
        Self { width, height, upwards: false, holes: Box::default() }
    }

    #[must_use]
    pub fn numbered_upwards(self, upwards: bool) -> Self {
        Self { upwards, ..self }
    }

    /// Cells that keep their numbers, but are not drawn and touch nothing.
    #[must_use]
    pub fn with_holes(self, is_hole: impl Fn(Cell) -> bool) -> Self {
        Self { holes: self.cells().filter(|&cell| is_hole(cell)).collect(), ..self }
    }

    pub fn is_hole(&self, cell: Cell) -> bool {
        self.holes.binary_search(&cell).is_ok()
    }

    /// The number in the names of the cells that are `y` rows from the top.
    pub fn row_number(&self, y: u16) -> u16 {
        if self.upwards { self.height - y } else { y + 1 }
    }

    pub fn square(side: u16) -> Self {
        Self::new(side, side)
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.height
    }

    /// Its rows and columns.
    pub fn shape(&self) -> Vec<usize> {
        vec![self.height().into(), self.width().into()]
    }

    pub fn cell_count(&self) -> usize {
        usize::from(self.width * self.height)
    }

    pub fn cells(&self) -> std::ops::Range<Cell> {
        0..self.width * self.height
    }

    /// Column and row, from 0.
    pub fn coordinates(&self, cell: Cell) -> (u16, u16) {
        (cell % self.width, cell / self.width)
    }

    pub fn cell_at(&self, x: u16, y: u16) -> Option<Cell> {
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// The cell so many columns right and rows down, if that is on the board.
    pub fn step(&self, cell: Cell, (right, down): (i16, i16)) -> Option<Cell> {
        let (x, y) = self.coordinates(cell);
        self.cell_at(x.checked_add_signed(right)?, y.checked_add_signed(down)?)
    }

    /// The cells that share a side with this one.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().filter_map(move |direction| self.step(cell, direction))
    }

    /// The cells of the rectangle with these opposite corners, in reading order.
    pub fn rectangle(&self, one: Cell, other: Cell) -> impl Iterator<Item = Cell> {
        let ((x1, y1), (x2, y2)) = (self.coordinates(one), self.coordinates(other));
        (y1.min(y2)..=y1.max(y2)).flat_map(move |y| (x1.min(x2)..=x1.max(x2)).filter_map(move |x| self.cell_at(x, y)))
    }

    pub fn steps_from_edge(&self, cell: Cell) -> u16 {
        let (x, y) = self.coordinates(cell);
        x.min(y).min(self.width - 1 - x).min(self.height - 1 - y)
    }

    fn column_letters(x: u16) -> impl Iterator<Item = char> {
        let letters = (x / LETTERS).checked_sub(1).into_iter().chain([x % LETTERS]);
        letters.map(|letter| char::from(b'a' + letter as u8))
    }

    pub(crate) fn column_name(x: u16) -> String {
        Self::column_letters(x).collect()
    }

    pub fn name(&self, cell: Cell) -> String {
        self.inline_name(cell).as_str().to_owned()
    }

    /// The name with no allocation, for a scene that names every cell after every move.
    pub fn inline_name(&self, cell: Cell) -> CellName {
        let ((x, y), mut name) = (self.coordinates(cell), CellName::new());
        Self::column_letters(x).for_each(|letter| name.push(letter));
        name.push_str(itoa::Buffer::new().format(self.row_number(y)));
        name
    }

    pub fn names(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
        cells.into_iter().map(|cell| self.name(cell)).collect()
    }

    /// Reads a name in either letter case.
    pub fn read_cell(&self, name: &str) -> Result<Cell> {
        let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
        if !(1..=2).contains(&letters.len()) || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            refuse!("{} is not a cell: write a column letter and a row number, as in b3", quoted(name));
        }
        let column =
            letters.bytes().fold(0, |x, letter| x * LETTERS + u16::from(letter.to_ascii_lowercase() - b'a') + 1);
        let row = digits.parse::<u16>().ok().filter(|row| (1..=self.height).contains(row));
        let row = row.map(|row| self.row_number(row - 1) - 1);
        match row.and_then(|y| self.cell_at(column - 1, y)) {
            Some(cell) if self.is_hole(cell) => refuse!("this board has no cell {}", self.name(cell)),
            Some(cell) => Ok(cell),
            None => {
                let last = Self::column_name(self.width - 1);
                refuse!("{} is off the board, which runs from a1 to {last}{}", quoted(name), self.height)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back_in_either_case() {
        let board = Board::new(255, 12);
        assert_eq!(board.names([25, 26, 52]), ["z1", "aa1", "ba1"]);
        for cell in board.cells() {
            assert_eq!(board.read_cell(&board.name(cell)), Ok(cell));
            assert_eq!(board.read_cell(&board.name(cell).to_uppercase()), Ok(cell));
        }
    }

    #[test]
    fn other_names_are_refused() {
        for name in ["", "a", "1", "a0", "a10", "j1", "a+1", "a99999999999", "é1", "aa1"] {
            assert!(Board::square(9).read_cell(name).is_err(), "{name}");
        }
    }

    #[test]
    fn neighbours_stop_at_the_edge() {
        let board = Board::square(3);
        let around = |cell| board.neighbours(cell).map(|n| board.name(n)).collect::<Vec<_>>();
        assert_eq!(around(2), ["b1", "c2"]);
        assert_eq!(around(4), ["b1", "a2", "c2", "b3"]);
    }
}
