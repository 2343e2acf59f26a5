//! Tic Tac Toe's [`Kind`]: its description, its options, and the engine that they give.

use quadrille_core::game::{OptionSpec, Settings};
use quadrille_core::grid::{Bits, Board};
use quadrille_core::registry::{About, Kind, Position};
use quadrille_core::{Result, refuse};

use super::engine::Engine;

const MAX_SIDE: i64 = 19;

/// Tic Tac Toe, for a [`Registry`](quadrille_core::registry::Registry).
#[derive(Debug, Clone, Copy)]
pub struct TicTacToe;

impl Kind for TicTacToe {
    fn about(&self) -> About {
        About::new(
            "tictactoe",
            "Tic Tac Toe",
            "Three in a row. Or make the board larger and the line longer, until it is Gomoku.",
            "tradition, with Brett Paufler's nine plays",
        )
        .against(&[("Easy", "greedy"), ("Nine plays", "rules"), ("Strong", "strong")], "strong")
        .studied_by("strong:sims=64000")
        .analysed_by(Some("strong"))
    }

    fn options(&self) -> Vec<OptionSpec> {
        vec![
            OptionSpec::integer("width", 1..=MAX_SIDE, "Columns").default(3).labelled("Width", ""),
            OptionSpec::integer("height", 1..=MAX_SIDE, "Rows").default(3).labelled("Height", ""),
            OptionSpec::integer("line", 1..=MAX_SIDE, "How many in a row it takes to win")
                .default(3)
                .labelled("Line", "How many in a row it takes to win."),
        ]
    }

    fn start(&self, settings: &Settings) -> Result<Position> {
        let (width, height, line): (u16, u16, u16) =
            (settings.get("width")?, settings.get("height")?, settings.get("line")?);
        if line > width.max(height) {
            refuse!("option line: a line of {line} will not fit on a {width}×{height} board");
        }
        let board = Board::new(width, height);
        Ok(match board.cell_count() {
            cells if cells <= Bits::<1>::CAPACITY => Position::start(Engine::<1>::new(board, line)),
            cells if cells <= Bits::<4>::CAPACITY => Position::start(Engine::<4>::new(board, line)),
            _ => Position::start(Engine::<6>::new(board, line)),
        })
    }
}
