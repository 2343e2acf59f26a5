//! A position as SVG.

use super::State;
use super::scene::Contents;
use crate::look::{Colour, Shape};
use crate::rules::Rules;

const CELL: &str = "#faf5e6";
const INK: &str = "#26262b";
/// Where marks stand on a cell that also has a piece or other marks.
const CORNERS: [(i32, i32); 4] = [(27, -24), (-27, -24), (27, 24), (-27, 24)];

fn drawn(shape: Shape, colour: Colour, transform: &str) -> String {
    let (outline, fill) = (shape.outline, colour.piece);
    format!(
        r#"<path d="{outline}" fill="{fill}" fill-rule="evenodd" stroke="{INK}" stroke-width="3" stroke-linejoin="round"{transform}/>"#
    )
}

impl Rules {
    pub(super) fn picture(&self, state: &State) -> String {
        let equipment = &self.equipment;
        self.layout.board.picture(self.layout.surface, &format!("A position in {}", self.title), |cell| {
            let Contents { piece, owner, marks, numbers } = self.contents(state, cell);
            let marks: Vec<_> = marks.into_iter().map(|mark| &equipment.marks[mark]).collect();
            let regions = equipment
                .regions
                .iter()
                .filter(|region| region.cells.contains(cell))
                .filter_map(|region| region.colour);
            let tint = regions.chain(marks.iter().filter(|mark| mark.shape.is_none()).map(|mark| mark.colour)).last();

            let piece = piece.map(|piece| &equipment.pieces[piece]).filter(|piece| piece.shape.is_seen());
            let look =
                piece.map(|piece| (piece.shape, owner.map_or(piece.colour, |seat| equipment.players[seat].colour)));
            let mut contents = look.map(|(shape, colour)| drawn(shape, colour, "")).unwrap_or_default();
            let signs: Vec<_> = marks
                .iter()
                .filter_map(|mark| Some((mark.shape.filter(|shape| shape.is_seen())?, mark.colour)))
                .collect();
            for (&(shape, colour), (x, y)) in signs.iter().zip(CORNERS) {
                let is_alone = signs.len() == 1 && look.is_none() && numbers.is_empty();
                let scale = if shape == Shape::DOT { 0.9 } else { 0.4 };
                let placed = format!(r#" transform="translate({x} {y}) scale({scale})""#);
                contents += &drawn(shape, colour, if is_alone { "" } else { &placed });
            }
            if !numbers.is_empty() {
                let text = numbers.iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>().join("/");
                let (size, ink) = ((120 / text.len()).min(42), look.map_or(INK, |(_, colour)| colour.contrast()));
                contents += &format!(r#"<text y="{}" font-size="{size}" fill="{ink}">{text}</text>"#, size * 7 / 20);
            }
            (tint.map_or(CELL, |colour| colour.tint), contents)
        })
    }
}
