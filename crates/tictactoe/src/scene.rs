//! A position as rows of characters, as text and as SVG.

use quadrille_core::grid::{Cell, Surface};
use serde::Serialize;

use super::engine::{Engine, SEAT_NAMES};
use super::state::State;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Scene {
    /// `X`, `O`, or `.` for an empty cell.
    rows: Vec<String>,
    line: u16,
    /// The cells of the line that won, if one has.
    winning: Vec<String>,
}

impl Scene {
    pub(super) fn of<const N: usize>(engine: &Engine<N>, state: &State<N>) -> Self {
        let marks: Vec<_> = engine.board.cells().map(|cell| mark(state, cell)).collect();
        let rows = marks.chunks(engine.board.width().into()).map(<[_]>::concat).collect();
        Self { rows, line: engine.length, winning: engine.board.names(engine.winning_cells(state)) }
    }
}

fn mark<const N: usize>(state: &State<N>, cell: Cell) -> &'static str {
    state.owner(cell).map_or(".", |seat| SEAT_NAMES[seat])
}

/// The winning line is in brackets.
pub(super) fn diagram<const N: usize>(engine: &Engine<N>, state: &State<N>) -> String {
    let winning = engine.winning_cells(state);
    engine.board.diagram(Surface::Flat, 3, |cell| match winning.contains(cell) {
        true => format!("[{}]", mark(state, cell)),
        false => mark(state, cell).to_owned(),
    })
}

pub(super) fn picture<const N: usize>(engine: &Engine<N>, state: &State<N>) -> String {
    const MARKS: [&str; 2] = [
        r##"<path d="M-25-25 25 25M25-25-25 25" stroke="#d9480f" stroke-width="11" stroke-linecap="round"/>"##,
        r##"<circle r="27" fill="none" stroke="#1971c2" stroke-width="11"/>"##,
    ];
    let winning = engine.winning_cells(state);
    engine.board.picture(Surface::Flat, "A Tic Tac Toe position", |cell| {
        let tile = if winning.contains(cell) { "#ffe08a" } else { "#fcfbf8" };
        (tile, state.owner(cell).map_or("", |seat| MARKS[seat]).to_owned())
    })
}

#[test]
fn the_page_knows_these_types() {
    quadrille_core::testing::Declarations::default().with::<Scene>().check("web/games/tictactoe/scene.generated.d.ts");
}
