//! Where a game's cells lie, so that the lab can draw what each is worth.

use std::collections::BTreeMap;

use crate::grid::{Board, Cell, Surface};

/// The shape of a board. Its cells are numbered row by row from the top left.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Map {
    board: Board,
    surface: Surface,
    /// Each cell's symmetry class and depth.
    places: Vec<((u16, u16), u16)>,
}

impl Map {
    /// A rectangle of squares.
    pub fn squares(width: u8, height: u8) -> Self {
        Self::of(&Board::new(width.max(1).into(), height.max(1).into()), Surface::Flat)
    }

    /// For a game that has every symmetry of its board. Joined edges are ignored, so that their effect can be measured.
    #[doc(hidden)]
    pub fn of(board: &Board, surface: Surface) -> Self {
        let (width, height) = (board.width(), board.height());
        Self::measured(board, surface, |cell| {
            let (x, y) = board.coordinates(cell);
            let (across, down) = ((2 * x + 1).abs_diff(width), (2 * y + 1).abs_diff(height));
            let class = match surface {
                Surface::Hexagon => {
                    let mut reaches = [across, down, (2 * (x + y + 1)).abs_diff(width + height)];
                    reaches.sort_unstable();
                    return ((reaches[0], reaches[2]), (width / 2).saturating_sub(reaches[2] / 2));
                }
                Surface::Flat | Surface::Wrap if width == height => (across.min(down), across.max(down)),
                _ => (across, down),
            };
            (class, board.steps_from_edge(cell))
        })
    }

    /// `place` gives a cell's [`Map::symmetry_class`] and [`Map::depth`].
    #[doc(hidden)]
    pub fn measured(board: &Board, surface: Surface, place: impl Fn(Cell) -> ((u16, u16), u16)) -> Self {
        Self { board: board.clone(), surface, places: board.cells().map(place).collect() }
    }

    #[doc(hidden)]
    pub fn name(&self, cell: Cell) -> String {
        self.board.name(cell)
    }

    /// Cells that mirror each other are in the same class.
    #[doc(hidden)]
    pub fn symmetry_class(&self, cell: Cell) -> (u16, u16) {
        self.places[usize::from(cell)].0
    }

    /// How many cells are in each symmetry class.
    #[doc(hidden)]
    pub fn symmetry_classes(&self) -> BTreeMap<(u16, u16), usize> {
        let mut counts = BTreeMap::new();
        for cell in self.board.cells().filter(|&cell| self.surface.has(&self.board, cell)) {
            *counts.entry(self.symmetry_class(cell)).or_default() += 1;
        }
        counts
    }

    /// Steps from the edge.
    #[doc(hidden)]
    pub fn depth(&self, cell: Cell) -> u16 {
        self.places[usize::from(cell)].1
    }

    /// The [`Map::depth`] of the centre.
    #[doc(hidden)]
    pub fn deepest(&self) -> u16 {
        self.places.iter().map(|&(_, depth)| depth).max().unwrap_or(0)
    }

    /// `draw` gives a cell's colour, and what lies on it.
    #[doc(hidden)]
    pub fn picture(&self, title: &str, draw: impl Fn(Cell) -> (&'static str, String)) -> String {
        self.board.picture(self.surface, title, draw)
    }
}

#[test]
fn mirrored_cells_are_alike_and_equally_deep() {
    let hexagon = Map::of(&Board::square(9), Surface::Hexagon);
    for (map, symmetry_classes, edge) in [(Map::squares(9, 9), 15, 32), (Map::squares(4, 3), 4, 10), (hexagon, 9, 24)] {
        let cells: Vec<_> = map.board.cells().filter(|&cell| map.surface.has(&map.board, cell)).collect();
        let kinds: std::collections::BTreeSet<_> =
            cells.iter().map(|&cell| (map.symmetry_class(cell), map.depth(cell))).collect();
        assert_eq!((kinds.len(), cells.iter().filter(|&&cell| map.depth(cell) == 0).count()), (symmetry_classes, edge));
        assert_eq!(map.deepest(), (map.board.height() - 1) / 2);
    }
}
