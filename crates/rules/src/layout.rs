//! A rule file's board: which cells it has, and what a step in a direction does to a set of them.

use quadrille_core::grid::{Bits, Board, Cell, Surface, Symmetry};

/// Room for the largest board.
pub(crate) type Cells = Bits<11>;
/// The widths, in words, for which the interpreter is compiled.
const WIDTHS: [usize; 6] = [1, 2, 3, 4, 6, 11];

/// So many columns to the right, and rows down. On hexagons each row lies half a cell to the right of the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Direction {
    pub(crate) right: i16,
    pub(crate) down: i16,
}

const fn direction(right: i16, down: i16) -> Direction {
    Direction { right, down }
}

const SQUARE_DIRECTIONS: [(&str, Direction); 8] = [
    ("up", direction(0, -1)),
    ("up_right", direction(1, -1)),
    ("right", direction(1, 0)),
    ("down_right", direction(1, 1)),
    ("down", direction(0, 1)),
    ("down_left", direction(-1, 1)),
    ("left", direction(-1, 0)),
    ("up_left", direction(-1, -1)),
];
const HEXAGON_DIRECTIONS: [(&str, Direction); 6] = [
    ("up_right", direction(1, -1)),
    ("right", direction(1, 0)),
    ("down_right", direction(0, 1)),
    ("down_left", direction(-1, 1)),
    ("left", direction(-1, 0)),
    ("up_left", direction(0, -1)),
];

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) board: Board,
    pub(crate) surface: Surface,
    pub(crate) wrapped: bool,
    /// Those that are not holes.
    pub(crate) cells: Cells,
    words: usize,
}

impl Layout {
    pub(crate) fn new(board: Board, surface: Surface, wrapped: bool, holes: Cells) -> Self {
        let cells: Cells = board.cells().filter(|&cell| surface.has(&board, cell) && !holes.contains(cell)).collect();
        let words = WIDTHS.into_iter().find(|words| 64 * words >= board.cell_count()).unwrap_or(Cells::CAPACITY / 64);
        Self { board: board.with_holes(|cell| !cells.contains(cell)), surface, wrapped, cells, words }
    }

    /// The machine words in a set of its cells.
    pub(crate) fn words(&self) -> usize {
        self.words
    }

    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::all(&self.board, self.surface)
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.surface != Surface::Flat
    }

    /// The directions to the cells that touch one, at a side or a corner, clockwise.
    pub(crate) fn directions(&self) -> &'static [(&'static str, Direction)] {
        if self.is_hexagonal() { &HEXAGON_DIRECTIONS } else { &SQUARE_DIRECTIONS }
    }

    /// On hexagons, `up` and `down` are two directions each.
    pub(crate) fn directions_called(&self, name: &str) -> Vec<Direction> {
        let is_half = |known: &str| self.is_hexagonal() && known.split('_').next() == Some(name);
        self.directions().iter().filter(|(known, _)| *known == name || is_half(known)).map(|&(_, way)| way).collect()
    }

    /// As it is written in a move.
    pub(crate) fn name_of(&self, way: Direction) -> String {
        if let Some((name, _)) = self.directions().iter().find(|&&(_, known)| known == way) {
            return (*name).to_owned();
        }
        let part = |steps: i16, ahead, back| format!("{}{}", if steps < 0 { back } else { ahead }, steps.abs());
        format!("{}_{}", part(way.down, "down", "up"), part(way.right, "right", "left"))
    }

    /// How many turns of [`Layout::turned`] make a whole one.
    pub(crate) fn turns(&self) -> i64 {
        if self.is_hexagonal() { 6 } else { 4 }
    }

    /// Clockwise, by quarters on squares and by sixths on hexagons.
    pub(crate) fn turned(&self, way: Direction, times: i64) -> Direction {
        let once =
            |Direction { right, down }, _| direction(-down, if self.is_hexagonal() { right + down } else { right });
        (0..times.rem_euclid(self.turns())).fold(way, once)
    }

    /// A step as shifts of a bit set: for each, the cells that it applies to, and how far it moves them.
    ///
    /// Only a wrapped board needs more than one. With `over_holes`, a step may end on a hole.
    pub(crate) fn shifts(&self, (right, down): (i64, i64), over_holes: bool) -> Vec<(Cells, i32)> {
        let (width, height) = (i64::from(self.board.width()), i64::from(self.board.height()));
        let mut shifts: Vec<(Cells, i32)> = Vec::new();
        for cell in self.board.cells() {
            let (x, y) = (i64::from(cell) % width + right, i64::from(cell) / width + down);
            let (x, y) = if self.wrapped { (x.rem_euclid(width), y.rem_euclid(height)) } else { (x, y) };
            let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
            if is_inside && (over_holes || self.cells.contains((y * width + x) as Cell)) {
                let by = (y * width + x) as i32 - i32::from(cell);
                match shifts.iter_mut().find(|(_, known)| *known == by) {
                    Some((cells, _)) => cells.insert(cell),
                    None => shifts.push((Cells::only(cell), by)),
                }
            }
        }
        shifts
    }

    /// The cells between two corners, each a column and a row as cells' names count them.
    pub(crate) fn block<const N: usize>(&self, [column, row, other_column, other_row]: [i64; 4]) -> Bits<N> {
        let within = |one: i64, other: i64, side: u16| one.min(other).max(1)..=one.max(other).min(side.into());
        let (columns, mut cells) = (within(column, other_column, self.board.width()), Bits::EMPTY);
        for row in within(row, other_row, self.board.height()) {
            let first = (self.board.row_number(row as u16 - 1) - 1) * self.board.width();
            let row = columns.clone().map(|column| first + column as Cell - 1);
            row.filter(|&cell| self.cells.contains(cell)).for_each(|cell| cells.insert(cell));
        }
        cells
    }

    /// A cell's column and row, as its name counts them.
    pub(crate) fn place(&self, cell: Cell) -> (i64, i64) {
        let (x, y) = self.board.coordinates(cell);
        (i64::from(x) + 1, self.board.row_number(y).into())
    }
}
