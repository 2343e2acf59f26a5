//! A game as the registry knows it: before its options are chosen.

use serde::Serialize;

use super::Position;
use crate::game::{OptionSpec, Record, Settings};
use crate::{Error, Result};

/// A game with all its variants.
pub trait Kind: Send + Sync {
    /// Its name and credits.
    fn about(&self) -> About;

    /// What can be varied. No option may be called `game`, `moves` or `quadrille`.
    fn options(&self) -> Vec<OptionSpec>;

    /// The first position under these settings, from [`Position::start`].
    fn start(&self, settings: &Settings) -> Result<Position>;

    /// Reads another program's save, or gives `None` if the bytes do not look like one.
    fn import(&self, _bytes: &[u8]) -> Option<Result<Record>> {
        None
    }

    /// Draws a puzzle of some kind from a seed, in the form that the game's page reads.
    fn puzzle(&self, _kind: &str, _seed: u64) -> Result<serde_json::Value> {
        Err(Error::input("this game has no puzzles"))
    }
}

/// How a game introduces itself.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct About {
    /// Its name in commands, addresses and Records: one lower-case word.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// Why to play it, in a sentence or two.
    pub summary: &'static str,
    /// Who invented it.
    pub authors: &'static str,
    /// The bots that the app offers, weakest first.
    pub opponents: Vec<Opponent>,
    /// The bot to use when nobody names one. It has no time budget, so its results repeat.
    pub usual_bot: &'static str,
    /// Its strongest bot, for a study that names none. A `sims` budget is the top one of the study's efforts.
    pub study_bot: &'static str,
    /// The bot behind hints and reviews, without options. It takes a budget, and tells each seat's chances.
    pub analyst: Option<&'static str>,
}

impl About {
    /// A game whose only opponent, and analyst, is `mcts`.
    pub fn new(name: &'static str, title: &'static str, summary: &'static str, authors: &'static str) -> Self {
        let usual_bot = "mcts:sims=1000";
        let opponents = vec![Opponent { label: "Normal", bot: usual_bot }];
        Self { name, title, summary, authors, opponents, usual_bot, study_bot: "mcts:sims=4000", analyst: Some("mcts") }
    }

    /// Names its analyst, or says that it has none.
    #[must_use]
    pub fn analysed_by(self, analyst: Option<&'static str>) -> Self {
        Self { analyst, ..self }
    }

    /// Names the bot that plays its studies.
    #[must_use]
    pub fn studied_by(self, study_bot: &'static str) -> Self {
        Self { study_bot, ..self }
    }

    /// Names its opponents, as labels and bots, and says which bot is the usual one.
    #[must_use]
    pub fn against(self, opponents: &[(&'static str, &'static str)], usual_bot: &'static str) -> Self {
        let opponents = opponents.iter().map(|&(label, bot)| Opponent { label, bot }).collect();
        Self { opponents, usual_bot, ..self }
    }
}

/// A bot under a name that means something to a player.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Opponent {
    /// Such as `Easy`.
    pub label: &'static str,
    /// Such as `mcts:sims=100`.
    pub bot: &'static str,
}
