//! What a bot is, and what it is given to think with.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use serde::Serialize;

use super::Search;
use crate::game::{OptionSpec, Rng, Seat, Settings};
use crate::{Name, Result};

/// A player of `G`. It is given only its seat's view, so it cannot cheat.
pub trait Bot<G: Search>: Send {
    /// One or more moves to make in a row.
    ///
    /// The runner checks each, and drops any that are left when chance or another seat is to act.
    fn plan(&mut self, game: &G, view: &G::View, seat: Seat, thinking: &mut Thinking) -> Vec<G::Move>;

    /// Does now any slow work that its first plan would otherwise begin with, such as learning the game.
    fn prepare(&mut self, _game: &G, _thinking: &mut Thinking) {}
}

/// A bot's name, its line of help and its options.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct BotInfo {
    /// The name, in lower case.
    pub name: Name,
    /// How it plays, in one line.
    pub help: Name,
    /// What may follow the name, as in `mcts:sims=500`.
    pub options: Vec<OptionSpec>,
}

impl BotInfo {
    /// Describes a bot.
    pub fn new(name: impl Into<Name>, help: impl Into<Name>, options: Vec<OptionSpec>) -> Self {
        Self { name: name.into(), help: help.into(), options }
    }
}

type Build<G> = Box<dyn Fn(&Settings) -> Result<Box<dyn Bot<G>>> + Send + Sync>;

/// A bot that users can ask for by name.
pub struct BotKind<G: Search> {
    pub(crate) info: BotInfo,
    pub(crate) build: Build<G>,
}

impl<G: Search> BotKind<G> {
    /// Describes a bot, with the function that makes one from its settings.
    pub fn new(
        name: impl Into<Name>,
        help: impl Into<Name>,
        options: Vec<OptionSpec>,
        build: impl Fn(&Settings) -> Result<Box<dyn Bot<G>>> + Send + Sync + 'static,
    ) -> Self {
        Self { info: BotInfo::new(name, help, options), build: Box::new(build) }
    }
}

/// A bot's link with its runner.
#[derive(Debug)]
pub struct Thinking {
    /// The bot's only source of chance, so that a seed repeats its play.
    pub rng: Rng,
    /// Units of work done so far.
    pub simulations: u64,
    /// Why the bot made its last plan, in a few words, if it cares to say.
    pub remark: Option<&'static str>,
    /// About how many bytes the bot may fill. It is 200 MB unless the runner says otherwise.
    pub memory: usize,
    /// How many threads a bot on a time budget may use. It is one unless the runner says otherwise.
    pub threads: usize,
    /// Each seat's chance of winning, from 0 to 1, as the bot saw it when it last planned, if it can tell.
    pub chances: Vec<f32>,
    /// Whether somebody is waiting, so that a bot on a time budget must do any learning within it.
    pub is_hurried: bool,
    /// The positions that the solver has looked at, for another thread to show.
    pub progress: Arc<AtomicU64>,
    pub(super) stop: Arc<AtomicBool>,
}

impl Thinking {
    /// Thinking that only its budget ends.
    pub fn new(rng: Rng) -> Self {
        Self::stoppable(rng, Arc::default())
    }

    /// Thinking that settles for its best plan so far once `stop` is set.
    pub fn stoppable(rng: Rng, stop: Arc<AtomicBool>) -> Self {
        let (chances, progress) = Default::default();
        Self {
            rng,
            simulations: 0,
            remark: None,
            memory: 200_000_000,
            threads: 1,
            chances,
            is_hurried: false,
            progress,
            stop,
        }
    }

    /// Whether the runner wants an answer now.
    pub fn must_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}
