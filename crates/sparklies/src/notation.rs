//! Moves, and their written form: `Ch4`, `Ae7`, `De7B`, `D-` and `swap`.

use quadrille_core::grid::{Board, Cell};
use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

use super::colour::Colour;
use super::shape::Shape;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Move {
    Control(Cell),
    Activate(Cell),
    Deactivate(Cell, Colour),
    /// Ends a classic turn and drops its activations, or else passes one tick.
    Pass,
    Swap,
}

impl Move {
    pub(super) fn write(self, board: &Board) -> String {
        match self {
            Self::Control(cell) => ["C", &board.inline_name(cell)].concat(),
            Self::Activate(cell) => ["A", &board.inline_name(cell)].concat(),
            Self::Deactivate(cell, colour) => {
                ["D", &board.inline_name(cell), colour.letter().encode_utf8(&mut [0; 4])].concat()
            }
            Self::Pass => "D-".to_owned(),
            Self::Swap => "swap".to_owned(),
        }
    }

    /// Reads any letter case, and the designers' space after the first letter.
    pub(super) fn read(text: &str, shape: &Shape) -> Result<Self> {
        let mut letters = text.trim().chars();
        let step = letters.next().map(|letter| letter.to_ascii_uppercase());
        match (step, letters.as_str().trim_start()) {
            (Some('S'), rest) if rest.eq_ignore_ascii_case("wap") => Ok(Self::Swap),
            (Some('C'), cell) if !cell.is_empty() => shape.read_cell(cell).map(Self::Control),
            (Some('A'), cell) if !cell.is_empty() => shape.read_cell(cell).map(Self::Activate),
            (Some('D'), "-" | "–" | "—") => Ok(Self::Pass),
            (Some('D'), rest) if !rest.is_empty() => {
                let mut letters = rest.chars();
                let Some(colour) = letters.next_back().and_then(Colour::from_letter) else {
                    refuse!("a deactivation ends with the new colour, R, G or B, as in De7B");
                };
                Ok(Self::Deactivate(shape.read_cell(letters.as_str())?, colour))
            }
            _ => refuse!("{} is not a move: write one like Ch4, Ae7, De7B or D-", quoted(text)),
        }
    }

    /// Whether `word` is the first half of a move in the designers' spelling, such as `C h4`.
    pub(super) fn is_step_letter(word: &str) -> bool {
        ["C", "A", "D"].iter().any(|letter| letter.eq_ignore_ascii_case(word))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_designers_spelling_reads_in_any_case() {
        let shape = Shape::new(quadrille_core::grid::Surface::Flat, 9);
        for (theirs, ours) in [("C h4", "Ch4"), ("a E7", "Ae7"), ("D b2G", "Db2G"), ("dB2b", "Db2B"), ("D -", "D-")] {
            assert_eq!(Move::read(theirs, &shape).unwrap().write(&shape.board), ours);
        }
    }

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(2000))]

        #[test]
        fn whatever_is_read_says_what_was_written(text in "[CADcadxé]?[a-k-é]?[1-9]?[0-9]?[RGBrx€]?") {
            let shape = Shape::new(quadrille_core::grid::Surface::Flat, 10);
            if let Ok(mv) = Move::read(&text, &shape) {
                prop_assert_eq!(mv.write(&shape.board).to_lowercase(), text.to_lowercase());
            }
        }
    }
}
