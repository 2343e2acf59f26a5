//! A position as text and as SVG.

use quadrille_core::grid::Surface;
use quadrille_core::text::counted;

use super::field::{Field, Stage};
use super::scene::mark;
use super::setup::Minefield;

const NUMBER_COLOURS: [&str; 8] =
    ["#1d5fd1", "#1b7a3d", "#c9282f", "#5b3fc4", "#8f4a12", "#0b7885", "#24252b", "#625e55"];

pub(super) fn diagram(rules: &Minefield, view: &Field) -> String {
    let cell_width = if rules.surface == Surface::Hex { 4 } else { 3 };
    let cells = rules.board.diagram(rules.surface, cell_width, |cell| mark(view, cell).to_string().replace('0', " "));
    let after_loss = if view.stage == Stage::Lost { " * is a mine, @ went off, X is a wrong flag." } else { "" };
    format!("{cells}\n{}. A dot is covered, F is a flag.{after_loss}\n", counted(rules.mines, "mine"))
}

pub(super) fn picture(rules: &Minefield, view: &Field) -> String {
    const COVERED: &str = "#93a5bd";
    const FLAG: &str =
        r##"<path d="M-12 28V-28" stroke="#24252b" stroke-width="7"/><path d="M-9-28 28-12-9 4Z" fill="#c9282f"/>"##;
    const MINE: &str = r##"<circle r="20" fill="#24252b"/><path d="M-30 0H30M0-30V30M-21-21 21 21M21-21-21 21" stroke="#24252b" stroke-width="6"/>"##;
    const CROSS: &str = r##"<path d="M-30-30 30 30M30-30-30 30" stroke="#24252b" stroke-width="8"/>"##;
    rules.board.picture(rules.surface, "A Proximity position", |cell| match mark(view, cell) {
        '.' => (COVERED, String::new()),
        'F' => (COVERED, FLAG.to_owned()),
        'X' => (COVERED, format!("{FLAG}{CROSS}")),
        '*' => (COVERED, MINE.to_owned()),
        '@' => ("#f0575c", MINE.to_owned()),
        '0' => ("#fcfbf8", String::new()),
        digit => {
            let colour = NUMBER_COLOURS[digit as usize - '1' as usize];
            ("#fcfbf8", format!(r#"<text y="21" font-size="60" font-weight="bold" fill="{colour}">{digit}</text>"#))
        }
    })
}
