//! A board with its cells' names around it, as text and as SVG. A game says what is in each cell.

use super::{Board, Cell, Surface};
use crate::text::escaped;

impl Board {
    /// Each cell's text is centred in `room` columns. A hexagon's columns slant, so in place of a
    /// heading, each of its rows starts with its first cell's name.
    pub fn diagram(&self, surface: Surface, room: usize, text: impl Fn(Cell) -> String) -> String {
        let is_hexagon = surface == Surface::Hexagon;
        let margin = self.height().max(10).to_string().len() + usize::from(is_hexagon);
        let names: String = (0..self.width()).map(|x| format!("{:^room$}", Self::column_name(x))).collect();
        let row = |y: u16| {
            let cell = |x| y * self.width() + x;
            let first = (0..self.width()).find(|&x| surface.has(self, cell(x))).unwrap_or(self.width() - 1);
            let label = if is_hexagon { self.name(cell(first)) } else { self.row_number(y).to_string() };
            let indent = (2 * i32::from(first) + surface.shift(self, y.into())) as usize * room / 2;
            let shown = |x| if surface.has(self, cell(x)) { text(cell(x)) } else { String::new() };
            let cells: String = (first..self.width()).map(|x| format!("{:^room$}", shown(x))).collect();
            format!("{label:>margin$} {:indent$}{cells}", "")
        };
        let lines =
            (!is_hexagon).then(|| format!("{:margin$} {names}", "")).into_iter().chain((0..self.height()).map(row));
        lines.map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// The width and height of a [`Board::picture`].
    pub fn picture_size(&self, surface: Surface) -> (u16, u16) {
        let overhang = match surface {
            Surface::Hex => 50,
            Surface::Rhombus => 50 * (self.height() - 1),
            Surface::Flat | Surface::Wrap | Surface::Hexagon => 0,
        };
        (self.width() * 100 + overhang + 82, (self.height() - 1) * surface.row_pitch() + 182)
    }

    /// `draw` gives a cell's colour, and what lies on it, about its centre. A cell is 100 units wide.
    pub fn picture(&self, surface: Surface, title: &str, draw: impl Fn(Cell) -> (&'static str, String)) -> String {
        const HEXAGON: &str = r#"<path d="M0-55 48-28V28L0 55-48 28V-28Z""#;
        const SQUARE: &str = r#"<rect x="-48" y="-48" width="96" height="96" rx="10""#;
        let tile = if matches!(surface, Surface::Flat | Surface::Wrap) { SQUARE } else { HEXAGON };
        let ((width, height), pitch) = (self.picture_size(surface), surface.row_pitch());
        let label = |x: i32, y: i32, text| format!(r#"<text x="{x}" y="{y}">{text}</text>"#);
        let across = |x: u16, y: i32| i32::from(x) * 100 + 50 + 50 * surface.shift(self, y);
        let columns = (0..self.width()).map(|x| {
            // A column's name stands above its first cell.
            let row =
                if surface == Surface::Hexagon { i32::from((self.width() / 2).saturating_sub(x)) - 1 } else { -1 };
            label(
                across(x, row) + if matches!(surface, Surface::Hexagon | Surface::Rhombus) { 14 } else { 0 },
                (row + 1) * i32::from(pitch) - 16,
                Self::column_name(x),
            )
        });
        let rows = (0..self.height()).map(|y| {
            let indent = if surface == Surface::Rhombus { 50 * i32::from(y) } else { 0 };
            label(indent - 28, (y * pitch + 62).into(), self.row_number(y).to_string())
        });
        let labels: String = columns.chain(rows).collect();
        let cell = |cell| {
            let ((x, y), (colour, contents)) = (self.coordinates(cell), draw(cell));
            let (x, y) = (across(x, y.into()), y * pitch + 50);
            let outline = if colour == "none" { "" } else { r##" stroke="#b3a78f" stroke-width="2""## };
            format!("<g transform=\"translate({x} {y})\">{tile} fill=\"{colour}\"{outline}/>{contents}</g>\n")
        };
        let cells: String = self.cells().filter(|&cell| surface.has(self, cell)).map(cell).collect();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-60 -60 {width} {height}" width="{}" height="{}" role="img" font-family="sans-serif" text-anchor="middle">
<title>{}</title>
<rect x="-60" y="-60" width="{width}" height="{height}" fill="#e4ddd0"/>
<g font-size="32" fill="#4d473d">{labels}</g>
{cells}</svg>
"##,
            width / 2,
            height / 2,
            escaped(title),
        )
    }
}
