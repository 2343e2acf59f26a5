//! The game's description and options.

use quadrille_core::game::{OptionSpec, Settings};
use quadrille_core::registry::{About, Kind, Position};
use quadrille_core::{Name, Result, refuse};

use super::state::{Rules, SEATS};
use super::variant::Variant;

const MAX_WEEKS: i64 = 520;

/// The Hexeract, for a [`Registry`](quadrille_core::registry::Registry).
#[derive(Debug, Clone, Copy)]
pub struct Hexeract;

impl Kind for Hexeract {
    fn about(&self) -> About {
        let summary = "Race to climb 16 of the 64 mountains of a six-dimensional cube. Fence yours, and steal theirs.";
        let opponents = [("Easy", "climber:steals=no:fences=no"), ("Normal", "climber"), ("Strong", "strong:ms=500")];
        About::new("hexeract", "The Hexeract", summary, "secretsnail, for the nomic Agora")
            .against(&opponents, "climber")
            .studied_by("strong:sims=16")
            .analysed_by(Some("strong"))
            .with_shared_wins()
    }

    fn options(&self) -> Vec<OptionSpec> {
        let weeks = |name, min, help| OptionSpec::integer(name, min..=MAX_WEEKS, help).advanced();
        let mut options = vec![
            OptionSpec::integer("players", 1..=SEATS.len() as i64, "How many play").default(2).labelled("Players", ""),
        ];
        options.extend(Variant::options());
        options.extend([
            weeks("weeks", 1, "The time limit in weeks; most Vertokens then wins")
                .default(104)
                .labelled("Weeks", "The time limit. Most Vertokens then wins."),
            weeks("late", 0, "How many weeks late the last seat joins")
                .default(0)
                .labelled("Weeks late", "How late the last player joins."),
            weeks("absent", 0, "How many weeks the last seat misses, after its first four")
                .default(0)
                .labelled("Weeks away", "How many the last player misses, after their first four."),
        ]);
        options
    }

    fn implied(&self, settings: &Settings) -> Vec<(Name, String)> {
        Variant::implied(settings).unwrap_or_default()
    }

    fn start(&self, settings: &Settings) -> Result<Position> {
        let rules = Rules {
            variant: Variant::read(settings)?,
            players: settings.get("players")?,
            weeks: settings.get("weeks")?,
            late: settings.get("late")?,
            absent: settings.get("absent")?,
        };
        if rules.players == 1 && rules.late + rules.absent > 0 {
            refuse!("options late and absent need two players or more");
        }
        Ok(Position::start(rules))
    }
}
