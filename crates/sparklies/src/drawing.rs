//! A position as text and as SVG.

use super::colour::Colour;
use super::engine::Engine;
use super::field::Field;
use super::field::SEAT_NAMES;

pub(super) const TILES: [&str; 6] = ["#1d1f27", "#ffffff", "#5c2799", "#ffcf9c", "#c4e9f9", "#59381f"];
pub(super) const INKS: [&str; 6] = ["#fff", "#000", "#fff", "#000", "#000", "#fff"];
pub(super) const HALO: &str = r##"<circle r="39" fill="none" stroke="#f0a800" stroke-width="8"/>"##;

pub(super) fn gem(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => r##"<path d="M0-28 27 19H-27Z" fill="#e5484d"/>"##,
        Colour::Green => r##"<rect x="-20" y="-20" width="40" height="40" rx="4" fill="#1f9d57"/>"##,
        Colour::Blue => r##"<circle r="23" fill="#3478f0"/>"##,
    }
}

/// Brackets show the owner, so that the diagram needs no colour.
pub(super) fn diagram<const N: usize>(engine: &Engine<N>, field: &Field<N>) -> String {
    let cells = engine.shape.board.diagram(engine.shape.surface, 4, |cell| {
        let letter = field.colour(cell).map_or('.', Colour::letter);
        let activity = if field.active.contains(cell) { '*' } else { ' ' };
        match field.owner(cell) {
            None => letter.to_ascii_lowercase().to_string(),
            Some(0) => format!("[{letter}]{activity}"),
            Some(1) => format!("({letter}){activity}"),
            Some(seat) => format!("{}{letter} {activity}", seat + 1),
        }
    });
    let others: String = (2..engine.players).map(|seat| format!("{}R is {}'s, ", seat + 1, SEAT_NAMES[seat])).collect();
    format!("{cells}\n[R] is Black's, (R) is White's, {others}* is active. R beats G, G beats B, B beats R.\n")
}

pub(super) fn picture<const N: usize>(engine: &Engine<N>, field: &Field<N>) -> String {
    engine.shape.board.picture(engine.shape.surface, "A Sparklies position", |cell| {
        let tile = field.owner(cell).map_or("#b3ab9c", |seat| TILES[seat]);
        let halo = if field.active.contains(cell) { HALO } else { "" };
        let gem = field.colour(cell).map_or("", gem);
        // More than two players cannot be told apart by their tiles' lightness.
        let initial = field.owner(cell).filter(|_| engine.players > 2).map_or(String::new(), |seat| {
            let (letter, ink) = (&SEAT_NAMES[seat][..1], INKS[seat]);
            format!(r#"<circle cy="34" r="14" fill="{tile}"/><text y="44" font-size="27" fill="{ink}">{letter}</text>"#)
        });
        (tile, format!("{halo}{gem}{initial}"))
    })
}
