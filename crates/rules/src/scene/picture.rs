//! A scene as SVG.

use quadrille_core::grid::{Cell, Surface};

use super::{Look, Scene, SceneCell, Sprite};
use crate::look::{Layer, Paint, Shape, Style};

const CELL: &str = "#f0e2c4";
const INK: &str = "#1c1c20";
/// Where marks stand on a cell that also has a piece or other marks.
const CORNERS: [(i32, i32); 4] = [(27, -24), (-27, -24), (27, 24), (-27, 24)];
/// The steps to a cell's neighbours, each with half of the line that leads there.
const SQUARE_LINES: [((i16, i16), &str); 4] =
    [((0, -1), "0-50"), ((1, 0), "50 0"), ((0, 1), "0 50"), ((-1, 0), "-50 0")];
const HEXAGON_LINES: [((i16, i16), &str); 6] = [
    ((1, -1), "25-44"),
    ((1, 0), "50 0"),
    ((0, 1), "25 44"),
    ((-1, 1), "-25 44"),
    ((-1, 0), "-50 0"),
    ((0, -1), "-25-44"),
];

impl Scene {
    /// The position as an SVG document.
    pub fn picture(&self, title: &str) -> String {
        let look = &self.look;
        look.board.picture(look.surface, title, |cell| {
            let name = look.board.name(cell);
            let contents = self.cells.get(&name);
            let tint = contents.and_then(|contents| contents.tint).or(look.tints.get(&name).copied());
            let fill = tint.map(|tint| look.colours[tint].tint);
            let (fill, ground) = match look.style {
                Style::Tiles => (fill.unwrap_or(CELL), String::new()),
                Style::Points => (fill.unwrap_or("none"), look.lines_from(cell)),
                Style::Standing => (fill.unwrap_or(CELL), r#"<circle r="41" fill="white"/>"#.to_owned()),
            };
            let edges = look.edges.get(&name).into_iter().flatten().map(|&(angle, colour)| look.edge(angle, colour));
            let contents = contents.map(|contents| look.drawn_contents(contents));
            (fill, [ground].into_iter().chain(edges).chain(contents).collect())
        })
    }
}

impl Look {
    fn lines_from(&self, cell: Cell) -> String {
        let lines = if self.surface == Surface::Flat { &SQUARE_LINES[..] } else { &HEXAGON_LINES };
        let joined = lines.iter().filter(|(step, _)| self.surface.step(&self.board, cell, *step).is_some());
        let path: String = joined.map(|(_, end)| format!("M0 0L{end}")).collect();
        format!(r#"<path d="{path}" stroke="{INK}" stroke-width="3" stroke-linecap="square"/>"#)
    }

    fn edge(&self, angle: i16, colour: &str) -> String {
        let (half, fill) = (if self.surface == Surface::Flat { 50 } else { 31 }, self.colours[colour].piece);
        format!(
            r#"<path d="M-{half}-60H{half}V-49H-{half}Z" fill="{fill}" stroke="{INK}" stroke-width="1.5" transform="rotate({angle})"/>"#
        )
    }

    /// What is on a cell, about its centre.
    pub(crate) fn drawn_contents(&self, SceneCell { sprite, signs, numbers, .. }: &SceneCell) -> String {
        let mut drawing = sprite.map(|sprite| self.drawn(sprite, "")).unwrap_or_default();
        for (&sign, (x, y)) in signs.iter().zip(CORNERS) {
            let is_alone = signs.len() == 1 && sprite.is_none() && numbers.is_empty();
            let scale = if sign.shape == Shape::DOT.name { 0.9 } else { 0.4 };
            drawing += &self
                .drawn(sign, &if is_alone { String::new() } else { format!("translate({x} {y}) scale({scale}) ") });
        }
        if !numbers.is_empty() {
            let text = numbers.values().map(i64::to_string).collect::<Vec<_>>().join("/");
            let (size, ink) =
                ((120 / text.len()).min(42), sprite.map_or(INK, |sprite| self.colours[sprite.colour].ink));
            drawing += &format!(r#"<text y="{}" font-size="{size}" fill="{ink}">{text}</text>"#, size * 7 / 20);
        }
        drawing
    }

    pub(crate) fn drawn(&self, Sprite { shape, colour, angle }: Sprite, transform: &str) -> String {
        let (fill, ink) = (self.colours[colour].piece, self.colours[colour].ink);
        let layer = |&(paint, path): &Layer| match paint {
            Paint::Body => format!(r#"<path d="{path}" fill="{fill}" stroke="{INK}"/>"#),
            Paint::Line => format!(r#"<path d="{path}" stroke="{ink}"/>"#),
            Paint::Groove => format!(r#"<path d="{path}" stroke="{ink}" opacity=".3"/>"#),
            Paint::Shine => format!(r#"<path d="{path}" fill="white" opacity=".3"/>"#),
        };
        let layers: String = self.shapes[shape].iter().map(layer).collect();
        format!(
            r#"<g fill="none" stroke-width="3" stroke-linejoin="round" stroke-linecap="round" transform="{transform}rotate({angle})">{layers}</g>"#
        )
    }
}
