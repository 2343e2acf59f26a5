//! Games by name. Types are erased here, once, so that the lab, the server and the command line name no game.

mod batch;
mod conformance;
mod encoded;
mod erased;
mod guests;
mod kind;
mod played;
mod position;
mod words;

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

pub use batch::{Batch, Observations, Outcomes, reward};
pub use encoded::Spaces;
pub use guests::{Guest, WithGuests};
pub use kind::{About, Kind, Opponent};
pub use played::{Entry, Match};
pub use position::{Frame, Player, Position};

use crate::game::{Record, Settings};
use crate::text::{decode, quoted, unknown};
use crate::{Error, Name, Result};

/// How many rule files are kept, once they have been read, and in how much memory.
const KEPT_RULE_FILES: usize = 32;
const KEPT_BYTES: usize = 64 << 20;

/// Makes a game from the text of a rule file.
pub type RulesReader = fn(&str) -> Result<Arc<dyn Kind>>;

type LazyKind = LazyLock<Arc<dyn Kind>, Box<dyn FnOnce() -> Arc<dyn Kind> + Send>>;

/// The games that a program knows. It is a plain value, so another crate can add its own.
#[derive(Clone, Default)]
pub struct Registry {
    kinds: Vec<(Name, Arc<LazyKind>)>,
    rules_reader: Option<RulesReader>,
    /// The most recently used come first.
    rule_files: Arc<Mutex<VecDeque<Arc<dyn Kind>>>>,
}

impl Registry {
    /// Adds a game, in place of any that has its name.
    #[must_use]
    pub fn with(self, kind: impl Kind + 'static) -> Self {
        self.with_lazy(kind.about().name, || kind)
    }

    /// Like [`Registry::with`], for a game that is not worth making until it is wanted.
    #[doc(hidden)]
    #[must_use]
    pub fn with_lazy<K: Kind + 'static>(mut self, name: Name, make: impl FnOnce() -> K + Send + 'static) -> Self {
        self.kinds.retain(|(known, _)| *known != name);
        self.kinds.push((name, Arc::new(LazyLock::new(Box::new(|| Arc::new(make()))))));
        self
    }

    /// Lets it play any game whose rules are in a Record.
    #[must_use]
    pub fn reading_rules(self, reader: RulesReader) -> Self {
        Self { rules_reader: Some(reader), ..self }
    }

    /// Every game, in the order added.
    pub fn kinds(&self) -> impl Iterator<Item = &dyn Kind> {
        self.kinds.iter().map(|(_, kind)| &****kind)
    }

    /// The game of this name, in any letter case.
    pub fn kind(&self, name: &str) -> Result<&dyn Kind> {
        self.named(name).map(|kind| &**kind)
    }

    /// Whether it has a game of this name.
    #[doc(hidden)]
    pub fn has(&self, name: &str) -> bool {
        self.kinds.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
    }

    fn named(&self, name: &str) -> Result<&Arc<dyn Kind>> {
        let found = self.kinds.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, kind)| &***kind).ok_or_else(|| unknown("game", name, self.kinds.iter().map(|(name, _)| name)))
    }

    /// The game that a Record is of: the one that its rules describe, or else the one that it names.
    pub fn kind_of(&self, record: &Record) -> Result<Arc<dyn Kind>> {
        match &record.rules {
            Some(rules) => self.kind_with_rules(rules).map_err(|error| error.at("in the record's rules")),
            None => self.named(&record.game).cloned(),
        }
    }

    /// The game that a rule file describes. If that is one of the registry's own, it has that one's name.
    pub fn kind_with_rules(&self, rules: &str) -> Result<Arc<dyn Kind>> {
        if let Some(kind) = self.known_by(rules) {
            return Ok(kind);
        }
        let reader = self.rules_reader.ok_or_else(|| Error::input("this program does not read rule files"))?;
        let kind = reader(rules)?;
        // Reading tidies the text, so it may turn out to be known after all.
        Ok(kind.rules().and_then(|tidy| self.known_by(&tidy)).unwrap_or_else(|| {
            let mut kept = self.rule_files.lock().unwrap_or_else(PoisonError::into_inner);
            let mut bytes = 0;
            kept.truncate(KEPT_RULE_FILES - 1);
            kept.retain(|kind| {
                bytes += kind.bytes();
                bytes <= KEPT_BYTES
            });
            kept.push_front(Arc::clone(&kind));
            kind
        }))
    }

    fn known_by(&self, rules: &str) -> Option<Arc<dyn Kind>> {
        let has_them = |kind: &Arc<dyn Kind>| kind.rules().as_deref() == Some(rules);
        self.kinds.iter().map(|(_, kind)| &***kind).find(|kind| has_them(kind)).cloned().or_else(|| {
            let mut kept = self.rule_files.lock().unwrap_or_else(PoisonError::into_inner);
            let kind = kept.iter().position(has_them).and_then(|place| kept.remove(place))?;
            kept.push_front(Arc::clone(&kind));
            Some(kind)
        })
    }

    /// Checks a Record's game, options and moves, and plays it through. No chance is drawn.
    pub fn replay(&self, record: &Record) -> Result<Match> {
        let kind = self.kind_of(record)?;
        let settings = Settings::read(&kind.options(), record.options.iter().map(|(key, value)| (key, value)))?;
        let mut game = Match::new(kind, settings)?;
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
