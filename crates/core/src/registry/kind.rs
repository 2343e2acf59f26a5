//! A game as the registry knows it: before its options are chosen.

use std::sync::Arc;

use serde::Serialize;

use super::Position;
use crate::game::{OptionSpec, Record, Settings};
use crate::{Error, Name, Result};

/// A game with all its variants.
pub trait Kind: Send + Sync {
    /// Its name and credits.
    fn about(&self) -> About;

    /// What can be varied. No option may be called `game`, `moves` or `quadrille`.
    fn options(&self) -> Vec<OptionSpec>;

    /// The values that options take from other options, such as a preset, for a form to show.
    ///
    /// It is asked even about settings that [`start`](Self::start) refuses. What it says of a given option is ignored.
    fn implied(&self, _settings: &Settings) -> Vec<(Name, String)> {
        Vec::new()
    }

    /// The first position under these settings, from [`Position::start`].
    fn start(&self, settings: &Settings) -> Result<Position>;

    /// The rule file that it is made from, if it is. Its Records then carry that text.
    fn rules(&self) -> Option<Arc<str>> {
        None
    }

    /// Roughly the memory that its rules hold, if it is made from a rule file.
    #[doc(hidden)]
    fn bytes(&self) -> usize {
        0
    }

    /// Reads another program's save, or gives `None` if the bytes do not look like one.
    fn import(&self, _bytes: &[u8]) -> Option<Result<Record>> {
        None
    }

    /// Draws a puzzle of some kind from a seed, in the form that the game's page reads.
    fn puzzle(&self, _kind: &str, _seed: u64) -> Result<serde_json::Value> {
        Err(Error::input("this game has no puzzles"))
    }
}

impl Record {
    /// A game of this kind, with its rules if it has a rule file, and with no options given and no moves.
    pub fn of(kind: &dyn Kind) -> Self {
        Self { rules: kind.rules(), ..Self::new(kind.about().name) }
    }
}

/// How a game introduces itself.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct About {
    /// Its name in commands, addresses and Records: one lower-case word, which may have a `-` in it.
    pub name: Name,
    /// Its name for people.
    pub title: Name,
    /// Why to play it, in a sentence or two.
    pub summary: Name,
    /// Who invented it.
    pub authors: Name,
    /// The bots that the app offers, weakest first.
    pub opponents: Vec<Opponent>,
    /// The bot to use when nobody names one. It has no time budget, so its results repeat.
    pub usual_bot: Name,
    /// Its strongest bot, for a study that names none. A `sims` budget is the top one of the study's efforts.
    pub study_bot: Name,
    /// The bot behind hints and reviews, without options. It takes a budget, and tells each seat's chances.
    pub analyst: Option<Name>,
    /// Whether several winners have all won. Otherwise they have drawn.
    pub shares_wins: bool,
    /// Whether its scene is that of the rule files, so that their page shows it.
    pub has_common_page: bool,
    /// Whether it has a board, pieces and rules to print.
    pub is_printable: bool,
}

impl About {
    /// A game whose only opponent, and analyst, is `mcts`.
    pub fn new(
        name: impl Into<Name>,
        title: impl Into<Name>,
        summary: impl Into<Name>,
        authors: impl Into<Name>,
    ) -> Self {
        let usual_bot = Name::from("mcts:sims=1000");
        Self {
            name: name.into(),
            title: title.into(),
            summary: summary.into(),
            authors: authors.into(),
            opponents: vec![Opponent { label: "Normal".into(), bot: usual_bot.clone() }],
            usual_bot,
            study_bot: "mcts:sims=4000".into(),
            analyst: Some("mcts".into()),
            shares_wins: false,
            has_common_page: false,
            is_printable: false,
        }
    }

    /// Names its analyst, or says that it has none.
    #[must_use]
    pub fn analysed_by(self, analyst: Option<&str>) -> Self {
        Self { analyst: analyst.map(|bot| bot.to_owned().into()), ..self }
    }

    /// Says that several winners have all won, and have not drawn.
    #[must_use]
    pub fn with_shared_wins(self) -> Self {
        Self { shares_wins: true, ..self }
    }

    /// Says that its scene is `quadrille::rules::Scene`, and that its moves are cells and words with `-` between them.
    #[must_use]
    pub fn with_common_page(self) -> Self {
        Self { has_common_page: true, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn printable(self) -> Self {
        Self { is_printable: true, ..self }
    }

    /// Names the bot that plays its studies.
    #[must_use]
    pub fn studied_by(self, study_bot: impl Into<Name>) -> Self {
        Self { study_bot: study_bot.into(), ..self }
    }

    /// Names its opponents, as labels and bots, and says which bot is the usual one.
    #[must_use]
    pub fn against(self, opponents: &[(&str, &str)], usual_bot: impl Into<Name>) -> Self {
        let opponent =
            |&(label, bot): &(&str, &str)| Opponent { label: label.to_owned().into(), bot: bot.to_owned().into() };
        Self { opponents: opponents.iter().map(opponent).collect(), usual_bot: usual_bot.into(), ..self }
    }
}

/// A bot under a name that means something to a player.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Opponent {
    /// Such as `Easy`.
    pub label: Name,
    /// Such as `mcts:sims=100`.
    pub bot: Name,
}
