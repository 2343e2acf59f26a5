//! Bots that are functions of a position, such as those written in Python.

use std::sync::Arc;

use super::{About, Kind, Match, Opponent, Position};
use crate::game::{OptionSpec, Record, Settings};
use crate::search::Thinking;
use crate::{Name, Result};

type Choose = dyn Fn(Match, &mut Thinking) -> Result<String> + Send + Sync;

/// A bot that is given a game with a seat to move, and gives one move's text.
///
/// That game has no log, and whatever the seat cannot see has been drawn afresh. So the bot cannot cheat.
#[derive(Clone)]
pub struct Guest {
    pub(super) name: Name,
    pub(super) choose: Arc<Choose>,
}

impl Guest {
    /// Its name must not be that of one of the game's own bots.
    pub fn new(
        name: impl Into<Name>,
        choose: impl Fn(Match, &mut Thinking) -> Result<String> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), choose: Arc::new(choose) }
    }
}

/// A game that these bots can play too, wherever a bot is named. The first becomes its usual one.
pub struct WithGuests {
    kind: Arc<dyn Kind>,
    guests: Arc<[Guest]>,
}

impl WithGuests {
    /// It takes the place of `kind` in a registry.
    pub fn new(kind: Arc<dyn Kind>, guests: impl Into<Arc<[Guest]>>) -> Self {
        Self { kind, guests: guests.into() }
    }
}

impl Kind for WithGuests {
    fn about(&self) -> About {
        let mut about = self.kind.about();
        about.usual_bot = self.guests.first().map_or(about.usual_bot, |guest| guest.name.clone());
        about
            .opponents
            .extend(self.guests.iter().map(|guest| Opponent { label: guest.name.clone(), bot: guest.name.clone() }));
        about
    }

    fn options(&self) -> Vec<OptionSpec> {
        self.kind.options()
    }

    fn implied(&self, settings: &Settings) -> Vec<(Name, String)> {
        self.kind.implied(settings)
    }

    fn start(&self, settings: &Settings) -> Result<Position> {
        Ok(Position { guests: Some(Arc::clone(&self.guests)), ..self.kind.start(settings)? })
    }

    fn rules(&self) -> Option<Arc<str>> {
        self.kind.rules()
    }

    fn import(&self, bytes: &[u8]) -> Option<Result<Record>> {
        self.kind.import(bytes)
    }

    fn puzzle(&self, kind: &str, seed: u64) -> Result<serde_json::Value> {
        self.kind.puzzle(kind, seed)
    }
}
