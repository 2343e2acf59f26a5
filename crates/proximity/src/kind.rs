//! Proximity's [`Kind`]: its description and its options.

use quadrille_core::Result;
use quadrille_core::game::{OptionSpec, Record, Settings};
use quadrille_core::registry::{About, Kind, Position};

use super::mbf;
use super::setup::{LEVELS, MAX_CELLS, MAX_SIDE, Minefield, NAME};

/// Proximity, for a [`Registry`](quadrille_core::registry::Registry).
#[derive(Debug, Clone, Copy)]
pub struct Proximity;

impl Kind for Proximity {
    fn about(&self) -> About {
        About::new(
            NAME,
            "Proximity",
            "Minesweeper, with boards that never need a guess and hints that explain themselves.",
            "Brett Paufler, after Curt Johnson and Robert Donner",
        )
        .against(&[("Solver", "solver")], "solver")
        .studied_by("strong")
        .analysed_by(None)
    }

    fn options(&self) -> Vec<OptionSpec> {
        let starts = "Whether the first cell opens an area, is merely safe, leads to a board that logic alone can \
                      clear, or may be a mine";
        vec![
            OptionSpec::choice(
                "level",
                &LEVELS.map(|(name, _)| name),
                "9×9 with 10 mines, 16×16 with 40, or 30×16 with 99",
            ),
            OptionSpec::choice("start", &["open", "safe", "no-guess", "blind"], starts),
            OptionSpec::choice(
                "board",
                &["square", "wrap", "hex"],
                "Squares, squares with the edges joined, or hexagons",
            ),
            OptionSpec::integer("width", 1..=MAX_SIDE, "Columns, in place of the level's").advanced(),
            OptionSpec::integer("height", 1..=MAX_SIDE, "Rows, in place of the level's").advanced(),
            OptionSpec::integer("mines", 1..=MAX_CELLS as i64 - 1, "Mines, in place of the level's").advanced(),
        ]
    }

    fn start(&self, settings: &Settings) -> Result<Position> {
        Minefield::read(settings).map(Position::start)
    }

    fn import(&self, bytes: &[u8]) -> Option<Result<Record>> {
        mbf::read(bytes)
    }
}
