//! Event sourcing for tables and rooms: their events are stored, and replayed to load them.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use quadrille_core::game::Record;
use quadrille_core::registry::Match;
use quadrille_core::{Error, Result, work_limits};
use rand::distr::{Alphanumeric, SampleString};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::{Mutex, OwnedSemaphorePermit};

use super::Server;
use super::cache::Cache;
use super::error::{ApiError, ApiResult};
use super::messages::to_json;
use super::store::{Change, Header, Listing, Row, Stamp};
use super::timeline::{MAX_PLAYING_SECONDS, Timeline};
use super::untrusted::Trust;
use super::visitors::Visitor;
use super::work::joined;

/// 95 bits, so that nobody can guess an address.
const ADDRESS_LENGTH: usize = 16;
/// The approximate size of a database row, apart from its text.
const ROW_BYTES: usize = 32;
/// A game with a visitor's rules stops taking moves well before this, but undoing them also takes time to replay.
const MAX_REPLAY_TIME: Duration = Duration::from_secs(2 * MAX_PLAYING_SECONDS);

/// State that is built by applying events in order: a table or a room.
pub(super) trait EventSourced: Sized + Send + 'static {
    /// The value of the `kind` column in the database.
    const KIND: &'static str;
    /// Events are stored, so a released one must always parse, and keep its meaning.
    type Event: Serialize + DeserializeOwned;

    /// The state before the first event.
    fn empty(address: &str, timeline: Timeline) -> Self;

    /// Events are numbered from 1.
    fn apply(&mut self, event: Self::Event, number: usize, stamp: Stamp) -> Result<()>;

    /// Called after a batch of events, to update whatever is too costly to update after each one.
    fn refresh(&mut self) -> Result<()> {
        Ok(())
    }

    fn listing(&self) -> Result<Listing>;
}

/// A game's state, with a count of its events and those that are not yet saved.
pub(super) struct Journal<S> {
    pub(super) address: String,
    pub(super) state: S,
    header: Option<Header>,
    length: usize,
    /// How many events are in the database. Until all of them are, the state must not be shown to anybody.
    saved: usize,
    unsaved: Vec<Row>,
    rewritten: Vec<(usize, String)>,
    is_deleted: bool,
    /// How long its events took to apply.
    replay_time: Duration,
    _rules_permit: Option<OwnedSemaphorePermit>,
}

impl<S: EventSourced> Journal<S> {
    /// `start` must have an empty log.
    pub(super) fn new(start: Match) -> Self {
        let address = Alphanumeric.sample_string(&mut rand::rng(), ADDRESS_LENGTH);
        let timeline = Timeline::new(start);
        let (game, rules) = (timeline.game().to_owned(), timeline.start().kind().rules());
        let header = Header { game, rules, options: timeline.options().into_iter().collect() };
        let state = S::empty(&address, timeline);
        Self::with(address, state, Some(header), 0)
    }

    fn with(address: String, state: S, header: Option<Header>, length: usize) -> Self {
        let (unsaved, rewritten) = Default::default();
        Self {
            address,
            state,
            header,
            length,
            saved: length,
            unsaved,
            rewritten,
            is_deleted: false,
            replay_time: Duration::ZERO,
            _rules_permit: None,
        }
    }

    fn load(server: &Server, visitor: &Visitor, address: &str) -> ApiResult<Self> {
        let (header, rows) = server.store.game(S::KIND, address)?.ok_or_else(ApiError::no_game)?;
        // The cause is logged but not sent to the client, since it may quote a secret move.
        let damaged = |error: &dyn std::fmt::Display| {
            tracing::error!(game = address_prefix(address), %error, "a stored game cannot be replayed");
            Error::system("the stored game is damaged, and cannot be replayed")
        };
        let start =
            server.registry.replay(&Record { rules: header.rules, ..Record::new(&header.game) }.with(header.options));
        let start = start.map_err(|error| damaged(&error))?;
        let is_untrusted = server.trust_in(start.game()) == Trust::Untrusted;
        let _rules_permit = is_untrusted.then(|| visitor.rules_permit(start.kind().bytes())).transpose()?;
        // Its moves may have been timed in machine code, and the interpreter could take far longer.
        if is_untrusted {
            start.position().prepare();
        }
        // A library game that has since changed now goes by another name. It can be read even if the disk is full.
        let _ = server.keep_rules(start.kind(), None);
        let (mut state, began) = (S::empty(address, Timeline::new(start)), Instant::now());
        for (number, Row { stamp, body }) in (1..).zip(&rows) {
            let event = serde_json::from_str(body).map_err(|error| damaged(&error))?;
            state.apply(event, number, *stamp).map_err(|error| damaged(&error))?;
        }
        state.refresh()?;
        Ok(Self {
            replay_time: began.elapsed(),
            _rules_permit,
            ..Self::with(address.to_owned(), state, None, rows.len())
        })
    }

