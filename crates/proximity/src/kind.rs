//! Proximity's [`Kind`]: its description and its options.

use quadrille_core::game::{OptionSpec, Record, Settings};
use quadrille_core::registry::{About, Kind, Position};
use quadrille_core::{Name, Result};

use super::mbf;
use super::setup::{LEVELS, MAX_CELLS, MAX_SIDE, Minefield, NAME, read_level};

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
        let levels = LEVELS.map(|(name, (width, height, mines))| {
            (name.to_owned(), name[..1].to_uppercase() + &name[1..], format!("{width}×{height}, with {mines} mines."))
        });
        let custom = |name, max, help, label| OptionSpec::integer(name, 1..=max, help).labelled(label, "").advanced();
        vec![
            OptionSpec::choice(
                "level",
                &LEVELS.map(|(name, _)| name),
                "9×9 with 10 mines, 16×16 with 40, or 30×16 with 99",
            )
            .labelled("Level", "")
            .naming(levels)
            .replacing(["width", "height", "mines"]),
            OptionSpec::choice("start", &["open", "safe", "no-guess", "blind"], starts)
                .labelled("First cell", "")
                .naming([
                    ("open", "Opens an area", "No mine is on the first cell, or next to it."),
                    ("safe", "Is safe", "The first cell is no mine, but it may be next to some."),
                    ("no-guess", "Leaves no guessing", "From the first cell, logic alone can clear the board."),
                    ("blind", "May be a mine", "The mines are laid before you choose."),
                ]),
            OptionSpec::choice(
                "board",
                &["square", "wrap", "hex"],
                "Squares, squares with the edges joined, or hexagons",
            )
            .labelled("Board", "")
            .naming([
                ("square", "Squares", ""),
                ("wrap", "Wrapping", "Opposite edges are joined."),
                ("hex", "Hexagons", "Each cell has six neighbours."),
            ]),
            custom("width", MAX_SIDE, "Columns, in place of the level's", "Width"),
            custom("height", MAX_SIDE, "Rows, in place of the level's", "Height"),
            custom("mines", MAX_CELLS as i64 - 1, "Mines, in place of the level's", "Mines"),
        ]
    }

    fn implied(&self, settings: &Settings) -> Vec<(Name, String)> {
        let (width, height, mines) = read_level(settings);
        vec![
            ("width".into(), width.to_string()),
            ("height".into(), height.to_string()),
            ("mines".into(), mines.to_string()),
        ]
    }

    fn start(&self, settings: &Settings) -> Result<Position> {
        Minefield::read(settings).map(Position::start)
    }

    fn import(&self, bytes: &[u8]) -> Option<Result<Record>> {
        mbf::read(bytes)
    }
}
