//! A board with its cells' names around it, as text and as SVG. A game says what is in each cell.

use super::{Board, Cell, Surface};

impl Board {
    /// Each cell's text is centred in `room` columns.
    pub(crate) fn diagram(&self, surface: Surface, room: usize, text: impl Fn(Cell) -> String) -> String {
        let margin = self.height().max(10).to_string().len();
        let heading: String = (0..self.width()).map(|x| format!("{:^room$}", Self::column_name(x))).collect();
        let rows = (0..self.height()).map(|y| {
            let indent = if is_shifted(surface, y) { room / 2 } else { 0 };
            let cells: String = (0..self.width()).map(|x| format!("{:^room$}", text(y * self.width() + x))).collect();
            format!("{:>margin$} {:indent$}{cells}", y + 1, "")
        });
        let lines = std::iter::once(format!("{:margin$} {heading}", "")).chain(rows);
        lines.map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// `draw` gives a cell's colour, and what lies on it, about its centre. A cell is 100 units wide.
    pub(crate) fn picture(
        &self,
        surface: Surface,
        title: &str,
        draw: impl Fn(Cell) -> (&'static str, String),
    ) -> String {
        let (tile, pitch, overhang) = match surface {
            Surface::Hex => (r#"<path d="M0-55 48-28V28L0 55-48 28V-28Z""#, 87, 50),
            Surface::Flat | Surface::Wrap => (r#"<rect x="-48" y="-48" width="96" height="96" rx="10""#, 100, 0),
        };
        let (width, height) = (self.width() * 100 + overhang + 70, (self.height() - 1) * pitch + 170);
        let label = |x: i32, y: i32, text| format!(r#"<text x="{x}" y="{y}">{text}</text>"#);
        let columns = (0..self.width()).map(|x| label((x * 100 + 50).into(), -16, Self::column_name(x)));
        let rows = (0..self.height()).map(|y| label(-28, (y * pitch + 62).into(), (y + 1).to_string()));
        let labels: String = columns.chain(rows).collect();
        let cell = |cell| {
            let ((x, y), (colour, contents)) = (self.place(cell), draw(cell));
            let (x, y) = (x * 100 + if is_shifted(surface, y) { 100 } else { 50 }, y * pitch + 50);
            format!("<g transform=\"translate({x} {y})\">{tile} fill=\"{colour}\"/>{contents}</g>\n")
        };
        let cells: String = self.cells().map(cell).collect();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-60 -60 {width} {height}" width="{}" height="{}" role="img" font-family="sans-serif" text-anchor="middle">
<title>{title}</title>
<rect x="-60" y="-60" width="{width}" height="{height}" fill="#e4ddd0"/>
<g font-size="32" fill="#4d473d">{labels}</g>
{cells}</svg>
"##,
            width / 2,
            height / 2,
        )
    }
}

fn is_shifted(surface: Surface, row: u16) -> bool {
    surface == Surface::Hex && row % 2 == 1
}
