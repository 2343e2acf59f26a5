//! Sparklies' [`Kind`]: its description, and the engine that its options give.

use quadrille_core::game::{OptionSpec, Record, Settings};
use quadrille_core::grid::Bits;
use quadrille_core::registry::{About, Kind, Position};
use quadrille_core::{Name, Result};

use super::engine::Engine;
use super::setup::{self, NAME, Setup};
use super::{options, puzzles, save};

/// Sparklies, for a [`Registry`](quadrille_core::registry::Registry).
#[derive(Debug, Clone, Copy)]
pub struct Sparklies;

impl Kind for Sparklies {
    fn about(&self) -> About {
        const DEFAULT_BOT: &str = "chain:sims=3000";
        About::new(
            NAME,
            "Sparklies",
            "Claim one cell, change one colour, and set off a chain of captures that can sweep the board.",
            "Douglas Reay and Alex Churchill",
        )
        .against(
            &[
                ("Beginner", "chain:length=1:sims=30"),
                ("Novice", "chain:length=3:sims=300"),
                ("Club", DEFAULT_BOT),
                ("Expert", "strong:sims=600"),
                ("Master", "strong:ms=1000"),
            ],
            DEFAULT_BOT,
        )
        .studied_by("strong:sims=4000")
        .analysed_by(Some("strong"))
        .printable()
    }

    fn options(&self) -> Vec<OptionSpec> {
        options::all()
    }

    fn implied(&self, settings: &Settings) -> Vec<(Name, String)> {
        let Ok(filled) = self.filled(settings) else { return Vec::new() };
        let mut implied = setup::usual_values(&filled);
        implied.retain(|(name, _)| filled.text(name).is_none());
        implied.extend(filled.given().map(|(name, value)| (name.to_owned().into(), value.to_owned())));
        implied
    }

    fn start(&self, settings: &Settings) -> Result<Position> {
        let setup = self.setup(settings)?;
        // Each bit-set width compiles another copy of all the search code, so there are only three.
        Ok(match setup.shape.board.cell_count() {
            cells if cells <= Bits::<2>::CAPACITY => Position::start(Engine::<2>::new(setup)),
            cells if cells <= Bits::<4>::CAPACITY => Position::start(Engine::<4>::new(setup)),
            _ => Position::start(Engine::<11>::new(setup)),
        })
    }

    fn import(&self, bytes: &[u8]) -> Option<Result<Record>> {
        save::read(&quadrille_core::text::decode(bytes))
    }

    fn puzzle(&self, kind: &str, seed: u64) -> Result<serde_json::Value> {
        puzzles::make(kind, seed).map(|puzzle| serde_json::json!(puzzle))
    }
}

impl Sparklies {
    /// Takes the options that were not given from the preset.
    fn filled(self, settings: &Settings) -> Result<Settings> {
        Settings::read(&self.options(), options::with_preset(settings))
    }

    pub(super) fn setup(self, settings: &Settings) -> Result<Setup> {
        Setup::read(&self.filled(settings)?)
    }
}
