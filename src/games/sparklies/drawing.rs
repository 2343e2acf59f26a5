//! A position as text and as SVG.

use super::colour::Colour;
use super::scene::{Scene, SceneCell};
use crate::grid::Board;

/// Brackets show the owner, so that the diagram needs no colour.
pub(super) fn diagram(scene: &Scene) -> String {
    let heading: String = (0..scene.width).map(|x| format!("   {}", Board::column_name(x))).collect();
    let mut text = format!(" {heading}\n");
    for (number, row) in (1..).zip(scene.cells.chunks(scene.width.into())) {
        let cells: String = row.iter().map(|(_, cell)| cell_text(cell)).collect();
        text += format!("{number:>2} {cells}").trim_end();
        text.push('\n');
    }
    text + "\n[R] is Black's, (R) is White's, * is active. R beats G, G beats B, B beats R.\n"
}

fn cell_text(cell: &SceneCell) -> String {
    let letter = cell.colour.letter();
    let activity = if cell.active { '*' } else { ' ' };
    match cell.owner {
        None => format!(" {}  ", letter.to_ascii_lowercase()),
        Some(0) => format!("[{letter}]{activity}"),
        Some(_) => format!("({letter}){activity}"),
    }
}

/// Cells are 100 units wide, with a margin for their names.
pub(super) fn picture(scene: &Scene) -> String {
    let (width, height) = (u32::from(scene.width) * 100 + 70, u32::from(scene.height) * 100 + 70);
    let columns =
        (0..scene.width).map(|x| format!(r#"<text x="{}" y="-16">{}</text>"#, x * 100 + 50, Board::column_name(x)));
    let rows = (0..scene.height).map(|y| format!(r#"<text x="-28" y="{}">{}</text>"#, y * 100 + 62, y + 1));
    let labels: String = columns.chain(rows).collect();
    let cells: String = scene.cells.iter().map(|(_, cell)| cell_picture(cell)).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-60 -60 {width} {height}" width="{}" height="{}" role="img">
<title>A Sparklies position</title>
<rect x="-60" y="-60" width="{width}" height="{height}" fill="#e4ddd0"/>
<g font-family="sans-serif" font-size="32" text-anchor="middle" fill="#4d473d">{labels}</g>
{cells}</svg>
"##,
        width / 2,
        height / 2,
    )
}

fn cell_picture(cell: &SceneCell) -> String {
    let tile = match cell.owner {
        None => "#b3ab9c",
        Some(0) => "#1d1f27",
        Some(_) => "#ffffff",
    };
    let halo = if cell.active { r##"<circle r="39" fill="none" stroke="#f0a800" stroke-width="8"/>"## } else { "" };
    let gem = match cell.colour {
        Colour::Red => r##"<path d="M0-28 27 19H-27Z" fill="#e5484d"/>"##,
        Colour::Green => r##"<rect x="-20" y="-20" width="40" height="40" rx="4" fill="#1f9d57"/>"##,
        Colour::Blue => r##"<circle r="23" fill="#3478f0"/>"##,
    };
    let (x, y) = (cell.place.0 * 100 + 50, cell.place.1 * 100 + 50);
    format!(
        "<g transform=\"translate({x} {y})\">\
         <rect x=\"-48\" y=\"-48\" width=\"96\" height=\"96\" rx=\"10\" fill=\"{tile}\"/>{halo}{gem}</g>\n"
    )
}
