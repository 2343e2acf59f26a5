//! The game's description and options.

use std::ops::RangeInclusive;

use quadrille_core::Result;
use quadrille_core::game::{OptionSpec, Settings};
use quadrille_core::registry::{About, Kind, Position};

use super::fight::{Dish, GENERATIONS, MAX_COLONIES, SIZES};
use super::state::Rules;

/// Virus, for a [`Registry`](quadrille_core::registry::Registry).
#[derive(Debug, Clone, Copy)]
pub struct Viruses;

impl Kind for Viruses {
    fn about(&self) -> About {
        About::new(
            "virus",
            "Virus",
            "Design a colony with its own law of life, pick it in secret, and watch it fight for room.",
            "the makers of the ZX Spectrum game, as Spectrofon told it",
        )
        .against(&[("Easy", "random"), ("Strong", "strong")], "strong")
        .studied_by("strong:sims=320")
        .analysed_by(None)
    }

    fn options(&self) -> Vec<OptionSpec> {
        let wide = |range: RangeInclusive<u16>| i64::from(*range.start())..=i64::from(*range.end());
        vec![
            OptionSpec::integer("players", 2..=MAX_COLONIES as i64, "How many colonies fight")
                .default(2)
                .labelled("Players", ""),
            OptionSpec::choice("contest", &["match", "fight"], "A match is two fights, and a third if they split")
                .labelled("Contest", "")
                .naming([("match", "A match", "Two fights, and a third if nobody leads."), ("fight", "One fight", "")]),
            OptionSpec::integer("size", wide(SIZES), "Cells along each side")
                .default(Dish::USUAL.size)
                .labelled("Size", "Cells along each side of the field."),
            OptionSpec::integer("generations", wide(GENERATIONS), "The time limit; the largest area then wins")
                .default(Dish::USUAL.generations)
                .labelled("Generations", "A fight's time limit. The largest colony then wins."),
        ]
    }

    fn start(&self, settings: &Settings) -> Result<Position> {
        Ok(Position::start(Rules {
            players: settings.get("players")?,
            dish: Dish { size: settings.get("size")?, generations: settings.get("generations")? },
            is_match: settings.text("contest") == Some("match"),
        }))
    }
}
