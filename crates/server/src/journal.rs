//! A served game as the sum of its events: how it is written down, and how it is brought back.

use std::sync::Arc;

use quadrille_core::game::Record;
use quadrille_core::registry::Match;
use quadrille_core::{Error, Result};
use rand::distr::{Alphanumeric, SampleString};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Mutex;

use super::Server;
use super::cache::Cache;
use super::refusal::{ApiError, ApiResult};
use super::store::{Change, Heading, Listing, Row, Stamp};
use super::timeline::Timeline;
use super::visitors::Visitor;

/// 95 bits, so that nobody can guess an address.
const ADDRESS_LENGTH: usize = 16;
/// About what the database takes for a row, beyond its text.
const ROW_BYTES: usize = 32;

/// A table or a room.
pub(super) trait Story: Sized + Send + 'static {
    /// Its name in the database.
    const KIND: &'static str;
    /// These are stored, so a released one must always read and mean the same.
    type Event: Serialize + DeserializeOwned;

    /// The story before its first event.
    fn blank(address: &str, timeline: Timeline) -> Self;

    /// Events are numbered from 1.
    fn apply(&mut self, event: Self::Event, number: usize, stamp: Stamp) -> Result<()>;

    /// Called after a run of events, to work out what is not worth working out after each.
    fn refresh(&mut self) -> Result<()> {
        Ok(())
    }

    fn listing(&self) -> Option<Listing> {
        None
    }
}

pub(super) struct Journal<S> {
    pub(super) address: String,
    pub(super) story: S,
    heading: Option<Heading>,
    length: usize,
    /// How many events the database has. While that is not all, the story may be shown to nobody.
    saved: usize,
    unsaved: Vec<Row>,
}

impl<S: Story> Journal<S> {
    /// `start` must have an empty log.
    pub(super) fn new(start: Match) -> Self {
        let address = Alphanumeric.sample_string(&mut rand::rng(), ADDRESS_LENGTH);
        let timeline = Timeline::new(start);
        let heading = Heading { game: timeline.game().to_owned(), options: timeline.options().into_iter().collect() };
        let story = S::blank(&address, timeline);
        Self { address, story, heading: Some(heading), length: 0, saved: 0, unsaved: Vec::new() }
    }

    fn load(server: &Server, address: &str) -> ApiResult<Self> {
        let (heading, rows) = server.store.game(S::KIND, address)?.ok_or_else(ApiError::no_game)?;
        // The cause goes to the log alone, since it may quote a secret move.
        let damaged = |error: &dyn std::fmt::Display| {
            tracing::error!(game = short(address), %error, "a stored game cannot be replayed");
            Error::system("the stored game is damaged, and cannot be replayed")
        };
        let start = server.registry.replay(&Record::new(&heading.game).with(heading.options));
        let mut story = S::blank(address, Timeline::new(start.map_err(|error| damaged(&error))?));
        for (number, Row { stamp, body }) in (1..).zip(&rows) {
            let event = serde_json::from_str(body).map_err(|error| damaged(&error))?;
            story.apply(event, number, *stamp).map_err(|error| damaged(&error))?;
        }
        story.refresh()?;
        let (address, length) = (address.to_owned(), rows.len());
        Ok(Self { address, story, heading: None, length, saved: length, unsaved: Vec::new() })
    }

    pub(super) fn record(&mut self, event: S::Event, stamp: Stamp) -> Result<()> {
        let body = serde_json::to_string(&event).map_err(|error| Error::system(error.to_string()))?;
        self.unsaved.push(Row { stamp, body });
        self.length += 1;
        self.story.apply(event, self.length, stamp)
    }

    /// Waits until every event is on disk, and says whether any was new. The `author` pays for the space.
    pub(super) fn save(&mut self, server: &Server, author: Option<&Visitor>) -> ApiResult<bool> {
        if self.saved == self.length {
            return Ok(false);
        }
        let (heading, rows) = (self.heading.take(), std::mem::take(&mut self.unsaved));
        let options = heading.iter().flat_map(|heading| &heading.options).map(|(_, value)| value.len());
        let bytes = rows.iter().map(|row| row.body.len() + ROW_BYTES).chain(options).sum();
        author.map_or(Ok(()), |author| author.spend_storage(bytes))?;
        self.story.refresh()?;
        let (address, listing) = (self.address.clone(), self.story.listing());
        server.store.write(Change { kind: S::KIND, address, heading, after: self.saved, rows, listing })?;
        self.saved = self.length;
        Ok(true)
    }

    /// One that is not was left halfway by a failure, and is read again from the database.
    fn is_saved(&self) -> bool {
        self.saved == self.length
    }
}

/// Enough of an address to follow a game through the log, and too little to open it.
pub(super) fn short(address: &str) -> &str {
    address.get(..4).unwrap_or_default()
}

/// A game's place in memory. One piece of work has it at a time.
pub(super) struct Slot<S> {
    address: String,
    journal: Arc<Mutex<Option<Journal<S>>>>,
}

impl<S: Story> Slot<S> {
    /// The game is read from the database when it is first needed.
    pub(super) fn new(address: &str) -> Self {
        Self { address: address.to_owned(), journal: Arc::default() }
    }

    /// Runs work that may take time or save events. Once begun it finishes, even if this is dropped.
    pub(super) async fn with<T: Send + 'static>(
        &self,
        server: &Arc<Server>,
        visitor: &Visitor,
        work: impl FnOnce(&mut Journal<S>, &Server) -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        // In this order, so that a visitor with a backlog never keeps the game from others.
        let worker = visitor.worker().await;
        let mut held = Arc::clone(&self.journal).lock_owned().await;
        let (server, address) = (Arc::clone(server), self.address.clone());
        let run = move || {
            let journal = held.take().filter(Journal::is_saved).map_or_else(|| Journal::load(&server, &address), Ok)?;
            work(held.insert(journal), &server)
        };
        worker.run(run).await
    }

    /// Takes a quick look, without leaving the async thread if the game is in memory.
    pub(super) async fn peek<T: Send + 'static>(
        &self,
        server: &Arc<Server>,
        visitor: &Visitor,
        look: impl FnOnce(&S) -> T + Send + 'static,
    ) -> ApiResult<T> {
        if let Some(journal) = self.journal.lock().await.as_ref().filter(|journal| journal.is_saved()) {
            return Ok(look(&journal.story));
        }
        self.with(server, visitor, |journal, _| Ok(look(&journal.story))).await
    }
}

/// A game's entry in a cache, with the game read in. An address that leads nowhere leaves no entry behind.
pub(super) async fn in_memory<V, S: Story>(
    server: &Arc<Server>,
    cache: &Cache<String, V>,
    visitor: &Visitor,
    address: String,
    make: impl FnOnce(&str) -> V,
    slot_of: fn(&V) -> &Slot<S>,
) -> ApiResult<Arc<V>> {
    if address.len() != ADDRESS_LENGTH {
        return Err(ApiError::no_game());
    }
    let entry = cache.get_or(address.clone(), || make(&address)).ok_or_else(ApiError::busy)?;
    let found = slot_of(&entry).peek(server, visitor, |_| ()).await;
    found.map(|()| entry).inspect_err(|_| cache.forget(&address))
}
