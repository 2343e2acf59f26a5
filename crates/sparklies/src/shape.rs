//! Sparklies' three boards: a square, a square that wraps, and a hexagon of hexagons.

use quadrille_core::grid::{Board, Cell, Surface};
use quadrille_core::text::{counted, quoted};
use quadrille_core::{Result, refuse};

pub(super) const MIN_SIZE: u16 = 3;
pub(super) const MAX_SIZE: u16 = 26;

/// A board's shape. A hexagon is stored as a square board without two opposite corners.
#[derive(Debug, Clone)]
pub(super) struct Shape {
    pub(super) board: Board,
    pub(super) surface: Surface,
}

impl Shape {
    pub(super) fn new(surface: Surface, size: u16) -> Self {
        Self { board: Board::square(if surface == Surface::Hexagon { 2 * size - 1 } else { size }), surface }
    }

    /// In reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.board.cells().filter(|&cell| self.surface.has(&self.board, cell))
    }

    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let slanting = if self.surface == Surface::Hexagon { 2 } else { 0 };
        let directions = [(0, -1), (-1, 0), (1, 0), (0, 1), (1, -1), (-1, 1)].into_iter().take(4 + slanting);
        directions.filter_map(move |direction| self.surface.step(&self.board, cell, direction))
    }

    pub(super) fn read_cell(&self, name: &str) -> Result<Cell> {
        match self.board.read_cell(name)? {
            cell if self.surface.has(&self.board, cell) => Ok(cell),
            _ => refuse!("{} is outside the hexagon", quoted(name)),
        }
    }

    /// Reads one character for each cell. Spaces and slashes may separate the rows.
    pub(super) fn read_each<T>(&self, text: &str, expected: &str, read: impl Fn(char) -> Option<T>) -> Result<Vec<T>> {
        let marks = || text.chars().filter(|&mark| !mark.is_whitespace() && mark != '/');
        let mut values = Vec::new();
        for (cell, mark) in self.cells().zip(marks()) {
            let Some(value) = read(mark) else {
                refuse!("cell {} is {}, but must be {expected}", self.board.name(cell), quoted(&mark.to_string()));
            };
            values.push(value);
        }
        let (given, cells, side) = (marks().count(), self.cells().count(), self.board.width());
        if given != cells {
            let board = if self.surface == Surface::Hexagon {
                "this hexagon".to_owned()
            } else {
                format!("a {side}×{side} board")
            };
            refuse!(
                "too {}: it gives {}, but {board} has {cells}",
                if given < cells { "short" } else { "long" },
                counted(given, "cell")
            );
        }
        Ok(values)
    }

    /// A cell's distance from the edge. A wrapping board has no edge, so all its cells have the greatest depth.
    pub(super) fn depth(&self, cell: Cell) -> u16 {
        let ((x, y), radius, square) =
            (self.board.coordinates(cell), self.board.width() / 2, self.board.steps_from_edge(cell));
        match self.surface {
            Surface::Wrap => radius,
            Surface::Hexagon => square.min(radius.saturating_sub((x + y).abs_diff(2 * radius))),
            Surface::Flat | Surface::Hex | Surface::Rhombus => square,
        }
    }

    /// The cells of handicaps A1 to A8: the corners and then the middles of the edges, each in reading order. If an
    /// edge has two middle cells, the earlier is used.
    pub(super) fn handicap_cells(&self) -> Vec<Cell> {
        let last = self.board.width() - 1;
        let rim: &[(u16, u16)] = match self.surface {
            Surface::Wrap => &[],
            Surface::Hexagon => {
                &[(last / 2, 0), (last, 0), (last, last / 2), (last / 2, last), (0, last), (0, last / 2)]
            }
            Surface::Flat | Surface::Hex | Surface::Rhombus => &[(0, 0), (last, 0), (last, last), (0, last)],
        };
        let mut corners: Vec<_> = rim.iter().filter_map(|&(x, y)| self.board.cell_at(x, y)).collect();
        let middle = |(&one, &other): (&Cell, &Cell)| {
            let steps = if self.surface == Surface::Hexagon { last / 2 } else { last };
            (steps > 1).then(|| one.min(other) + one.abs_diff(other) / steps * (steps / 2))
        };
        let mut middles: Vec<_> = corners.iter().zip(corners.iter().cycle().skip(1)).filter_map(middle).collect();
        corners.sort_unstable();
        middles.sort_unstable();
        [corners, middles].concat()
    }

    /// The cells between two corners. On a wrapping board it runs right and down from the first.
    pub(super) fn rectangle(&self, one: Cell, other: Cell) -> Vec<Cell> {
        if self.surface != Surface::Wrap {
            return self.board.rectangle(one, other).filter(|&cell| self.surface.has(&self.board, cell)).collect();
        }
        let (side, (left, top)) = (self.board.width(), self.board.coordinates(one));
        let from_first = |cell| {
            let (x, y) = self.board.coordinates(cell);
            ((x + side - left) % side, (y + side - top) % side)
        };
        let (width, height) = from_first(other);
        self.cells().filter(|&cell| from_first(cell).0 <= width && from_first(cell).1 <= height).collect()
    }
}
