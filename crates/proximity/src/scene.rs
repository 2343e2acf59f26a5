//! A position as rows of characters, for the page, the drawings and `show --json`.

use quadrille_core::grid::{Cell, Surface};
use serde::Serialize;

use super::field::{Field, Stage, Tile};
use super::setup::{Minefield, Start};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Scene {
    surface: Surface,
    start: Start,
    /// A digit is open, `.` is covered and `F` is flagged. After a loss `*` is a mine, `@` is one
    /// that went off, and `X` is a wrong flag.
    rows: Vec<String>,
    mines: usize,
    /// The number of mines minus the number of flags.
    mines_left: i64,
    /// The numbers that can be chorded.
    chords: Vec<String>,
}

impl Scene {
    pub(super) fn of(rules: &Minefield, view: &Field) -> Self {
        let marks: Vec<char> = rules.board.cells().map(|cell| mark(view, cell)).collect();
        let flags = marks.iter().filter(|mark| matches!(mark, 'F' | 'X')).count();
        Self {
            surface: rules.surface,
            start: rules.start,
            rows: marks.chunks(rules.board.width().into()).map(String::from_iter).collect(),
            mines: rules.mines,
            mines_left: rules.mines as i64 - flags as i64,
            chords: rules
                .board
                .names(rules.board.cells().filter(|&cell| !view.is_over() && rules.can_chord(view, cell))),
        }
    }
}

pub(super) fn mark(view: &Field, cell: Cell) -> char {
    match (view.tile(cell), view.stage) {
        (Tile::BLOWN, _) => '@',
        (Tile::FLAGGED, Stage::Lost) if !view.shows_mine(cell) => 'X',
        (Tile::COVERED, Stage::Lost) if view.shows_mine(cell) => '*',
        (Tile::FLAGGED, _) | (Tile::COVERED, Stage::Won) => 'F',
        (Tile::COVERED, _) => '.',
        (Tile(number), _) => char::from(b'0' + number),
    }
}

#[test]
fn the_page_knows_these_types() {
    let types = quadrille_core::testing::Declarations::default().with::<Scene>().with::<super::hint::Hint>();
    types.check("web/games/proximity/scene.generated.d.ts");
}
