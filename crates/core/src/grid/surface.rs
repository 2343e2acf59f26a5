//! How a board's cells fit together, and which surround each one.

#![doc(hidden)]

use super::{Board, Cell};

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    /// Squares.
    Flat,
    /// Squares, with opposite edges joined.
    Wrap,
    /// Hexagons, with every second row half a cell to the right.
    Hex,
    /// Hexagons, with each row half a cell to the right of the last, trimmed to a hexagon.
    Hexagon,
    /// The same, untrimmed.
    Rhombus,
}

impl Surface {
    pub fn has(self, board: &Board, cell: Cell) -> bool {
        let ((x, y), radius) = (board.coordinates(cell), board.width() / 2);
        (self != Self::Hexagon || (x + y).abs_diff(2 * radius) <= radius) && !board.is_hole(cell)
    }

    /// The cell that touches this one in some direction, if one does.
    pub fn step(self, board: &Board, cell: Cell, (right, down): (i16, i16)) -> Option<Cell> {
        let (x, y) = board.coordinates(cell);
        let wrapped = |from: u16, by, side: u16| (from + side).wrapping_add_signed(by) % side;
        let away = if y % 2 == 0 { 1 } else { -1 };
        match self {
            Self::Wrap => board.cell_at(wrapped(x, right, board.width()), wrapped(y, down, board.height())),
            Self::Hex if down != 0 && right == away => None,
            Self::Hexagon | Self::Rhombus if down != 0 && right == down => None,
            _ => board.step(cell, (right, down)).filter(|&other| self.has(board, other)),
        }
    }

    /// The distance between rows, where a cell is 100 wide.
    pub(super) fn row_pitch(self) -> u16 {
        if matches!(self, Self::Flat | Self::Wrap) { 100 } else { 87 }
    }

    /// How many half cells a row lies to the right.
    pub(super) fn shift(self, board: &Board, row: i32) -> i32 {
        match self {
            Self::Flat | Self::Wrap => 0,
            Self::Hex => row.max(0) % 2,
            Self::Hexagon => row - i32::from(board.height() / 2),
            Self::Rhombus => row,
        }
    }
}

/// For each cell, those that touch it at a side or a corner.
#[derive(Debug)]
pub struct Surroundings(Box<[([Cell; Self::MAX], u8)]>);

impl Surroundings {
    pub const MAX: usize = 8;

    pub fn new(board: &Board, surface: Surface) -> Self {
        let listed = |cell| {
            let (mut cells, mut count) = ([0; Self::MAX], 0);
            let directions = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (right, down)));
            for other in directions.filter_map(|direction| surface.step(board, cell, direction)) {
                // On a narrow wrapped board, two directions can lead to one cell, or back to the start.
                if other != cell && !cells[..count].contains(&other) {
                    cells[count] = other;
                    count += 1;
                }
            }
            (cells, count as u8)
        };
        Self(board.cells().map(listed).collect())
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> &[Cell] {
        let (cells, count) = &self.0[usize::from(cell)];
        &cells[..usize::from(*count)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_surface_has_its_own_surroundings() {
        let around = |side, surface, name| {
            let board = Board::square(side);
            let mut cells = Surroundings::new(&board, surface).of(board.read_cell(name).unwrap()).to_vec();
            cells.sort_unstable();
            board.names(cells).join(" ")
        };
        assert_eq!(around(4, Surface::Flat, "a1"), "b1 a2 b2");
        assert_eq!(around(4, Surface::Wrap, "a1"), "b1 d1 a2 b2 d2 a4 b4 d4");
        assert_eq!(around(2, Surface::Wrap, "a1"), "b1 a2 b2");
        assert_eq!(around(4, Surface::Hex, "b2"), "b1 c1 a2 c2 b3 c3");
        assert_eq!(around(4, Surface::Hex, "b3"), "a2 b2 a3 c3 a4 b4");
    }
}
