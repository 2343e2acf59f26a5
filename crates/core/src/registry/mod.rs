//! Games by name. Types are erased here, once, so that the lab, the server and the command line name no game.

mod conformance;
mod erased;
mod kind;
mod played;
mod position;
mod words;

use std::sync::Arc;

pub use kind::{About, Kind, Opponent};
pub use played::{Entry, Match};
pub use position::{Frame, Player, Position};

use crate::game::{Record, Settings};
use crate::text::{decode, quoted, unknown};
use crate::{Error, Result};

/// The games that a program knows. It is a plain value, so another crate can add its own.
#[derive(Clone, Default)]
pub struct Registry {
    kinds: Vec<Arc<dyn Kind>>,
}

impl Registry {
    /// Adds a game, in place of any that has its name.
    #[must_use]
    pub fn with(mut self, kind: impl Kind + 'static) -> Self {
        self.kinds.retain(|known| known.about().name != kind.about().name);
        self.kinds.push(Arc::new(kind));
        self
    }

    /// Every game, in the order added.
    pub fn kinds(&self) -> impl Iterator<Item = &dyn Kind> {
        self.kinds.iter().map(|kind| &**kind)
    }

    /// The game of this name, in any letter case.
    pub fn kind(&self, name: &str) -> Result<&dyn Kind> {
        self.kinds()
            .find(|kind| kind.about().name.eq_ignore_ascii_case(name))
            .ok_or_else(|| unknown("game", name, self.kinds().map(|kind| kind.about().name)))
    }

    /// Checks a Record's game, options and moves, and plays it through. No chance is drawn.
    pub fn replay(&self, record: &Record) -> Result<Match> {
        let kind = self.kind(&record.game)?;
        let settings = Settings::read(&kind.options(), record.options.iter().map(|(key, value)| (key, value)))?;
        let start = kind.start(&settings)?;
        let mut game = Match::new(kind.about().name, settings, start);
        game.replay(record)?;
        Ok(game)
    }

    /// Reads a Record, a link, or a save in any format that a game imports.
    pub fn read(&self, bytes: &[u8]) -> Result<Record> {
        if bytes.len() > Record::MAX_BYTES {
            return Err(Record::too_large());
        }
        let text = decode(bytes);
        Record::read(&text).or_else(|| self.import(bytes)).unwrap_or_else(|| {
            Err(Error::input(match text.trim() {
                "" => "there is nothing to load: it is empty".to_owned(),
                text => {
                    format!("{} is not a Quadrille record, a link to a position or a save that we know", quoted(text))
                }
            }))
        })
    }

    /// Formats have no signatures, so two games may both recognise a file. One that can read it wins.
    fn import(&self, bytes: &[u8]) -> Option<Result<Record>> {
        self.kinds().filter_map(|kind| kind.import(bytes)).min_by_key(Result::is_err)
    }
}
