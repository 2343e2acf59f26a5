//! Risk It's [`Kind`]: its description, its options, and the engine that they give.

use quadrille_core::game::{OptionSpec, Settings};
use quadrille_core::grid::{Board, Cell};
use quadrille_core::registry::{About, Kind, Position};
use quadrille_core::{Result, refuse};

use super::dice::Scoring;
use super::engine::{Engine, SEATS, SIDE};

/// Risk It, for a [`Registry`](quadrille_core::registry::Registry).
#[derive(Debug, Clone, Copy)]
pub struct RiskIt;

impl Kind for RiskIt {
    fn about(&self) -> About {
        About::new(
            "riskit",
            "Risk It",
            "Grow your stacks and roll for territory. More dice score more, but a single zero spoils them all.",
            "Brett Paufler",
        )
        .against(
            &[
                ("Random", "random"),
                ("Circular", "circular"),
                ("Careless", "scoring:skill=0.5"),
                ("Scoring", "scoring"),
                ("Strong", "strong:ms=300"),
            ],
            "scoring",
        )
        .studied_by("strong:sims=2000")
        .analysed_by(Some("strong"))
    }

    fn options(&self) -> Vec<OptionSpec> {
        let the_authors = [
            OptionSpec::integer("players", 2..=SEATS as i64, "How many play").default(SEATS).labelled("Players", ""),
            OptionSpec::choice("roll", &["sum", "product"], "How a stack's dice are scored")
                .labelled("Dice", "")
                .naming([
                    ("sum", "Added", "A stack scores the sum of its dice, or nothing if one is a zero."),
                    ("product", "Multiplied", "A stack scores the product of its dice."),
                ]),
            OptionSpec::choice("ceded", &["one", "kept"], "The units on each square that is surrendered")
                .labelled("Ceded squares", "What is left on each square that a player surrenders.")
                .naming([("one", "One unit", ""), ("kept", "All its units", "")]),
        ];
        let surrender = "A defender surrenders to more than this many times their units; 0 for never";
        let reconstructed = [
            OptionSpec::text("starts", "Each player's first square, in turn order")
                .default("c3 f6 f3 c6")
                .labelled("First squares", "One for each player, in turn order. Any more are left neutral."),
            OptionSpec::integer("units", 1..=100, "Units on a player's first square")
                .default(1)
                .labelled("First units", "On each player's first square."),
            OptionSpec::integer("neutral", 1..=100, "Units on a neutral square")
                .default(1)
                .labelled("Neutral units", "On each square that nobody owns."),
            OptionSpec::integer("growth", 1..=5, "Units added to each of the mover's squares each turn")
                .default(1)
                .labelled("Growth", "Units added to each of your squares in your turn."),
            OptionSpec::integer("needs", 2..=100, "Units that a stack needs in order to attack")
                .default(2)
                .labelled("Units to attack", "A smaller stack cannot attack."),
            OptionSpec::choice("passing", &["no", "yes"], "Whether a player who could attack may pass")
                .labelled("Passing", "A player who could attack may pass."),
            OptionSpec::number("surrender", 0.0..=100.0, surrender).default(2.5).labelled(
                "Surrender",
                "A defender gives in to more than this many times their units. With 0, nobody does.",
            ),
            OptionSpec::choice("ties", &["defender", "attacker"], "Who wins when the rolls are equal")
                .labelled("Ties go to", "")
                .naming([("defender", "The defender", ""), ("attacker", "The attacker", "")]),
            OptionSpec::choice("advance", &["half", "all-but-one"], "How much of a winning stack moves in")
                .labelled("After a win", "How much of the stack moves in.")
                .naming([("half", "Half", ""), ("all-but-one", "All but one", "")]),
            OptionSpec::choice("retreat", &["one", "half"], "What is left of a stack whose attack fails")
                .labelled("After a loss", "What is left of the stack.")
                .naming([("one", "One unit", ""), ("half", "Half", "")]),
        ];
        the_authors.into_iter().chain(reconstructed.map(OptionSpec::advanced)).collect()
    }

    fn start(&self, settings: &Settings) -> Result<Position> {
        Engine::read(settings).map(Position::start)
    }
}

impl Engine {
    pub(super) fn read(settings: &Settings) -> Result<Self> {
        let (board, players) = (Board::square(SIDE), settings.get("players")?);
        let is = |name, value| settings.text(name) == Some(value);
        Ok(Self {
            starts: settings.read_text("starts", |text| read_starts(text, &board, players))?.unwrap_or_default(),
            board,
            scoring: if is("roll", "product") { Scoring::Product } else { Scoring::Sum },
            keeps_ceded_units: is("ceded", "kept"),
            start_units: settings.get("units")?,
            neutral_units: settings.get("neutral")?,
            growth: settings.get("growth")?,
            needs: settings.get("needs")?,
            may_pass: is("passing", "yes"),
            surrender: settings.get("surrender")?,
            attacker_wins_ties: is("ties", "attacker"),
            advances_half: is("advance", "half"),
            keeps_half: is("retreat", "half"),
        })
    }
}

fn read_starts(text: &str, board: &Board, players: usize) -> Result<Vec<Cell>> {
    let mut starts = Vec::new();
    for name in text.split([' ', ',']).filter(|name| !name.is_empty()) {
        let cell = board.read_cell(name)?;
        if starts.contains(&cell) {
            refuse!("{name} is given twice");
        }
        starts.push(cell);
    }
    if !(players..=SEATS).contains(&starts.len()) {
        refuse!("{players} players need a square each, and there are {}", starts.len());
    }
    starts.truncate(players);
    Ok(starts)
}
