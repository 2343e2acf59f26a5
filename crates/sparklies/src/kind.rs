//! Sparklies' [`Kind`]: its description, options and presets.

use quadrille_core::Result;
use quadrille_core::game::{OptionSpec, Record, Settings};
use quadrille_core::grid::Bits;
use quadrille_core::registry::{About, Kind, Position};

use super::engine::Engine;
use super::field::MAX_PLAYERS;
use super::setup::{NAME, ORDER_OPTIONS, Setup};
use super::shape::MAX_SIZE;
use super::{puzzles, save};

/// The games that the designers report playing, then the two that they meant to try next. Records refer to presets by
/// name, so a released preset must never change.
const PRESETS: [(&str, &[(&str, &str)]); 10] = [
    ("classic", &[]),
    ("ten-ticks", &[("ticks", "20")]),
    ("ten-ticks-5x5", &[("ticks", "20"), ("size", "5")]),
    ("ten-ticks-7x7", &[("ticks", "20"), ("size", "7")]),
    ("white-claims-first", &[("schedule", "Wc,Bc,Ba,Wa,(Bd,Wd)*10"), ("size", "5")]),
    ("ebb-and-flow", &[("ticks", "15")]),
    ("three-player-hex", &[("ticks", "31"), ("board", "hex"), ("players", "3")]),
    ("wraparound", &[("ticks", "15"), ("board", "wrap")]),
    ("two-player-hex", &[("ticks", "15"), ("board", "hex")]),
    ("growing-21x21", &[("ticks", "9,15,21,35"), ("size", "21")]),
];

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
    }

    fn options(&self) -> Vec<OptionSpec> {
        let unset = OptionSpec::without_default;
        let basic = [
            OptionSpec::choice(
                "preset",
                &PRESETS.map(|(name, _)| name),
                "One of the designers' games; any other option overrides it",
            ),
            OptionSpec::integer("size", 2..=MAX_SIZE.into(), "Cells along each side; usually 9, or 5 for a hexagon"),
            OptionSpec::integer("players", 2..=MAX_PLAYERS as i64, "How many play; usually 2"),
        ];
        let advanced = [
            unset(OptionSpec::choice(
                "board",
                &["square", "wrap", "hex"],
                "A square, a square with its edges joined, or a hexagon; usually square",
            )),
            OptionSpec::text(
                "ticks",
                "Ticks in each round (a tick is one player's chance to deactivate one cell); a list such as 9,15,21 gives each round's number",
            ),
            unset(OptionSpec::choice(
                "until",
                &["agreement", "quiet", "repetition"],
                "Play with ticks, and end each round when all pass, when no cell is active, or at a third repetition",
            )),
            OptionSpec::choice(
                "opening",
                &["apart", "together"],
                "apart: all control, then all activate; together: each controls, activates and takes a tick before the next",
            ),
            OptionSpec::choice(
                "leader",
                &["next", "fixed", "rotating", "fewest"],
                "Who leads a round: whoever has the next tick, always Black, each in turn, or whoever has fewest cells",
            ),
            OptionSpec::text("schedule", "Any order of steps, repeated: Wc,Bc,Ba,Wa,(Bd,Wd)*10 or C1C2A1A2 8*{D1D2}"),
            OptionSpec::text(
                "handicap",
                "A1 to A8 (corners, then edges), B1, B2, … (one extra cell, up to 0, 1, … steps from the edge), or an extra control, activate or deactivate",
            ),
            OptionSpec::text("weaker", "Who gets the handicap: a name, or a seat from 0; usually White"),
            OptionSpec::choice(
                "swap",
                &["no", "yes"],
                "Whether White may take over Black's position instead of making a first move",
            ),
            OptionSpec::text("colours", "R, G or B for each cell, row by row; otherwise they are dealt at random"),
            OptionSpec::text(
                "owners",
                "0 (free), 1 (Black), 2 (White) and so on for each cell, row by row; otherwise all are free",
            ),
            OptionSpec::text("active", "The cells that start active, such as b2 c3"),
            unset(OptionSpec::choice(
                "step",
                &["control", "activate", "deactivate"],
                "The step of a classic turn at which Black starts",
            )),
            OptionSpec::text("goal", "Makes it a puzzle of one turn: quadrille, chequer, or cells such as b2G* c2B"),
        ];
        basic.into_iter().chain(advanced.map(OptionSpec::advanced)).collect()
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
    /// Takes the options that were not given from the preset, and reads the result into a [`Setup`].
    pub(super) fn setup(self, settings: &Settings) -> Result<Setup> {
        let is_given = |name| settings.given().any(|(given, _)| given == name);
        let preset =
            PRESETS.iter().find(|(name, _)| settings.text("preset") == Some(name)).map_or(&[][..], |preset| preset.1);
        let is_overridden =
            |name| is_given(name) || (ORDER_OPTIONS.contains(&name) && ORDER_OPTIONS.into_iter().any(is_given));
        let filled = settings.given().chain(preset.iter().copied().filter(|(name, _)| !is_overridden(name)));
        Setup::read(&Settings::read(&self.options(), filled)?)
    }
}
