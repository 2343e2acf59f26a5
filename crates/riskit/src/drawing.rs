//! A position as text and as SVG.

use quadrille_core::grid::Surface;

use super::engine::{Engine, SEAT_NAMES, State};

const TILES: [&str; 4] = ["#f7a1cb", "#7adcee", "#ffdd57", "#7fd18b"];

pub(super) fn diagram(engine: &Engine, state: &State) -> String {
    let cell_width = 3 + state.units.iter().max().map_or(1, |largest| largest.to_string().len());
    let cells = engine.board.diagram(Surface::Flat, cell_width, |cell| {
        format!("{}{}", state.owner(cell).map_or("", |seat| &SEAT_NAMES[seat][..1]), state.stack(cell))
    });
    format!("{cells}\nTurn {}. Each square has its owner's initial, if any, and its units.\n", state.turn)
}

pub(super) fn picture(engine: &Engine, state: &State) -> String {
    engine.board.picture(Surface::Flat, "A Risk It position", |cell| match state.owner(cell) {
        Some(seat) => {
            let (initial, units) = (&SEAT_NAMES[seat][..1], state.stack(cell));
            let texts = format!(
                r#"<text x="-30" y="-22" font-size="24">{initial}</text><text y="22" font-size="48">{units}</text>"#
            );
            (TILES[seat], texts)
        }
        None => ("#f3efe7", format!(r##"<text y="12" font-size="32" fill="#77705f">{}</text>"##, state.stack(cell))),
    })
}
