//! The SQLite database, in which games outlive the page and the server.
//!
//! A game is a header and a list of events. One thread writes, and puts all the
//! changes that are waiting into one commit, so that many moves share one wait for the disk.

mod backup;
mod disk;
mod error;
mod opening;
mod rows;
mod uptime;
mod writer;

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex};

use quadrille_core::Result;
use rusqlite::Connection;

use super::error::{ApiError, ApiResult};
use super::{App, locked};
pub use backup::back_up;
use error::{Health, StoreError};
pub(super) use rows::{Change, Header, Listing, RoomListing, Row, Stamp};
use uptime::Uptime;
use writer::Writer;

const FILE: &str = "quadrille.sqlite";

/// Every method but [`Store::now`] and [`Store::health`] waits for the disk.
pub struct Store {
    reader: Mutex<Connection>,
    writer: Writer,
    health: Arc<Health>,
    uptime: Arc<Uptime>,
    /// This is the last field, so that the lock is held until the database is closed.
    _lock: File,
}

impl Store {
    pub(super) fn open(folder: &Path, apps: &[App]) -> Result<Self> {
        let lock = opening::lock(folder)?;
        let path = folder.join(FILE);
        opening::make_private(&path)?;
        let opened = opening::for_writing(&path, apps, disk::is_local(folder));
        let (connection, uptime) = opened.map_err(|error| error.at(path.display()))?;
        let reader = Mutex::new(opening::for_reading(&path).map_err(|error| error.at(path.display()))?);
        let (health, uptime) = (Arc::default(), Arc::new(Uptime::from(uptime)));
        let writer = Writer::start(connection, Arc::clone(&health), Arc::clone(&uptime))?;
        Ok(Self { reader, writer, health, uptime, _lock: lock })
    }

    pub fn now(&self) -> Stamp {
        let time = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64);
        Stamp { time, uptime: self.uptime.now() }
    }

    /// Returns the error of the last write, if it failed.
    pub(super) fn health(&self) -> ApiResult<()> {
        self.health.error().map_or(Ok(()), |error| Err(error.into()))
    }

    /// Returns once the change is on disk. If it fails, none of it was made.
    pub(super) fn write(&self, change: Change) -> ApiResult<()> {
        let is_erasure = !change.rewritten.is_empty();
        check_stored(self.writer.write(Box::new(move |database| rows::apply(database, &change)), is_erasure)?)
    }

    pub(super) async fn write_async(&self, change: Change) -> ApiResult<()> {
        let is_erasure = !change.rewritten.is_empty();
        check_stored(
            self.writer.write_async(Box::new(move |database| rows::apply(database, &change)), is_erasure).await?,
        )
    }

    /// Deletes a game, and returns once its bytes have been overwritten.
    pub(super) fn delete(&self, address: String) -> ApiResult<()> {
        Ok(self.writer.write(Box::new(move |database| rows::delete(database, &address)), true).map(drop)?)
    }

    /// Runs `make` in a transaction, and returns its result (whether it changed anything) once that is on disk. It may
    /// be run again after a rollback.
    pub fn change(&self, make: impl Fn(&Connection) -> rusqlite::Result<bool> + Send + 'static) -> ApiResult<bool> {
        Ok(self.writer.write(Box::new(make), false)?)
    }

    /// Saves the uptime if a player's clock is running, or to find out whether a write error has cleared.
    pub(super) fn save_uptime(&self) -> ApiResult<()> {
        if self.health.error().is_some() || self.read(rows::is_any_due)? {
            self.change(|_| Ok(true))?;
        }
        Ok(())
    }

    pub(super) fn game(&self, kind: &str, address: &str) -> ApiResult<Option<(Header, Vec<Row>)>> {
        self.read(|connection| rows::game(connection, kind, address))
    }

    /// The rule file of a table or a room, if there is such a game and it has one.
    pub(super) fn rules_of_game(&self, address: &str) -> ApiResult<Option<String>> {
        self.read(|connection| rows::rules_of_game(connection, address))
    }

    pub(super) fn rule_file(&self, name: &str) -> ApiResult<Option<String>> {
        self.read(|connection| rows::rule_file(connection, name))
    }

    pub(super) fn add_rule_file(&self, name: String, rules: Arc<str>) -> ApiResult<()> {
        self.change(move |database| rows::add_rule_file(database, &name, &rules)).map(drop)
    }

    /// Returns whether there was one, once its bytes have been overwritten.
    pub(super) fn delete_rule_file(&self, name: String) -> ApiResult<bool> {
        Ok(self.writer.write(Box::new(move |database| rows::delete_rule_file(database, &name)), true)?)
    }

    pub(super) fn room_named(&self, name: &str) -> ApiResult<Option<String>> {
        self.read(|connection| rows::room_named(connection, name, self.now().time))
    }

    /// The summaries of the latest listed rooms with a free seat.
    pub(super) fn open_rooms(&self, limit: usize) -> ApiResult<Vec<String>> {
        self.read(|connection| rows::open_rooms(connection, limit, self.now().time))
    }

    /// The summaries of these rooms. Unknown addresses are skipped.
    pub(super) fn rooms(&self, addresses: &[String]) -> ApiResult<Vec<String>> {
        self.read(|connection| rows::rooms(connection, addresses))
    }

    /// The address and the summary, if it has one, of each of these tables. Unknown addresses are skipped.
    pub(super) fn tables(&self, addresses: &[String]) -> ApiResult<Vec<(String, Option<String>)>> {
        self.read(|connection| rows::tables(connection, addresses))
    }

    /// The addresses of rooms in which time ran out between two uptimes.
    pub(super) fn rooms_due(&self, from: i64, to: i64) -> ApiResult<Vec<String>> {
        self.read(|connection| rows::rooms_due(connection, from, to))
    }

    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> ApiResult<T> {
        query(&locked(&self.reader)).map_err(|error| {
            let error = StoreError::from(error);
            if error == StoreError::Damaged {
                self.health.record(Some(&error), &self.uptime);
            }
            error.into()
        })
    }
}

fn check_stored(is_stored: bool) -> ApiResult<()> {
    if is_stored { Ok(()) } else { Err(ApiError::conflict("a game is already under way in a room of that name")) }
}