    pub(super) fn record(&mut self, event: S::Event, stamp: Stamp) -> Result<()> {
        let body = to_json(&event)?;
        self.unsaved.push(Row { stamp, body });
        self.length += 1;
        let began = Instant::now();
        let applied = self.state.apply(event, self.length, stamp);
        self.replay_time += began.elapsed();
        applied
    }

    /// Replaces an earlier event in the database, when the next one is saved. That one must undo the earlier one.
    pub(super) fn rewrite(&mut self, number: usize, event: &S::Event) -> Result<()> {
        self.rewritten.push((number, to_json(event)?));
        Ok(())
    }

    /// Blocks until the game is gone from the disk. Whoever uses it next is told that there is no such game.
    pub(super) fn delete(&mut self, server: &Server) -> ApiResult<()> {
        self.is_deleted = true;
        server.store.delete(self.address.clone())
    }

    /// Blocks until every event is on disk, and returns whether any was new. The bytes are charged to `author`.
    pub(super) fn save(&mut self, server: &Server, author: Option<&Visitor>) -> ApiResult<bool> {
        let Some(change) = self.take_change(author)? else { return Ok(false) };
        server.store.write(change)?;
        self.saved = self.length;
        Ok(true)
    }

    /// What must be written to save it.
    fn take_change(&mut self, author: Option<&Visitor>) -> ApiResult<Option<Change>> {
        if self.saved == self.length {
            return Ok(None);
        }
        if author.is_some() && work_limits::apply() && self.replay_time > MAX_REPLAY_TIME {
            let seconds = MAX_REPLAY_TIME.as_secs();
            return Err(
                Error::input(format!("this game is over the app's limit of {seconds} seconds of work in all")).into()
            );
        }
        let (header, rows) = (self.header.take(), std::mem::take(&mut self.unsaved));
        let options = header.iter().flat_map(|header| &header.options).map(|(_, value)| value.len());
        let rules = header.iter().flat_map(|header| &header.rules).map(|rules| rules.len());
        let bytes = rows.iter().map(|row| row.body.len() + ROW_BYTES).chain(options).chain(rules).sum();
        author.map_or(Ok(()), |author| author.spend_storage(bytes))?;
        self.state.refresh()?;
        let (address, listing) = (self.address.clone(), self.state.listing()?);
        let (after, rewritten) = (self.saved, std::mem::take(&mut self.rewritten));
        Ok(Some(Change { kind: S::KIND, address, header, after, rows, rewritten, listing }))
    }

    /// A journal with unsaved events was left behind by a failure, and must be reloaded from the database.
    fn is_saved(&self) -> bool {
        self.saved == self.length && !self.is_deleted
    }
}

/// A prefix for the server's log: long enough to identify a game, and too short to open it.
pub(super) fn address_prefix(address: &str) -> &str {
    address.get(..4).unwrap_or_default()
}

/// A game's journal behind a lock, so that one task uses it at a time.
pub(super) struct SharedJournal<S> {
    address: String,
    journal: Arc<Mutex<Option<Journal<S>>>>,
    trust: OnceLock<Trust>,
}

impl<S: EventSourced> SharedJournal<S> {
    /// The game is read from the database when it is first needed.
    pub(super) fn new(address: &str) -> Self {
        Self { address: address.to_owned(), journal: Arc::default(), trust: OnceLock::new() }
    }

    async fn trust(&self, server: &Arc<Server>, visitor: &Visitor) -> ApiResult<Trust> {
        if let Some(&trust) = self.trust.get() {
            return Ok(trust);
        }
        let (server, address) = (Arc::clone(server), self.address.clone());
        let trust =
            visitor.work(move || Ok(server.trust_in_rules(server.store.rules_of_game(&address)?.as_deref()))).await?;
        Ok(*self.trust.get_or_init(|| trust))
    }

