//! A position as text and as SVG.

use super::colour::Colour;
use super::field::Field;
use crate::grid::{Board, Surface};

/// Brackets show the owner, so that the diagram needs no colour.
pub(super) fn diagram<const N: usize>(board: &Board, field: &Field<N>) -> String {
    let cells = board.diagram(Surface::Flat, 4, |cell| {
        let letter = field.colour(cell).map_or('.', Colour::letter);
        let activity = if field.active.contains(cell) { '*' } else { ' ' };
        match field.owner(cell) {
            None => letter.to_ascii_lowercase().to_string(),
            Some(0) => format!("[{letter}]{activity}"),
            Some(_) => format!("({letter}){activity}"),
        }
    });
    cells + "\n[R] is Black's, (R) is White's, * is active. R beats G, G beats B, B beats R.\n"
}

pub(super) fn picture<const N: usize>(board: &Board, field: &Field<N>) -> String {
    const HALO: &str = r##"<circle r="39" fill="none" stroke="#f0a800" stroke-width="8"/>"##;
    board.picture(Surface::Flat, "A Sparklies position", |cell| {
        let tile = match field.owner(cell) {
            None => "#b3ab9c",
            Some(0) => "#1d1f27",
            Some(_) => "#ffffff",
        };
        let halo = if field.active.contains(cell) { HALO } else { "" };
        let gem = match field.colour(cell) {
            Some(Colour::Red) => r##"<path d="M0-28 27 19H-27Z" fill="#e5484d"/>"##,
            Some(Colour::Green) => r##"<rect x="-20" y="-20" width="40" height="40" rx="4" fill="#1f9d57"/>"##,
            Some(Colour::Blue) => r##"<circle r="23" fill="#3478f0"/>"##,
            None => "",
        };
        (tile, format!("{halo}{gem}"))
    })
}
