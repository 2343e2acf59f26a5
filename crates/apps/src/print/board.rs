//! Fitting a board onto as few sheets as leave its cells large enough to handle.

use maud::{Markup, PreEscaped, html};

/// In millimetres. It is what A4 and Letter both leave within their margins, so one layout serves for either.
const SHEET: (f64, f64) = (186.0, 246.0);
const MIN_CELL: f64 = 14.0;
const MAX_CELL: f64 = 36.0;
/// The units of a drawing in one cell.
const UNITS: f64 = 100.0;
/// It is enough for the largest board.
const MAX_SHEETS_EACH_WAY: usize = 4;

pub(super) struct Sheets {
    columns: usize,
    rows: usize,
    /// Whether the board lies on its side.
    is_turned: bool,
    size: (f64, f64),
    /// Millimetres for a unit.
    pub(super) scale: f64,
}

impl Sheets {
    pub(super) fn of((width, height): (u16, u16)) -> Self {
        let size = (f64::from(width), f64::from(height));
        let layout = |is_turned, columns: usize, rows: usize| {
            let (across, down) = if is_turned { (size.1, size.0) } else { size };
            let scale = (SHEET.0 * columns as f64 / across).min(SHEET.1 * rows as f64 / down).min(MAX_CELL / UNITS);
            Self { columns, rows, is_turned, size, scale }
        };
        let counts = || 1..=MAX_SHEETS_EACH_WAY;
        let all = [false, true]
            .into_iter()
            .flat_map(|turned| counts().flat_map(move |columns| counts().map(move |rows| (turned, columns, rows))));
        let large_enough = all
            .map(|(turned, columns, rows)| layout(turned, columns, rows))
            .filter(|each| each.scale * UNITS >= MIN_CELL);
        let best =
            large_enough.min_by(|one, other| one.count().cmp(&other.count()).then(other.scale.total_cmp(&one.scale)));
        best.unwrap_or_else(|| layout(false, MAX_SHEETS_EACH_WAY, MAX_SHEETS_EACH_WAY))
    }

    pub(super) fn count(&self) -> usize {
        self.columns * self.rows
    }

    /// Each page is a window onto the whole picture.
    pub(super) fn pages(&self, picture: &str) -> Markup {
        let (width, height) = (self.size.0 * self.scale, self.size.1 * self.scale);
        let (across, down) = if self.is_turned { (height, width) } else { (width, height) };
        let (across, down) = (across / self.columns as f64, down / self.rows as f64);
        let turn = if self.is_turned { "rotate(90deg) translateY(-100%)" } else { "" };
        html! {
            @for (row, column) in (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column))) {
                section.sheet {
                    @if self.count() > 1 { p.credit { "Row " (row + 1) ", column " (column + 1) " of the board" } }
                    div.window.cut[self.count() > 1] style=(format!("width:{across:.2}mm;height:{down:.2}mm")) {
                        div style=(format!(
                            "width:{width:.2}mm;height:{height:.2}mm;transform:translate({:.2}mm,{:.2}mm) {turn}",
                            -across * column as f64,
                            -down * row as f64,
                        )) { (PreEscaped(picture)) }
                    }
                }
            }
        }
    }
}

#[test]
fn every_board_fits_its_sheets_with_cells_that_can_be_handled() {
    use quadrille_core::grid::{Board, Surface};

    for (width, height) in (1..=26).flat_map(|width| (1..=26).map(move |height| (width, height))) {
        for surface in [Surface::Flat, Surface::Rhombus] {
            let sheets = Sheets::of(Board::new(width, height).picture_size(surface));
            let (across, down) = if sheets.is_turned { (sheets.size.1, sheets.size.0) } else { sheets.size };
            assert!(across * sheets.scale <= SHEET.0 * sheets.columns as f64 + 1e-9);
            assert!(down * sheets.scale <= SHEET.1 * sheets.rows as f64 + 1e-9);
            assert!((MIN_CELL..=MAX_CELL + 1e-9).contains(&(sheets.scale * UNITS)), "{width} by {height}");
        }
    }
    let count = |side| Sheets::of(Board::square(side).picture_size(Surface::Flat)).count();
    assert_eq!([8, 12, 13, 19].map(count), [1, 1, 2, 4]);
}