    /// Runs work that may be slow or save events, on a worker thread. Once begun, it finishes even if this is dropped.
    pub(super) async fn with<T: Send + 'static>(
        &self,
        server: &Arc<Server>,
        visitor: &Arc<Visitor>,
        work: impl FnOnce(&mut Journal<S>, &Server) -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        // Take the worker permit before the lock, so that a visitor with a backlog never blocks others in this game.
        let worker = visitor.worker_for(self.trust(server, visitor).await?).await;
        let mut guard = Arc::clone(&self.journal).lock_owned().await;
        let (server, visitor, address) = (Arc::clone(server), Arc::clone(visitor), self.address.clone());
        worker.run(move || work(loaded(&mut guard, &server, &visitor, &address)?, &server)).await
    }

    /// Runs work that records events, saves them at the visitor's expense, and then calls `changed` if there were any.
    ///
    /// This is for the moves of many games at once. Unlike with [`SharedJournal::with`], no thread waits for the disk.
    pub(super) async fn change<T: Send + 'static>(
        &self,
        server: &Arc<Server>,
        visitor: &Arc<Visitor>,
        work: impl FnOnce(&mut Journal<S>, &Server) -> ApiResult<T> + Send + 'static,
        changed: impl FnOnce(&S) + Send + 'static,
    ) -> ApiResult<T> {
        let worker = visitor.worker_for(self.trust(server, visitor).await?).await;
        let mut guard = Arc::clone(&self.journal).lock_owned().await;
        let (own_server, visitor, address) = (Arc::clone(server), Arc::clone(visitor), self.address.clone());
        let record = move || {
            let journal = loaded(&mut guard, &own_server, &visitor, &address)?;
            Ok((work(journal, &own_server)?, journal.take_change(Some(&visitor))?, guard))
        };
        let server = Arc::clone(server);
        // As a task, it keeps the lock until the events are stored, even if the request is dropped.
        joined(tokio::spawn(async move {
            let (answer, change, mut guard) = worker.run_paced(&server.pacer, record).await?;
            if let Some((change, journal)) = change.zip(guard.as_mut()) {
                server.store.write_async(change).await?;
                journal.saved = journal.length;
                changed(&journal.state);
            }
            Ok(answer)
        }))
        .await
    }

    /// Runs a quick read of the state, without leaving the async thread if the game is in memory.
    pub(super) async fn peek<T: Send + 'static>(
        &self,
        server: &Arc<Server>,
        visitor: &Arc<Visitor>,
        read: impl FnOnce(&S) -> T + Send + 'static,
    ) -> ApiResult<T> {
        if let Some(journal) = self.journal.lock().await.as_ref().filter(|journal| journal.is_saved()) {
            return Ok(read(&journal.state));
        }
        self.with(server, visitor, |journal, _| Ok(read(&journal.state))).await
    }
}

/// The journal in a slot, which is read again from the database if it is missing or a failure has left it unsaved.
fn loaded<'a, S: EventSourced>(
    slot: &'a mut Option<Journal<S>>,
    server: &Server,
    visitor: &Visitor,
    address: &str,
) -> ApiResult<&'a mut Journal<S>> {
    let load = || work_limits::pause(|| Journal::load(server, visitor, address));
    let journal = slot.take().filter(Journal::is_saved).map_or_else(load, Ok)?;
    Ok(slot.insert(journal))
}

/// Returns a game's cache entry, loading the game if necessary. An unknown address leaves no entry in the cache.
pub(super) async fn load_cached<V, S: EventSourced>(
    server: &Arc<Server>,
    cache: &Cache<String, V>,
    visitor: &Arc<Visitor>,
    address: String,
    make: impl FnOnce(&str) -> V,
    journal_of: fn(&V) -> &SharedJournal<S>,
) -> ApiResult<Arc<V>> {
    if address.len() != ADDRESS_LENGTH {
        return Err(ApiError::no_game());
    }
    let entry = cache.get_or(address.clone(), || make(&address)).ok_or_else(ApiError::busy)?;
    let found = journal_of(&entry).peek(server, visitor, |_| ()).await;
    found.map(|()| entry).inspect_err(|_| cache.forget(&address))
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use super::*;
    use crate::untrusted::Threads;

    struct Idle;

    impl EventSourced for Idle {
        const KIND: &'static str = "table";
        type Event = ();

        fn empty(_: &str, _: Timeline) -> Self {
            Self
        }

        fn apply(&mut self, (): (), _: usize, _: Stamp) -> Result<()> {
            Ok(())
        }

        fn listing(&self) -> Result<Listing> {
            Ok(Listing::Table { summary: String::new() })
        }
    }

    #[test]
    fn a_visitors_game_that_would_take_too_long_to_replay_takes_no_more_of_their_events() {
        let visitor = Visitor::new(NonZero::<u32>::MIN, Threads::new());
        let is_stored = |seconds, author| {
            let mut journal =
                Journal::<Idle>::new(quadrille_games::registry().replay(&Record::new("tictactoe")).unwrap());
            journal.record((), Stamp { time: 0, uptime: 0 }).unwrap();
            journal.replay_time = Duration::from_secs(seconds);
            journal.take_change(author).is_ok()
        };
        assert!(is_stored(41, Some(&visitor)));
        work_limits::start(Duration::MAX);
        assert_eq!(
            [is_stored(40, Some(&visitor)), is_stored(41, Some(&visitor)), is_stored(41, None)],
            [true, false, true]
        );
    }
}
